#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What a user meets before any work is done: help, hints, the man page and completion.
# shellcheck disable=SC2154 # bats' "run" sets stderr

load ../support/common

COMMANDS=(tree fit preempt hops route topology links diff metrics html hook driver)

long_options() {
    grep -oE -- '--[a-z][a-z-]*' | sort -u
}

options_of() {
    lml ${1:+"$1"} --help | sed -n '/^ *-/,/^$/p' | long_options
}

man_source() {
    sed 's/\\-/-/g; s/\\(aq/'\''/g' "$ROOT/doc/lml_slurm.1"
}

# completes WORD...: what Tab offers for the last word, sorted, on one line.
completes() {
    # shellcheck source=../../samples/lml_slurm.bash
    source "$ROOT/samples/lml_slurm.bash"
    COMP_WORDS=("$LML_SLURM" "$@")
    COMP_CWORD=$#
    _lml_slurm "$LML_SLURM" "${COMP_WORDS[-1]#=}" "${COMP_WORDS[-2]}" || true
    printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort | paste -sd ' '
}

@test "the main help lists exactly the commands" {
    [[ $(lml --help | awk '/^  [a-z]/ { print $1 }' | xargs) == "${COMMANDS[*]}" ]]
}

@test "each help fits a screen and has an example of its command" {
    for command in '' "${COMMANDS[@]}"; do
        run -0 --separate-stderr lml ${command:+"$command"} --help
        [[ -z $stderr && $output == "Usage: lml_slurm $command"* ]]
        [[ $output == *$'\nExample: lml_slurm '"$command"* ]]
        (($(wc -l <<<"$output") <= 24 && $(wc -L <<<"$output") <= 100))
    done
}

@test "the example in each help uses only options of that command" {
    for command in "${COMMANDS[@]}"; do
        lml "$command" --help >help.txt
        grep -q ^Example: help.txt
        for option in $(grep ^Example: help.txt | grep -oE -- ' --?[a-zA-Z][a-z-]*' | xargs); do
            sed -n '/^ *-/,/^$/p' help.txt | grep -qE -- " ${option}([ ,[/]|$)"
        done
    done
}

@test "-h and the word help say the same as --help" {
    run -0 lml --help
    [[ $output == Usage:* && $(lml -h) == "$output" && $(lml help) == "$output" ]]
    run -0 lml route --help
    [[ $output == Usage:* && $(lml help route) == "$output" ]]
}

@test "help leaves the file of -o alone" {
    echo old >state.xml
    lml -o state.xml --help | grep -q ^Usage:
    [[ $(<state.xml) == old ]]
}

@test "help that cannot be written fails" {
    # shellcheck disable=SC2016 # for the inner shell
    run -2 bash -c '"$LML_SLURM" --help >/dev/full'
    [[ $output == *"No space left"* ]]
}

@test "--version names the release, and the Slurm whose header was used" {
    version=$(sed -n 's/^VERSION := //p' "$ROOT/Makefile")
    number=$(printf '#include <slurm/slurm.h>\nSLURM_VERSION_NUMBER\n' |
        cc ${SLURM_PREFIX:+"-I$SLURM_PREFIX/include"} -E -P - | tail -n 1)
    slurm=$(printf '%d.%02d.%d' $((number >> 16)) $((number >> 8 & 255)) $((number & 255)))
    run -0 lml --version
    [[ $output == "lml_slurm $version, built for Slurm $slurm,"* ]]
    [[ $(lml -V) == "$output" ]]
}

@test "a mistyped command gets the right one as a hint" {
    refuses 'did you mean "tree"' tre
    refuses 'did you mean "topology"' topo
    refuses 'did you mean "preempt"' premept
    refuses 'did you mean "html"' htlm
    refuses 'did you mean "hook"' hooks
    refuses 'did you mean "route"' routes
    refuses 'unknown command "frobnicate"; see lml_slurm --help' frobnicate
}

@test "a file in place of a command points to -i" {
    refuses 'use -i FILE' state.xml
}

@test "a mistyped option gets the right one as a hint" {
    refuses 'did you mean --output' --ouptut x
    refuses 'did you mean --nodelist' tree --nodelst=a
    refuses 'did you mean --anonymize' --anon
    refuses 'unknown option -Z; see lml_slurm --help' -Z
}

@test "an option of another command points to this one's help" {
    refuses '--pairs is not an option of "lml_slurm tree"; see lml_slurm tree --help' tree --pairs
}

@test "a missing, needless or bad value is named" {
    refuses '-i needs a value' -i
    refuses '--json takes no value' tree --json=yes
    refuses '--timeout: "soon"' --timeout soon
    refuses '--width: "0"' route --width 0
    refuses '--switch-order: "size"' --switch-order size
    refuses 'usage: lml_slurm diff .*OLD' diff
}

