#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The web page: as a file, and in a browser. What is expected is read off samples/cluster.txt.

load ../support/common

# browse: run the Python on standard input, with Browser at hand.
browse() {
    need "${CHROMIUM:-chromium}"
    PYTHONPATH=$ROOT/tests/support python3 -c "from browser import Browser
$(cat)"
}

generate() {
    python3 "$ROOT/tests/support/gencluster.py" "$@"
}

@test "xsltproc makes the same page from the saved state, less what is free" {
    need xsltproc
    generate 200 300 >larger.txt
    for input in "$SAMPLE" larger.txt; do
        lml -i "$input" -o state.xml
        lml html -i "$input" --refresh 30 -o ours.html
        xsltproc --param refresh 30 -o theirs.html "$ROOT/xsl/page.xsl" state.xml
        browse <<'END'
def look(path):
    with Browser(path) as page:
        return (page.texts("h1, #cpus > b, #legend li, h3, .node b, td"),
                page.each("[data-job]", "e.outerHTML"), page.value("document.documentElement.dataset.refresh"))

assert look("ours.html") == look("theirs.html")
END
    done
}

@test "the page tells free from stranded, unavailable and unknown" {
    for name in stranded core-spec gpu-use-unknown not-idle; do
        lml html -q -i "$ROOT/tests/data/count/$name.txt" -o $name.html
    done
    browse <<'END'
with Browser("stranded.html") as page:
    assert page.texts("#cpus li") == ["16 free", "14 stranded"]
    assert page.texts("#gpus li") == ["16 free", "6 stranded"]
    assert page.texts("#memory li") == ["63 free", "62 stranded"]
    assert [len(page.texts(f".{kind} span.stranded")) for kind in ("cpus", "gpus")] == [14, 6]
with Browser("core-spec.html") as page:
    assert page.texts("#cpus li") == ["2 unavailable"] and len(page.texts("span.unavailable")) == 2
with Browser("gpu-use-unknown.html") as page:
    assert page.texts("#gpus li") == ["4 free", "4 unknown"] and len(page.texts("span.unknown")) == 4
with Browser("not-idle.html") as page:
    assert "1 idle" in page.texts("#legend li")
END
}

@test "the stylesheet refuses other XML" {
    need xsltproc
    echo '<lgui/>' >other.xml
    run ! xsltproc "$ROOT/xsl/page.xsl" other.xml
    [[ $output == *"not a state that lml_slurm wrote"* ]]
}

@test "the program uses its own stylesheets, not those in the current folder" {
    lml html -i "$SAMPLE" -o before.html
    mkdir xsl builtin:
    echo broken | tee {.,xsl,builtin:}/page.{xsl,css,js}
    lml html -i "$SAMPLE" | cmp - before.html
}

@test "the page reloads only if told to" {
    lml html -i "$SAMPLE" -o still.html
    run ! grep -E 'http-equiv="refresh"|data-refresh=' still.html
    lml html -i "$SAMPLE" --refresh 45 | grep -F '<meta http-equiv="refresh" content="45">'
    refuses refresh html -i "$SAMPLE" --refresh soon
}

@test "without a script, the page has the summary, the map and the tables" {
    lml html -i "$SAMPLE" -o page.html
    lml -i "$SAMPLE" -o state.xml
    browse <<'END'
import os, re
from xml.etree import ElementTree

sample = open(os.environ["SAMPLE"]).read()
with Browser("page.html", scripts=False) as page:
    assert page.texts("h1, time") == ["demo", "2026-03-10 14:30:00"]
    used, total = (sum(map(int, re.findall(key + r"=(\d+)", sample))) for key in ("CPUAlloc", "CPUTot"))
    assert page.texts("#cpus")[0].startswith(f"CPUs in use{used:,} of {total:,}67%")
    assert page.texts("#gpus")[0].startswith("GPUs in use32 of 4867%")
    assert page.texts("#running b, #pending b") == [
        str(sample.count("JobState=" + state)) for state in ("RUNNING", "PENDING")]
    assert page.texts("#legend li") == [
        "43 busy", "8 idle", "1 draining", "2 drained", "1 down", "3 reserved", "2 off", "GPU"]
    signs = page.each("#legend li:nth-child(n+3):not(.gpu) i", "getComputedStyle(e, ':before').content")
    assert len(set(signs) - {"none"}) == 5

    assert page.texts("#map > .switch > h3") == ["spine67%"]
    assert page.texts(".switch .switch h3 b") == [f"leaf{i}" for i in range(1, 7)]
    assert page.texts(".node b") == ([f"gpu-a100-{i:02}" for i in range(1, 13)] +
        [f"himem{i}" for i in range(1, 9)] + [f"node{i}" for i in range(1, 41)])
    assert (len(page.texts(".cpus span")), len(page.texts(".cpus [data-job]"))) == (total, used)
    colour = ElementTree.parse("state.xml").find(".//object[@id='j4105']").get("color")
    assert set(page.each("#n-node8 span", "getComputedStyle(e).backgroundColor")) == {
        "rgb(%d, %d, %d)" % tuple(bytes.fromhex(colour[1:]))}

    assert page.texts("#trouble td:nth-child(-n+3)")[3:6] == ["node7", "down", "Not responding"]
    assert len(page.texts("#jobs tbody tr")) == sample.count("JobState=")
    assert not page.texts("#search, #details, #more")
END
}

