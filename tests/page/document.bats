#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The web page as a whole: without its script, with odd input, and from a changed copy of xsl/.

load ../support/common
load ../support/page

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
    assert page.texts("#j4128 .why") == ["now, by preempting other jobs"]
    assert page.texts("#j4101 td")[7] == "72:00" and not page.texts("#search, #details")
END
}

@test "markup in names and reasons stays text" {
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
    browse <<'END'
text, tail = os.environ["TEXT"], "<i>&{z}\"'"
with Page("page.html", scripts=False) as page:
    assert page.texts("#j4105 td")[1] == text and not page.each("#mine", "1")
with Page("page.html") as page:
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
    page.go("#view=ahead&job=j4125")
    assert page.texts(".awaited a") == ["4105 frank" + tail] and "leaf3" + tail in page.texts("#lanes b")
    assert f"(course{tail})" in page.texts(".answer")[0] and "course" + tail in page.tip_ahead("node29", 1)
    assert not page.each("#mine, .answer i", "1") and page.each("script", "1") == [1]
with Page("page.html", "#job=j<b id=mine>&node=n-_FF%&partition=__proto__&colour=toString&sort=x") as page:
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
    page.go("#view=ahead")
    assert page.texts("#unlisted") == ["This page does not list jobs or reservations, so a hole may be taken."]
    assert page.tip_ahead("a1", 1, 0.2) == "2 CPUs in use by unlisted jobs with no known end"
with Page("flat.html", scripts=False) as page:
    assert page.texts(".figure p") == ["unknown"] and "0 running" not in page.texts(".figure li")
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

@test "a changed script runs, with each module in a scope of its own" {
    cp -r "$ROOT/xsl" mine
    cat >mine/js/view/site.js <<'END'
import { byId } from "../util/dom.js";

const NUMBERS = "ours"; // util/format.js has one too
export function sign() { byId("lists").append(NUMBERS); }
END
    cat >>mine/js/page.js <<'END'
import { sign } from "./view/site.js";
document.addEventListener("DOMContentLoaded", sign);
END
    lml html -i "$SAMPLE" --stylesheets mine -o page.html
    echo 'NUMBERS.format(1);' >>mine/js/page.js
    lml html -i "$SAMPLE" --stylesheets mine -o broken.html
    browse <<'END'
with Page("page.html") as page:
    assert page.texts("#lists")[0].endswith("ours") and len(page.jobs()) == 29
    assert page.value("[typeof byId, typeof NUMBERS]") == ["undefined"] * 2
try:
    with Page("broken.html"):
        pass
except AssertionError as error:  # as any test fails if the script throws
    assert "NUMBERS is not defined" in str(error)
else:
    assert False, "one module sees a name of another"
END
}