@test "each option of ours that takes a value adds a second one to the first, or refuses it" {
    slow
    export HOME=$PWD
    adding='input topology adapter job nodelist partition user account state switch ignore'
    tried=0
    for command in '' "${COMMANDS[@]}"; do
        # Those of sbatch are named without a value.
        lml ${command:+"$command"} --help | sed -n '/^ *-/,/^$/p' |
            grep -oE -- '--[a-z-]+ ([A-Z]+\b|[a-z]+\|[a-z]+)' >options
        while read -r option value; do
            [[ " $adding " != *" ${option#--} "* ]] || continue
            first=2 second=3
            [[ $value != *'|'* ]] || first=${value%|*} second=${value#*|}
            pause=()
            [[ $command != driver || $option == --pause ]] || pause=(--pause 0)
            [[ $option != --pause ]] || first=0
            refuses "^lml_slurm: $option takes one value, but was given \"$first\" and \"$second\"\$" \
                ${command:+"$command"} "${pause[@]}" "$option" "$first" "$option=$second"
            ((++tried))
        done <options
    done
    ((tried > 100))
    lml tree -i "$SAMPLE" -q -q --timeout 5 --timeout=5 | grep -q leaf6
}

@test "lists of jobs and of hosts add up" {
    lml hops -i "$SAMPLE" --hostfile -w node1 -w 'node[2-3]' | paste -sd ' ' | grep -x 'node1 node2 node3'
    lml tree -i "$SAMPLE" -j 4102,4104 >both
    lml tree -i "$SAMPLE" -j 4102 -j 4104 | cmp - both
    lml topology -i "$SAMPLE" -w node1 -w node2 | grep -Fx 'SwitchName=leaf3 Nodes=node[1-2]'
}

@test "the man page has an entry for each command and option, and for no other" {
    for command in "${COMMANDS[@]}"; do
        man_source | grep -qE "^\.SS $command( |$)"
    done
    for command in '' "${COMMANDS[@]}"; do options_of "$command"; done | sort -u >helped
    grep -qx -- --input helped
    man_source | grep -A 1 -x .TP | long_options | diff helped -
}

@test "the man page names every variable that the program looks up" {
    man_source | sed -n '/^\.SH ENVIRONMENT/,/^\.SH FILES/p' >section
    grep -rhoE 'getenv\("[A-Z_]+' "$ROOT/src" | cut -d '"' -f 2 | sort -u >variables
    grep -qx LML_SLURM_CPUS variables
    run -1 grep -vxFf <(grep -oE '[A-Z_]+' section) variables
}

@test "the man page formats without a warning" {
    need man
    run -0 --separate-stderr env LC_ALL=C MANWIDTH=80 man --warnings -l "$ROOT/doc/lml_slurm.1"
    [[ -z $stderr && $output == *"EXIT STATUS"*ENVIRONMENT*EXAMPLES* ]]
}

@test "the examples of the man page and the README run" {
    cp "$SAMPLE" cluster.txt
    ln -s "$ROOT/samples" .
    mkdir build
    man_source | sed -n '/^\.EX/,/^\.EE/s/^ *lml_slurm/lml/p' >examples
    sed -n 's,^\./lml_slurm,lml,p' "$ROOT/README.md" >>examples
    (($(wc -l <examples) >= 16))
    while read -r example; do
        echo "$example"
        eval "$example" </dev/null >>printed
    done <examples
    grep -q leaf6 printed
}

@test "the README and the manual show what their commands print" {
    ln -s "$ROOT/samples" .
    ln -s "$LML_SLURM" lml_slurm
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    sed -n '/^```console$/,/^```$/{/^```/!p}' "$ROOT/README.md" "$ROOT"/doc/{tree,placement,start}.md >shown
    (($(grep -c '^\$ ' shown) >= 8))
    sed -n 's/^\$ //p' shown | while IFS= read -r command; do
        echo "\$ $command"
        LC_ALL=C.UTF-8 watched 2 sh -c "$command" </dev/null | sed 's/ *$//'
    done | diff shown -
}

@test "the README shows the tree that the demo prints" {
    LC_ALL=C.UTF-8 lml tree -i "$SAMPLE" | sed 's/ *$//' >printed
    grep -q leaf6 printed
    grep -A "$(($(wc -l <printed) - 1))" '^SWITCH  USAGE' "$ROOT/README.md" | diff - printed
}

@test "completion offers commands, and hook's actions" {
    [[ $(completes h) == 'hook hops html' ]]
    [[ $(completes -i "$SAMPLE" tr) == tree ]]
    [[ $(completes hook '') == 'install remove status' ]]
    [[ -z $(completes tree '') ]]
}

@test "completion offers each command its own options" {
    slow
    [[ $(completes hops --pai) == --pairs ]]
    [[ $(completes route --pa) == '--parents --partition' ]]
    [[ $(completes preempt -q --pa) == --partition ]]
    [[ -z $(completes --pa) ]]
    for command in "${COMMANDS[@]}"; do
        [[ $(completes "$command" -) == "$(options_of "$command" | LC_ALL=C sort | xargs)" ]]
    done
}

@test "completion offers files and choices where an option takes them" {
    touch 'snap one.xml'
    mkdir snaps
    [[ $(completes -i sn) == 'snap one.xml snaps' ]]
    [[ $(completes tree --input = sn) == 'snap one.xml snaps' ]]
    [[ $(completes diff sn) == 'snap one.xml snaps' ]]
    [[ $(completes fit s) == 'salloc sbatch snap one.xml snaps srun' ]]
    [[ $(completes preempt sbatch -t 5 s) == 'snap one.xml snaps' && -z $(completes fit srun --j) ]]
    [[ $(completes driver --cachedir sn) == snaps ]]
    [[ $(completes html --stylesheets sn) == snaps ]]
    [[ $(completes --switch-order =) == 'host name' ]]
    [[ $(completes tree --state dra) == 'drain drained draining' ]]
    [[ $(completes tree --color =) == 'always auto never' && $(completes fit --color = n) == never ]]
    [[ -z $(completes tree --color '') ]]
    [[ $(completes html --group-by p) == partition ]]
    [[ -z $(completes tree -j sn) ]]
}

@test "completion offers only formats that exist" {
    formats=$(completes topology --format '')
    [[ $formats == 'conf dot json yaml' ]]
    for format in $formats; do
        lml topology -i "$SAMPLE" --format "$format" | grep -q leaf6
    done
}