@test "pointing lights up a job, and clicking pins it or shows a node" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
scattered = ["node8", "node13", "node27", "node33", "node38"]
for width in 1400, 390:
    with Browser("page.html", width=width) as page:
        page.hover("#j4105 a")
        assert page.texts(".node.lit b") == scattered and page.texts(".veiled")
        page.hover("#n-node1 span")
        assert page.texts("tr.lit a") == ["4102"]
        assert page.texts(".node.lit b") == [f"node{i}" for i in range(1, 7)]
        page.hover("h1")
        assert not page.texts(".lit, .veiled")

        page.click("#j4105 a")
        page.hover("h1")
        assert page.texts(".node.pinned b") == scattered
        assert page.texts(".box.pinned > h3 b") == ["spine", "leaf3", "leaf4", "leaf5", "leaf6"]
        assert page.facts()["Leaf switches"] == "leaf3 (1), leaf4 (1), leaf5 (1), leaf6 (2)"
        page.click("#close")
        assert not page.texts(".pinned, #details")
        page.click("#j4102 a")
        assert page.texts(".box.pinned > h3 b") == ["leaf3"]

        page.click("#n-node7 b")
        assert page.texts("#details h2") == ["node7"] and not page.texts(".pinned")
        assert "DOWN" in page.facts()["State"] and page.facts()["Reason"] == "Not responding"
        page.click("#n-gpu-a100-05 b")
        assert page.texts("#details a") == ["4107 bob: 16 CPUs, 2 GPUs", "4108 carol: 8 CPUs, 1 GPU"]
        page.click("#details a")
        assert page.texts("#details h2") == ["gpu-a100-05", "Job 4107"]
        page.press("Escape")
        page.click("#trouble a")
        assert page.facts()["Reason"] == "GPU 2 fell off the bus"
        assert page.value("document.documentElement.scrollWidth") <= width
END
}

@test "the search box finds users, jobs and hosts, and the table sorts" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
with Browser("page.html") as page:
    def find(text, count):
        page.click("h1")
        page.press("/", "Backspace", *text)
        page.wait_for(f"found.textContent === '{count}'")
        return page.texts("#jobs td a"), page.texts(".node.found b")

    assert find("Grace", "2 jobs, 2 nodes") == (["4113", "4128"], ["node25", "node26"])
    assert find("node1", "1 job, 1 node") == (["4102"], ["node1"])
    assert find("himem8", "0 jobs, 1 node") == ([], ["himem8"])
    assert find("nothing", "0 jobs, 0 nodes") == ([], [])
    assert find("wing", "1 job, 5 nodes")[0] == ["4105"]
    page.press("Enter")
    assert page.texts("#details h2") == ["Job 4105"]
    page.press("Escape")
    assert len(find("", "")[0]) == 29

    for column, key in (6, int), (3, str):
        for order in "ascending", "descending":
            page.click(f"#jobs th:nth-child({column}) button")
            cells = page.texts(f"#jobs td:nth-child({column})")
            assert len(cells) == 29 and cells == sorted(cells, key=key, reverse=order == "descending")
            assert page.each("[aria-sort]", "e.ariaSort") == [order]
END
}

@test "the keyboard reaches nodes and jobs, and the map is one stop" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
with Browser("page.html") as page:
    page.press("/", "Tab", "Tab", "Tab")
    assert page.texts(":focus b") == ["gpu-a100-01"]
    page.press("ArrowLeft", "ArrowRight")
    (x, y), = page.each(":focus", "[e.getBoundingClientRect().x, e.getBoundingClientRect().y]")
    page.press("ArrowDown")
    assert page.each(":focus", f"e.getBoundingClientRect().x === {x} && e.getBoundingClientRect().y > {y}") == [True]
    page.press("ArrowUp")
    assert page.texts(":focus b") == ["gpu-a100-02"]
    page.press("End", "ArrowLeft", "Enter")
    assert page.texts("#details h2") == ["node39"]
    page.press("Escape", "Tab")
    assert page.texts("#trouble :focus") == ["gpu-a100-12"]
    page.press(*["Tab"] * (4 + 11))  # the other nodes out of service, and the headings
    assert page.texts(".node.lit b") == ["himem1", "himem2"]
    page.press("Enter")
    assert page.texts("#details h2") == ["Job 4101"]
