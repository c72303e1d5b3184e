#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The web page as a file, and the stylesheets that make it. tests/page has what needs a browser.

load ../support/common

# copy: make ./mine a fresh copy of xsl/.
copy() {
    rm -rf mine
    cp -r "$ROOT/xsl" mine
}

# in_body XSL: a fresh copy, with this at the start of the page's body.
in_body() {
    copy
    sed -i "s|<body>|&$1|" mine/page.xsl
}

# copy_fails PATTERN: ./mine is refused with that message, and the old page stays.
copy_fails() {
    echo old >page.html
    refuses "$1" html -i "$SAMPLE" --stylesheets mine -o page.html
    [[ $(<page.html) == old ]]
}

@test "the program uses its own stylesheets, not those in the current folder" {
    lml html -i "$SAMPLE" -o before.html
    mkdir -p {.,xsl}/{css,js}
    echo broken | tee {.,xsl}/{page.xsl,css/theme.css,js/page.js}
    lml html -i "$SAMPLE" | cmp - before.html
}

@test "the page reloads only if told to" {
    lml html -i "$SAMPLE" -o still.html
    run ! grep -E 'http-equiv="refresh"|data-refresh=' still.html
    lml html -i "$SAMPLE" --refresh 45 | grep -F '<meta http-equiv="refresh" content="45">'
    refuses refresh html -i "$SAMPLE" --refresh soon
}

@test "every file of the styles and the script is in the page, once" {
    lml html -i "$SAMPLE" -o page.html
    for file in "$ROOT"/xsl/css/*.css; do
        grep -cxF "$(sed -n 3p "$file")" page.html | grep -x 1
    done
    (cd "$ROOT/xsl" && find js -name '*.js') | sort >files
    grep -qx js/page.js files
    sed -n 's/^modules\["\(.*\)"\] = .*/\1/p' page.html | sort | diff files -
}

@test "without a script, a very long table says that it is cut short" {
    python3 "$ROOT/tests/support/gencluster.py" 16 10001 | lml html -i - -o page.html
    [[ $(grep -c '^<tr id="j' page.html) == 10000 ]]
    grep -F 'the first 10,000 of 10,001' page.html
}

@test "an unchanged copy of the stylesheets gives the same bytes, wherever and however it is saved" {
    lml html -i "$SAMPLE" --refresh 60 -o built-in.html
    copy
    mv mine 'my 100%: é#1'
    ln -s my* link
    for dir in my* "$PWD/link/" "$ROOT/xsl"; do
        lml html -i "$SAMPLE" --refresh 60 --stylesheets "$dir" -o page.html
        cmp page.html built-in.html
    done
    copy
    find mine -type f -exec sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' {} + # as Notepad saves
    lml html -i "$SAMPLE" --refresh 60 --stylesheets mine -o page.html
    cmp page.html built-in.html
}

@test "a changed copy gets the whole digest, and may have more files" {
    in_body "<p><xsl:value-of select=\"concat(document('our%20site.xml'), gpus/@stranded)\"/></p>"
    echo '<label>Stranded GPUs: </label>' >'mine/our site.xml'
    sed -i 's/#1f5fd6/#123456/' mine/css/theme.css
    sed -i 's/ROWS_AT_ONCE = 50/ROWS_AT_ONCE = 70/' mine/js/view/job_table.js
    lml html -i "$SAMPLE" --stylesheets mine -o page.html
    grep -qF '<p>Stranded GPUs: 1</p>' page.html # gpu-a100-06 has no memory for its last
    grep -qF -e '--accent: #123456' page.html
    grep -qF 'ROWS_AT_ONCE = 70' page.html
}

@test "a file that the copy lacks is named" {
    refuses '^lml_slurm: nowhere/page.xsl: No such file' html -i "$SAMPLE" --stylesheets nowhere
    for file in page.xsl lists.xsl css/map.css js/page.js js/util/dom.js; do
        copy
        rm "mine/$file"
        copy_fails "^lml_slurm: mine/$file: No such file"
    done
    mkfifo "mine/$file"
    copy_fails "mine/$file: not a regular file"
    in_body "<xsl:copy-of select=\"document('site.xml')\"/>"
    copy_fails 'mine/site.xml: No such file'
    truncate -s 17M mine/site.xml
    copy_fails 'mine/site.xml: larger than 16 MiB'
}

@test "a malformed stylesheet or style is named, with its line" {
    line=$(grep -n '<body>' "$ROOT/xsl/page.xsl" | cut -d : -f 1)
    in_body '<p></b>'
    copy_fails "mine/page.xsl:$line: .*mismatch"
    in_body '<xsl:value-of select="jobs["/>'
    copy_fails "mine/page.xsl line $line .*jobs\["
    # shellcheck disable=SC2016 # a variable of XSLT
    in_body '<xsl:value-of select="$nothing"/>'
    copy_fails "mine/page.xsl line $line .*nothing"
    in_body '<xsl:value-of select="nothing()"/>'
    copy_fails "mine/page.xsl line $line .*function"
    in_body '<xsl:iff test="gpus">GPUs</xsl:iff>'
    copy_fails "mine/page.xsl line $line .*iff"
    in_body '<xsl:message terminate="yes">No GPUs</xsl:message>'
    copy_fails 'mine/page.xsl: makes no page: No GPUs$'
    copy
    echo '<html/>' >mine/lists.xsl
    copy_fails 'mine/lists.xsl line 1 .*not a stylesheet'
    : >mine/lists.xsl
    copy_fails 'mine/lists.xsl:1: '
    copy
    sed -i '4s/^/\xe9/' mine/css/map.css
    copy_fails 'mine/css/map.css:4: .*UTF-8'
}

