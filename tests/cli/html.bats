#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The web page as a file: what makes it, and what it is without its script.

load ../support/common
load ../support/page

@test "xsltproc makes the same page from the saved state, less what only the program can tell" {
    need xsltproc
    generate 200 300 >larger.txt
    { cat larger.txt; echo 'NodeName=lone CPUAlloc=1 CPUTot=2 State=MIXED'; } >unconnected.txt
    for input in "$SAMPLE" unconnected.txt "$ROOT/tests/data/format-1.xml"; do
        state=$input
        [[ $input == *.xml ]] || { state=state.xml && lml -q -i "$input" -o $state; }
        lml html -q -i "$input" --refresh 3000 >ours.html
        xsltproc --param refresh 3000 -o theirs.html "$ROOT/xsl/page.xsl" "$state"
        browse <<'END'
def look(path):
    with Page(path, scripts=False) as page:
        plain = page.texts("h1, time, h3, .node, .figure:last-child li, td")
        fills = page.each(".node", "e.style.cssText")
    with Page(path, "#find=running") as page:
        page.click("#listed a")
        job = {key: page.facts().get(key) for key in ("Waited", "Hosts", "Leaf switches", "Joined by")}
        return (plain, fills, job, page.value("document.documentElement.dataset.refresh"),
                page.texts("h1, #cpus p, #found, #node-counts li, #path, .box b, #listed td"),
                page.options("#controls"), list(page.tiles()))

for ours, theirs in zip(look("ours.html"), look("theirs.html")):
    assert ours and ours == theirs, (ours, theirs)
with Page("theirs.html") as page:
    assert page.texts("#partial") and "free" not in " ".join(page.texts("#figures, #legend, #colour"))
END
    done
}

@test "xsltproc takes no node for idle, and no listing for empty, that the program does not" {
    need xsltproc
    for name in count/not-idle fabric/degraded; do
        lml html -q -i "$ROOT/tests/data/$name.txt" -o ours.html
        lml -q -i "$ROOT/tests/data/$name.txt" | xsltproc -o theirs.html "$ROOT/xsl/page.xsl" -
        browse <<'END'
with Page("ours.html") as ours, Page("theirs.html") as theirs:
    assert ours.texts("#node-counts, #job-counts") == theirs.texts("#node-counts, #job-counts")
END
    done
}

@test "the stylesheet refuses other XML" {
    need xsltproc
    echo '<lgui/>' >other.xml
    run ! xsltproc "$ROOT/xsl/page.xsl" other.xml
    [[ $output == *"not a state that lml_slurm wrote"* ]]
}

@test "the program uses its own stylesheets, not those in the current folder" {
    lml html -i "$SAMPLE" -o before.html
    mkdir -p {.,xsl,builtin:}/{css,js}
    echo broken | tee {.,xsl,builtin:}/{page.xsl,css/theme.css,js/page.js}
    lml html -i "$SAMPLE" | cmp - before.html
}

@test "the page reloads only if told to" {
    lml html -i "$SAMPLE" -o still.html
    run ! grep -E 'http-equiv="refresh"|data-refresh=' still.html
    lml html -i "$SAMPLE" --refresh 45 | grep -F '<meta http-equiv="refresh" content="45">'
    refuses refresh html -i "$SAMPLE" --refresh soon
}

