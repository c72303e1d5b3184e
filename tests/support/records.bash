# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# For the tests of the readers.

export DATA=$ROOT/tests/data/input

# records 'KEY...' ARG...: these attributes of each record that has the first, with "|" between
# and "-" for none. The first key is node, id (of a job), partition or switch. XML's escapes stay.
# Warnings are left in the file "warnings".
records() {
    local keys=$1
    shift
    lml "$@" >records.xml 2>warnings || { cat warnings >&2 && return 1; }
    awk -F '"' -v keys="$keys" '
        BEGIN { n = split(keys, key, " ") }
        /<info / { split("", data) }
        /<data / { data[$2] = $4 }
        /<\/info>/ && key[1] in data {
            for (i = 1; i <= n; i++)
                printf "%s%s", key[i] in data ? data[key[i]] : "-", i < n ? "|" : "\n"
        }' records.xml
}

# is LINE...: standard input is just these lines.
is() {
    diff -u <(printf '%s\n' "$@") -
}

# reads_like FILE: all the ways in which people save or paste FILE give the snapshot that it does.
reads_like() {
    local recipe
    lml -i "$1" >expected.xml
    grep -q 'type="node"' expected.xml
    # shellcheck disable=SC2016 # each recipe is a script
    for recipe in 'sed "s/$/\r/"' 'tr "\n" "\r"' 'printf "\357\273\277"; cat' 'iconv -t UTF-16' \
        'iconv -t UTF-16BE' 'sed "s/$/\r/" | iconv -t UTF-16LE' 'gzip' 'sed G' 'sed "s/$/  /"' \
        'printf %s "$(cat)"' 'echo; echo; cat' 'echo "[ann@login1 ~]$ cat saved"; cat' \
        'echo "Our cluster, as of Monday"; echo; cat' 'sed "s/^/    /"' \
        'LC_ALL=C sed "s/ /\xc2\xa0/g"' 'grep --color=always -E "^|[A-Z]|e"' \
        'echo "\`\`\`text"; cat; echo "\`\`\`"'; do
        echo "$recipe"
        sh -c "$recipe" <"$1" >variant
        lml -i variant | cmp - expected.xml || return
    done
}