@test "a module that cannot be joined is named, with its line" {
    while IFS='|' read -r code message; do
        copy
        sed -i "3i $code" mine/js/util/dom.js
        copy_fails "mine/js/util/dom.js:3: .*$message"
    done <<'END'
import * as format from "./format.js";|must have the form
import { clamp as limit } from "./collections.js";|must have the form
export let count = 0;|export must stand before
export default 1;|export must stand before
export const A = 1, B = 2;|must have one name
export const A = f(`${[1, 2]}`, /[/(]/) / 2, B = "(";|must have one name
import { plural, nothing } from "./format.js";|js/util/format.js does not export nothing
\  import { plural } from "./format.js";|must start its line
\  export const A = 1;|must start its line
const a = 1; export const B = 2;|must start its line
const tag = "</SCRIPT>";|would end the page's script
// caf\xe9|not text in UTF-8
END
    copy
    echo 'import { plural } from "./format.js";' >>mine/js/util/collections.js
    copy_fails 'mine/js/util/format.js:4: .*circle through js/util/format.js, js/util/collections.js$'
}

@test "a copy reads nothing outside its folder" {
    echo '<secret/>' | tee secret.xml mine-too.xml
    for name in ../secret.xml ../mine-too.xml %2e%2e/secret.xml "$PWD/secret.xml" link.xml; do
        in_body "<xsl:copy-of select=\"document('$name')\"/>"
        ln -s ../secret.xml mine/link.xml
        copy_fails '\.xml: leads out of mine,'
    done
    in_body "<xsl:copy-of select=\"document('file://$PWD/secret.xml')\"/>"
    copy_fails 'secret.xml: stylesheets may read no URL'
    copy
    sed -i 's|css/map.css|../secret.xml|' mine/assets.xsl
    copy_fails 'secret.xml: leads out of mine,'
    copy
    cp mine/lists.xsl .
    sed -i 's|"lists.xsl"|"../lists.xsl"|' mine/page.xsl
    copy_fails 'lists.xsl: leads out of mine,'
    copy
    echo 'export const secret = 1;' >secret.js
    echo 'import { secret } from "../../secret.js";' >>mine/js/page.js
    copy_fails 'secret.js: leads out of mine,'
}

@test "a copy writes no file" {
    for name in "$PWD/written" mine/written new/written; do
        in_body "<xsl:document href=\"$name\">text</xsl:document>"
        copy_fails 'mine/page.xsl line [0-9]+ .*refused'
        [[ ! -e $name && ! -e new ]]
    done
}

@test "a copy has no access to the network" {
    cat >listen.py <<'END'
import socket, subprocess, sys

with socket.create_server(("127.0.0.1", 0)) as server:
    url = f"http://127.0.0.1:{server.getsockname()[1]}/x"
    page = open("mine/page.xsl").read()
    for old, new in [("<body>", f"""<body><xsl:copy-of select="document('{url}')"/>"""),
                     ("<body>", f"""<body><xsl:document href="{url}">text</xsl:document>"""),
                     ('"lists.xsl"', f'"{url}"')]:
        with open("mine/page.xsl", "w") as file:
            file.write(page.replace(old, new))
        run = subprocess.run(sys.argv[1:], capture_output=True, text=True, timeout=60)
        assert run.returncode == 2 and url in run.stderr and run.stderr.count("\n") == 1, run
    server.setblocking(False)
    try:
        sys.exit(f"a connection came: {server.accept()}")
    except BlockingIOError:
        pass
END
    copy
    python3 listen.py "$LML_SLURM" html -i "$SAMPLE" --stylesheets mine
}

@test "commas and keywords within a module's values and comments are left alone" {
    copy
    cat >>mine/js/util/dom.js <<'END'
export const A = [1, 2].map((a, b) => `${a}, ${`,${b}`}, export`).join(", ").replace(/[/,'"]/, "")
const b = { import: 1, export() {} }, c = b.import;
/*
import nothing, since this is a comment
*/
END
    lml html -i "$SAMPLE" --stylesheets mine >page.html
    grep -q '^const A = \[1, 2\]' page.html
    grep -q '^import nothing, since' page.html
    grep -q '^return { .*, A };$' page.html
}

@test "the program holds the modules, but not the files that only tsc reads" {
    grep -qaF js/util/dom.js "$LML_SLURM"
    run -1 grep -caE 'js/(jsconfig\.json|types\.d\.ts)' "$LML_SLURM"
}

@test "without its script, the page does not take CPUs of unknown use for free" {
    printf 'NodeName=n%s CPUTot=8 CPUAlloc=0 State=%s\n' 1 IDLE 2 UNKNOWN >nodes.txt
    echo 'SwitchName=s Nodes=n[1-2]' >topology.conf
    lml html -q -i nodes.txt -t topology.conf | grep -F '0 of 16 CPUs in use, 8 unknown'
}