@test "every file of the styles and the script is in the page" {
    lml html -i "$SAMPLE" -o page.html
    for file in "$ROOT"/xsl/css/*.css "$ROOT"/xsl/js/*.js; do
        grep -qF "$(sed -n 3p "$file")" page.html
    done
}

@test "without a script, the page has the figures, the map and the tables" {
    lml html -i "$SAMPLE" -o page.html
    lml -i "$SAMPLE" -o state.xml
    browse <<'END'
from xml.etree import ElementTree

sample = open(os.environ["SAMPLE"]).read()
with Page("page.html", "#j4128", scripts=False) as page:
    assert page.in_sight("#j4128") and page.texts("h1, time") == ["demo", "2026-03-10 14:30:00"]
    used, total = (sum(map(int, re.findall(key + r"=(\d+)", sample))) for key in ("CPUAlloc", "CPUTot"))
    figures = page.texts(".figure h2, .figure li")
    assert figures[:2] == [f"{total:,} CPUs", f"{used:,} used"] and "48 GPUs" in figures
    assert figures[-10:] == [
        f"{sample.count('JobState=RUNNING')} running", f"{sample.count('JobState=PENDING')} pending",
        "60 nodes", "43 busy", "8 idle", "1 draining", "2 drained", "1 down", "3 reserved", "2 off"]

    assert page.texts("#map > div > .switch > h3") == [f"spine {used} of {total} CPUs in use"]
    assert page.texts(".switch .switch h3 b") == [f"leaf{i}" for i in range(1, 7)]
    assert page.texts(".node") == ([f"gpu-a100-{i:02}" for i in range(1, 13)] +
        [f"himem{i}" for i in range(1, 9)] + [f"node{i}" for i in range(1, 41)])
    colour = ElementTree.parse("state.xml").find(".//object[@id='j4105']").get("color")
    assert "rgb(%d, %d, %d) 100%%" % tuple(bytes.fromhex(colour[1:])) in page.each(
        "#n-node8", "getComputedStyle(e).backgroundImage")[0]
    assert len(set(page.each(".node", "getComputedStyle(e, ':before').content")) - {"none"}) == 5

    assert page.texts("#trouble td:nth-child(-n+3)")[3:6] == ["node7", "down", "Not responding"]
    assert len(page.texts("#jobs tbody tr")) == sample.count("JobState=")
    assert page.texts("#j4101 td")[7] == "72:00" and not page.texts("#search, #details")
END
}

@test "without a script, a very long table says that it is cut short" {
    generate 16 10001 | lml html -i - -o page.html
    [[ $(grep -c '^<tr id="j' page.html) == 10000 ]]
    grep -F 'the first 10,000 of 10,001' page.html
    browse <<'END'
with Page("page.html", "#j11000") as page:
    assert page.texts("#range") == ["10,001–10,001 of 10,001"] and page.in_sight("#j11000")
END
}

@test "markup in names and reasons stays text" {
    need xsltproc
    export TEXT="</script></noscript></template></div><b id=\"mine\">'x'</b><!--&{y};&amp;]]>é"
    python3 - "$SAMPLE" >marked.txt <<'END'
import os, sys
text = open(sys.argv[1], encoding="utf-8").read()
for old in "wing-mesh", "replace DIMM B2":
    text = text.replace(old, os.environ["TEXT"])
for old in "frank", "course", "leaf3", "demo":
    text = text.replace(old, old + "<i>&{z}\"'")
text = text.replace("Switches=leaf[1-6]", "Switches=leaf[1-2,4-6],leaf3<i>&{z}\"'")
sys.stdout.buffer.write(text.encode())
END
    lml html -i marked.txt -o page.html
    lml -i marked.txt | xsltproc -o theirs.html "$ROOT/xsl/page.xsl" -
    browse <<'END'
text, tail = os.environ["TEXT"], "<i>&{z}\"'"
for path in "page.html", "theirs.html":
    with Page(path, scripts=False) as page:
        assert page.texts("#j4105 td")[1] == text and not page.each("#mine", "1")
    with Page(path) as page:
        assert page.texts("#j4105 td")[1] == text and text in page.texts("#trouble td")
        assert page.texts("h1") == ["demo" + tail] and "course" + tail in page.texts("#reservations a")
        page.click("#n-node16")
        assert page.facts()["Reason"] == text
        page.click_at(*page.spot("node8", 0.05, 0.9))
        assert page.facts()["Name"] == text and text in page.texts("#tip")[0]
        page.press("Escape")
        page.choose("#user", "frank" + tail)
        page.click(".box:nth-child(3) > a")
        assert page.jobs() == ["4105"] and page.texts("#path b") == ["leaf3" + tail]
        assert page.find("<b id") == (["4105"], ["node8"])
        assert not page.each("#mine", "1") and page.each("script", "1") == [1]
    with Page(path, "#job=j<b id=mine>&node=n-_FF%&partition=__proto__&colour=toString&sort=x") as page:
        assert page.texts("#details h2")[1] == "Job <b id=mine>" and page.jobs() == []
END
}

@test "the page follows the viewer's light or dark" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
with Page("page.html") as page:
    for scheme, sign in ("light", 1), ("dark", -1):
        page.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        page.settle()
        paper, ink = (page.value(f"+getComputedStyle(document.body).{part}.match(/\\d+/)")
                      for part in ("backgroundColor", "color"))
        assert sign * (paper - ink) > 150 and page.share("node9", "--idle") == 1
END
}

@test "a page tells what its input lacks from what is empty" {
    printf 'NodeName=%s CPUAlloc=%d CPUTot=%d State=%s\n' a1 2 4 MIXED a2 0 4 IDLE b1 0 999 IDLE >nodes.txt
    printf 'SwitchName=%s\n' 's1 Nodes=a1' 's2 Nodes=a2' 'top Switches=s[1-2]' >topology.conf
    echo 'PartitionName=small Nodes=a[1-2] State=UP' >partitions.txt
    lml html -i nodes.txt -i partitions.txt -o flat.html
    lml html -i nodes.txt -t topology.conf -o page.html
    lml html -i "$SAMPLE" -p himem --state down -o empty.html
    lml html -i "$SAMPLE" -u carol -o carol.html
    browse <<'END'
with Page("flat.html") as page:
    assert page.lit() == ["a1", "a2", "b1"] and not page.texts(".box")
    assert page.texts("#path .percent") == ["1% of CPUs in use"]
    assert "a job that is not listed" in page.texts("#legend li")
    page.click("#n-a1")
    assert page.facts()["CPUs of unseen jobs"] == "2"
    assert page.find("small") == ([], ["a1", "a2"])
    assert page.texts("#no-jobs, #job-counts p, #lists p") == [
        "unknown", "The input does not list jobs.", "No node is known to be down or drained."]
with Page("page.html") as page:
    assert page.texts(".switch b") == ["top", "s1", "s2"] and page.texts(".group b") == ["(no switch)"]
    page.click(".switch > a")
    assert page.lit() == ["a1", "a2"] and page.texts("#cpus p") == ["2 of 8 used"]
with Page("empty.html") as page:
    assert page.texts("#node-counts h2, #no-jobs") == ["0 nodes", "There are no jobs."]
    page.press("m", "j", "Escape")
with Page("carol.html", "#n-gpu-a100-05") as page:
    assert page.texts("#part") == ["Only 6 of 60 nodes, and 5 of 29 jobs"]
    assert page.facts()["Jobs"].startswith("4108 carol") and page.share("gpu-a100-05", "--unlisted") > 0.2
END
}
