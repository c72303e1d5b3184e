#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The rules of doc/architecture.md. Each test lists what breaks its rule.

load ../support/common

# The folders of src, from the top down. One may include itself and those on later lines.
LAYERS=(
    'cli/job cli/topology'
    cli
    api
    ptp
    write/html
    'write/lml write/text write/text/fit write/text/topology write/text/tree'
    write/text/table
    'analyse/backfill analyse/fit'
    analyse/preempt
    analyse/policy
    'analyse/diff analyse/layout analyse/placement analyse/route analyse/topology'
    analyse/usage
    analyse/links
    analyse/network
    read
    read/libslurm
    'read/fabric read/json read/lml read/scontrol'
    read/slurm
    read/text
    model/build
    model
    util
)

# What only computes: from libc, and from the compiler's own support.
PURE_LIBC='(str|stp|mem)[a-z_]+|bcmp|free|qsort(_r)?|bsearch|v?snprintf|l*abs|to(low|upp)er|fnmatch'
PURE_LIBC+='|reg(comp|exec|error|free)|ctype_.*|errno_location|assert_fail|abort'
PURE_COMPILER='_GLOBAL_OFFSET_TABLE_|(asan|ubsan|sanitizer|gcov|stack_chk|tls_get)_.*|[a-z]+[dt]i[23]'

# Succeed if standard input is empty, and show it otherwise.
none() {
    ! grep .
}

# Print "FILE FOLDER HEADER" for each include of one of our headers; FOLDER is the header's.
includes() (
    cd "$ROOT/src" || return
    trap - DEBUG # bats' tracing would make the loop take seconds
    grep -rE '^ *# *include' . | sed -E 's|^\./([^:]*):[^"<]*["<]([^">]*).*|\1 \2|' | sort |
        while read -r file header; do
            if [[ -e $header ]]; then
                echo "$file ${header%/*} $header"
            elif [[ -e ../include/$header ]]; then
                echo "$file api $header"
            elif [[ -e ${file%/*}/$header ]]; then
                echo "$file $(realpath --relative-to=. "$(dirname "${file%/*}/$header")") $header"
            fi
        done
)

# symbols NM_OPTION FOLDER...: print "SYMBOL FILE" for the folders' sources. It goes by the sources,
# as the build keeps the objects of those that are gone.
symbols() (
    local objects
    set -o pipefail
    mapfile -t objects < <(cd "$ROOT/src" && find "${@:2}" -name '*.c' | sed 's|^\./||; s/c$/o/')
    cd "${BUILD:-$ROOT/build}/src" || return
    nm -APg "$1" "${objects[@]}" | awk '{ sub(/o:$/, "c", $1); print $2, $1 }'
)

# stays_in FOLDER PATTERN: only its files match, and no file elsewhere includes one that does.
stays_in() {
    (cd "$ROOT/src" && grep -rlE "$2" .) | sed 's|^\./||' >matching
    grep -q "^$1/" matching
    grep -v "^$1/" matching | none
    includes | grep -v "^$1/" | grep -Ff matching | none
}

@test "every folder with source has its layer" {
    (cd "$ROOT/src" && find . -type f -printf '%h\n') | sed 's|^\./||' | sort -u >folders
    grep -qx model folders
    grep -vxFf <(xargs -n 1 <<<"${LAYERS[*]}") folders | none
}

@test "a folder includes only those below it" {
    includes >includes.txt
    grep -q '^cli/[^ ]* model ' includes.txt
    printf '%s\n' "${LAYERS[@]}" | awk '
        NR == FNR { for (i = 1; i <= NF; i++) depth[$i] = NR; next }
        { folder = $1; sub("/[^/]*$", "", folder) }
        $2 != folder && depth[$2] <= depth[folder] { print $1, "includes", $3 }
    ' - includes.txt | none
}

@test "analyse and write never include read or the builder" {
    includes >includes.txt
    grep -q '^write/[^ ]* model ' includes.txt
    awk '$1 ~ "^(analyse|write)/" && $2 ~ "^(read|model/build)(/|$)" { print $1, "includes", $3 }' \
        includes.txt | none
}

@test "libslurm and libibnetdisc each stay in their reader" {
    stays_in read/libslurm '<slurm/|SLURM_SINCE|SLURM_VERSION_NUM'
    stays_in read/fabric '<infiniband/'
}

@test "model and analyse do no I/O, and read neither the environment nor the clock" {
    symbols --defined-only model analyse util >defined
    symbols --undefined-only model analyse >used
    grep -q '^free ' used
    grep -vE ' util/(outfile[a-z_]*|subprocess|hugepages)\.c$' defined | awk '
        NR == FNR { ours[$1]; next }
        $1 in ours { next }
        { name = $1; sub(/^__(isoc[0-9]+_)?/, "", name); sub(/_chk$/, "", name) }
        name !~ pure { print $2, "uses", $1 }
    ' pure="^($PURE_LIBC|$PURE_COMPILER)\$" - used | none
}

@test "no files call each other in a circle" {
    symbols --defined-only . >defined
    symbols --undefined-only . >used
    awk 'NR == FNR { home[$1] = $2; next } $1 in home { print $2, home[$1], $1 }' defined used |
        sort >calls
    grep -q '^cli/[^ ]* util/' calls
    cut -d ' ' -f 1,2 calls | uniq | tsort >/dev/null 2>circles && return

    # tsort names the files of each circle. Show the calls that make them one.
    awk 'NR == FNR { if (/loop/) circle++; else member[circle, $2]; next }
        { for (c = 1; c <= circle; c++) if ((c, $1) in member && (c, $2) in member) inner[$0] }
        $0 in inner { print $1, "uses", $3, "of", $2 }' circles calls
    false
}

@test "only the model and the snapshot's reader and writer know of format versions" {
    (cd "$ROOT/src" && grep -rlE 'state_format|FORMAT_VERSION|(field->|\]\.)since' .) >knowing
    grep -qx ./read/lml/lml.c knowing
    grep -vE '^\./(model|read/lml|write/lml)/' knowing | none
}