END
}

@test "the page follows the viewer's light or dark" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
for dark in False, True:
    with Browser("page.html", dark=dark) as page:
        paper, ink = (page.value(f"+getComputedStyle(document.body).{part}.match(/\\d+/)")
                      for part in ("backgroundColor", "color"))
        assert (ink - paper if dark else paper - ink) > 150
END
}

@test "markup in names and reasons stays text" {
    export TEXT="</script></p></td><b id=\"mine\">'x'</b><!--&{y};&amp;]]>é"
    python3 - "$SAMPLE" >marked.txt <<'END'
import os, sys
text = open(sys.argv[1], encoding="utf-8").read()
for old in "wing-mesh", "replace DIMM B2":
    text = text.replace(old, os.environ["TEXT"])
sys.stdout.buffer.write(text.encode())
END
    lml html -i marked.txt -o page.html
    browse <<'END'
import os

text = os.environ["TEXT"]
with Browser("page.html") as page:
    assert page.texts("#j4105 td")[1] == text and text in page.texts("#trouble td")
    page.click("#n-node16 b")
    assert page.facts()["Reason"] == text
    page.click("#n-node8 span")
    assert page.facts()["Name"] == text and text in page.texts("#tip")[0]
    page.press("/", *"<b id")
    page.wait_for("found.textContent === '1 job, 5 nodes'")
    assert not page.each("#mine", "1") and page.each("script", "1") == [1]
END
}

@test "a refresh shows the new file and keeps the selection" {
    lml html -i "$SAMPLE" --refresh 1 -o next.html
    lml html -i "$SAMPLE" --refresh 600 -o page.html
    sed s/wing-mesh/renamed/ "$SAMPLE" | lml html -i - --refresh 600 -o last.html
    browse <<'END'
import os

with Browser("page.html", height=500) as page:
    page.click("#jobs th:nth-child(6) button")
    page.press("/", *"frank")
    page.wait_for("found.textContent.startsWith('3 jobs')")
    page.click("#n-node38 span")
    before = page.texts("#jobs td a"), page.texts(".node.pinned b"), page.value("scrollY")
    os.replace("next.html", "page.html")
    page.call("Page.reload")
    page.wait_for("document.documentElement.dataset.refresh === '1'")
    os.replace("last.html", "page.html")
    page.wait_for(f"details.textContent.includes('renamed') && scrollY === {before[2]}")
    assert page.texts("#details h2") == ["node38", "Job 4105"]
    assert (page.texts("#jobs td a"), page.texts(".node.pinned b")) == before[:2] and before[2] > 0
    assert page.each("#search", "e.value") == ["frank"]
END
}

@test "a large cluster has bars, names on request, and its first jobs" {
    generate 2100 1000 >large.txt
    lml html -i large.txt -o page.html
    browse <<'END'
import re

shares = re.findall(r"CPU_IDs=|GRES=gpu", open("large.txt").read())
with Browser("page.html") as page:
    assert len(page.each(".node", "1")) == 2100 and len(page.each(".node span", "1")) == len(shares)
    assert not page.texts("#n-node1 b")
    page.click("#names")
    assert page.texts("#n-node1 b") == ["node1"]
    assert len(page.each("#jobs td a", "1")) == 300
    page.click("#map [data-job=j1999]")
    assert page.texts("tr.pinned a") == ["1999"]
    page.click("#more")
    assert sorted(page.each("#jobs td a", "+e.textContent")) == list(range(1000, 2000))
END
}

@test "nodes on no switch, unseen jobs and no jobs at all" {
    printf 'NodeName=%s CPUAlloc=%d CPUTot=%d State=%s\n' a1 2 4 MIXED a2 0 4 IDLE b1 0 999 IDLE >nodes.txt
    printf 'SwitchName=%s\n' 's1 Nodes=a1' 's2 Nodes=a2' 'top Switches=s[1-2]' >topology.conf
    lml html -i nodes.txt -o flat.html
    lml html -i nodes.txt -t topology.conf -o page.html
    browse <<'END'
with Browser("flat.html") as page:
    assert page.texts(".node b") == ["a1", "a2", "b1"] and not page.texts(".box")
    assert page.texts("#cpus .percent") == ["1%"] and page.texts(".private")
    page.click("#n-a1 span")
    assert page.facts()["CPUs of unseen jobs"] == "2"
    page.press("/", "a")
    page.wait_for("found.textContent === '0 jobs, 2 nodes'")
    assert page.texts("section > p") == ["No node is down or drained.", "There are no jobs."]
with Browser("page.html") as page:
    assert page.texts(".switch > h3") == ["top25%", "s150%", "s20%"]
    assert page.texts(".switch .node b") == ["a1", "a2"] and page.texts(".group .node b") == ["b1"]
END
}
