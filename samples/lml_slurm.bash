# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Bash completion for lml_slurm. Commands and options come from --help, so they cannot go stale.

_lml_slurm_commands() {
    "$1" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p'
}

# A line for each option of a command, such as "-i, --input FILE".
_lml_slurm_options() {
    "$@" --help 2>/dev/null | sed -n '/^ *-/,/^$/p' |
        grep -oE -- '(-[a-zA-Z], )?--[a-z][a-z-]*( [A-Z]+( |$)| [a-z]+\|[a-z|]+)?'
}

_lml_slurm_offer() {
    mapfile -t COMPREPLY < <(compgen "$@")
    [[ $1 == -W ]] || compopt -o filenames 2>/dev/null || true
}

_lml_slurm() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 command='' is_joined='' commands options value i

    # Bash makes three words of --input=FILE.
    if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
        word=''
        previous=${COMP_WORDS[COMP_CWORD - 1]} is_joined=yes
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]} is_joined=yes
    fi
    commands=$(_lml_slurm_commands "$program")
    for ((i = 1; i < COMP_CWORD; i++)); do
        if [[ -z $command ]] && grep -qxF -- "${COMP_WORDS[i]}" <<<"$commands"; then
            command=${COMP_WORDS[i]}
        elif [[ $command:${COMP_WORDS[i]} =~ ^(fit|preempt):(sbatch|salloc|srun)$ ]]; then
            COMPREPLY=() # the rest of the line is Slurm's
            [[ $word == -* ]] || _lml_slurm_offer -f -- "$word"
            return
        fi
    done
    options=$(_lml_slurm_options "$program" ${command:+"$command"})
    value=$(tr -d , <<<"$options" | while read -r first second third; do
        [[ $second == -* ]] || { third=$second && second=$first; }
        [[ $previous != "$first" && $previous != "$second" ]] || echo "$third"
    done)
    # The value of --color can only follow "=".
    [[ $previous != --color || ! $is_joined ]] || value='auto|always|never'

    COMPREPLY=()
    case $value in
    FILE) _lml_slurm_offer -f -- "$word" ;;
    DIR) _lml_slurm_offer -d -- "$word" ;;
    FORMAT) _lml_slurm_offer -W 'conf yaml json dot' -- "$word" ;;
    STATES) _lml_slurm_offer -W 'idle mixed allocated drain drained draining down reserved maint completing' -- "$word" ;;
    HOW) _lml_slurm_offer -W 'name name: feature: partition switch' -- "$word" ;;
    *'|'*) _lml_slurm_offer -W "${value//|/ }" -- "$word" ;;
    '')
        case $command:$word in
        *:-*) _lml_slurm_offer -W "$(grep -oE -- '--[a-z-]+' <<<"$options" | sort -u)" -- "$word" ;;
        :*) _lml_slurm_offer -W "$commands" -- "$word" ;;
        hook:*) _lml_slurm_offer -W 'install remove status' -- "$word" ;;
        fit:* | preempt:*) _lml_slurm_offer -f -W 'sbatch salloc srun' -- "$word" ;;
        diff:* | driver:*) _lml_slurm_offer -f -- "$word" ;;
        esac
        ;;
    esac
}

complete -F _lml_slurm lml_slurm
