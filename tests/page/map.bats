#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The web page's map, and what it tells of nodes and switches.

load ../support/common
load ../support/page

@test "the figures tell free from stranded, unavailable and unknown" {
    for name in stranded core-spec gpu-use-unknown not-idle; do
        lml html -q -i "$ROOT/tests/data/count/$name.txt" -o $name.html
    done
    browse <<'END'
with Page("stranded.html") as page:
    assert page.texts("#cpus li") == ["16 free", "14 stranded"]
    assert page.texts("#gpus li") == ["16 free", "6 stranded"]
    assert page.words("#memory li") == ["62.5 GiB free", "61.5 GiB stranded"]
    assert "stranded" in page.texts("#legend li")
with Page("core-spec.html") as page:
    assert page.texts("#cpus li") == ["0 free", "2 unavailable"]
    assert page.share("n1", "--unavailable") > 0
with Page("gpu-use-unknown.html") as page:
    assert page.texts("#gpus li") == ["4 free", "4 unknown"]
with Page("not-idle.html") as page:
    assert "1 idle" in page.texts("#node-counts li")
END
}

@test "free and stranded GPUs are told by type, for the cluster, each switch and each node" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
with Page("page.html") as page:
    # a100: gpu-a100-05 has 1 free and -08 all 4, and -06 has 1 but no memory for it.
    # a100_80gb: -09 and -10 have 1 each and -11 all 4, and -12 is drained.
    types = ["a100", "5", "1", "32", "4", "a100_80gb", "6", "0", "16", "4"]
    assert page.texts("#gpu-types thead th") == ["GPU", "free", "stranded", "of", "most free on a node"]
    assert page.texts("#gpu-types tbody :is(th, td)") == types

    page.hover(".box > a")
    assert page.texts(".box em") == ["11 GPUs free"]
    assert page.texts("#tip div")[2:4] == ["a100 GPUs: 32 in all, 26 used, 5 free, 1 stranded",
                                           "a100_80gb GPUs: 16 in all, 6 used, 6 free, 4 unavailable"]
    page.click(".box:nth-child(2) > a")  # himem7 is idle, and himem8 is reserved
    assert page.texts("#gpu-types td") == ["0"] * 8 and page.texts("#node-counts h2") == ["8 of 60 nodes"]
    assert page.words("#memory li")[-1] == "2 TiB unavailable"
    page.click("#path a")
    assert page.texts("#gpu-types tbody :is(th, td)") == types

    page.choose("#colour", "gpus:a100")
    assert page.texts(".box em") == ["5 a100 GPUs free"]
    page.choose("#state", "busy")
    assert page.texts("#gpu-types td:last-child") == ["1", "1"]
    page.click("#clear")

    page.click_at(*page.spot("gpu-a100-06", 0.5, 0.1))
    assert page.facts()["a100 GPUs"] == "4 in all, 3 used, 0 free, 1 stranded"
    assert page.facts()["CPUs"] == "32 in all, 20 used, 0 free, 12 stranded"
    assert page.facts()["Memory"] == "500 GiB in all, 500 GiB used, 0 free"
END
}

@test "nodes are in display order, in the colours that PTP gives their jobs, but green means free" {
    lml html -i "$SAMPLE" -o page.html
    lml -i "$SAMPLE" -o state.xml
    browse <<'END'
import colorsys
from xml.etree import ElementTree

def is_green(colour):
    hue, saturation, _ = colorsys.rgb_to_hsv(*bytes.fromhex(colour[1:]))
    return 75 < 360 * hue < 165 and saturation > 0.08

colours = {each.get("name"): each.get("color") for each in ElementTree.parse("state.xml").iter("object")}
with Page("page.html") as page:
    assert page.lit() == ([f"gpu-a100-{i:02}" for i in range(1, 13)] +
        [f"himem{i}" for i in range(1, 9)] + [f"node{i}" for i in range(1, 41)])
    assert page.texts("#path b") == ["demo", "spine"]
    assert page.texts(".switch b") == [f"leaf{i}" for i in range(1, 7)]
    assert page.share("node8", colours["4105"]) == 1 and page.share("node9", "--idle") == 1
    shown = dict(zip(page.jobs(), page.each("#listed tr", "e.style.getPropertyValue('--job')")))
    for task in 1, 2, 3:  # each has 8 of its 24 CPUs
        assert abs(page.share("node14", shown[f"4115_{task}"]) - 1 / 3) < 0.04
    assert is_green(colours["4104"]) and not any(map(is_green, shown.values()))
    for colouring in "job", "user", "partition":
        page.choose("#colour", colouring)
        painted = page.colours(page.each("#tiles", "(({x, y, width, height}) => [x, y, width, height])"
                                                   "(e.getBoundingClientRect())")[0])
        assert set(filter(is_green, painted)) <= {page.colour("--idle")}, colouring
    assert is_green(page.colour("--idle")) and is_green(page.colour("--free"))
END
}

@test "nodes can be coloured by user, partition, state, free GPUs and free memory" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
def looks():
    """Of each swatch in the legend: where it differs from its commonest colour."""
    return page.each("#legend canvas", """{
        const pixels = new Uint32Array(e.getContext("2d").getImageData(0, 0, 16, 16).data.buffer);
        const count = value => pixels.filter(each => each === value).length;
        const ground = pixels.reduce((best, each) => count(each) > count(best) ? each : best);
        return Array.from(pixels, each => +(each !== ground)).join("")}""")

def main_colour(name):
    counts = page.colours(page.tile(name))
    return max(counts, key=counts.get)

def colour_by(value, plain_swatches):
    page.choose("#colour", value)
    assert len(looks()) - len(set(looks())) == max(plain_swatches - 1, 0)
    assert page.texts("#legend li")[-5:] == ["draining", "drained", "down", "reserved", "off"]
    return page.words("#legend li")[:-5]

with Page("page.html") as page:
    assert page.options("#colour") == ["job", "user", "partition", "state", "free GPUs",
                                            "free a100 GPUs", "free a100_80gb GPUs", "free memory"]
    assert colour_by("user", 1)[:2] == ["alice (224 CPUs)", "bob (144 CPUs)"]
    assert main_colour("node1") == main_colour("node11") != main_colour("node8")  # alice's two, and frank's
    page.click("#legend a")
    assert page.jobs() == ["4102", "4110+0", "4110+1", "4126"]
    page.click("#clear")

    assert colour_by("partition", 0) == ["batch,urgent (40 nodes)", "gpu (12 nodes)", "himem (8 nodes)"]
    assert main_colour("node1") == main_colour("node9") != main_colour("himem7")

    # The remaining plain swatches are told by how far they fill a node, and by its number.
    colour_by("state", 2)
    assert [round(page.share(name, "--used"), 1) for name in ("node1", "node15", "node9")] == [1, 0.7, 0]
    assert colour_by("gpus", 3) == ["11 free", "1 stranded", "4 unavailable", "32 used", "has none"]
    assert page.share("gpu-a100-08", "--free") > 0.8 > 0.3 > page.share("gpu-a100-05", "--free") > 0.2
    assert page.share("gpu-a100-06", "--free") == page.share("node9", "--free") == 0
    assert colour_by("gpus:a100_80gb", 3)[0] == "6 free" and page.share("gpu-a100-08", "--free") == 0
    assert colour_by("memory", 2)[0] == page.words("#memory li")[0]
    assert page.share("node9", "--free") > 0.5 and page.share("node1", "--free") == 0
END
}

@test "pointing lights up a job, and clicking pins it or shows a node" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
scattered = ["node8", "node13", "node27", "node33", "node38"]
for width in 1400, 390:
    with Page("page.html", width=width) as page:
        page.hover("#j4105 a")
        assert page.lit() == scattered and not page.colours(page.tile("node1"))
        page.hover("#n-node1")
        page.point(*page.spot("node1", 0.05, 0.9))
        assert page.texts("tr.lit a") == ["4102"] and page.lit() == [f"node{i}" for i in range(1, 7)]
        page.hover("h1")
        assert len(page.lit()) == 60 and not page.texts("#tip")

        page.click("#j4105 a")
        page.hover("h1")
        assert page.lit() == scattered
        assert page.texts(".spanned b") == ["leaf3", "leaf4", "leaf5", "leaf6"]
        assert page.facts()["Leaf switches"] == "leaf3 (1), leaf4 (1), leaf5 (1), leaf6 (2)"
        assert page.facts()["Joined by"] == "spine (5)"
        page.click("#close")
        assert not page.texts(".pinned, #details")
        page.click("#j4102 a")
        assert page.texts(".spanned b") == ["leaf3"] and "Joined by" not in page.facts()
        page.click("#close")

        page.click("#n-node7")
        assert page.texts("#details h2") == ["node7"] and not page.texts(".pinned")
        assert "DOWN" in page.facts()["State"] and page.facts()["Reason"] == "Not responding"
        page.hover("#n-gpu-a100-05")
        page.click_at(*page.spot("gpu-a100-05", 0.5, 0.1))
        assert [job.split(", ")[:2] for job in page.facts()["Jobs"]] == [
            ["4107 bob: 16 CPUs", "2 GPUs"], ["4108 carol: 8 CPUs", "1 GPU"]]
        page.click("#details a")
        assert page.texts("#details h2") == ["gpu-a100-05", "Job 4107"]
        page.press("Escape")
        page.click("#trouble a")
        assert page.facts()["Reason"] == "GPU 2 fell off the bus" and page.in_sight("#path")
        assert page.value("document.documentElement.scrollWidth") <= width
END
}

@test "a node's panel has its completing and suspended jobs, and its reservations" {
    edit_job 4107 's/JobState=RUNNING/JobState=SUSPENDED/' <"$SAMPLE" |
        edit_job 4108 's/JobState=RUNNING/JobState=COMPLETING/' | lml html -q -i - -o page.html
    browse <<'END'
with Page("page.html", "#n-gpu-a100-05") as page:
    completing, suspended = page.facts()["Jobs"]
    assert completing.startswith("4108 carol (completing)") and suspended.startswith("4107 bob (suspended)")
    assert "2 GPUs" in suspended
    page.click("#n-node29")
    assert page.facts()["Reservations"] == "course, 2026-03-10 09:00 to 2026-03-10 17:00"
    page.hover("#reservations")
    assert page.texts("#reservations tr:last-child td") == [
        "course", "ACTIVE", "2026-03-10 09:00", "2026-03-10 17:00", "node[29-30]", "accounts teaching",
        "SPEC_NODES"]
    page.click("#reservations tr:last-child a")
    assert page.lit() == ["node29", "node30"] and page.texts("#sections b") == ["0", "1"]
END
}

@test "faulty cables are listed, and marked on their nodes and switches" {
    for name in degraded healthy; do
        lml html -i "$ROOT/tests/data/fabric/$name.txt" -o $name.html
    done
    lml links -i "$ROOT/tests/data/fabric/degraded.txt" --json >links.json || (($? == 1))
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
import json

problems = json.load(open("links.json"))["problems"]
with Page("degraded.html") as page:
    page.hover("#cables")
    assert problems and page.texts("#cables td") == [
        text for problem in problems for text in (problem["kind"], problem["text"])]
    marked = [name for name in page.tiles() if page.share(name, "--cable") > 0]
    marked += page.texts(".box.cable b")
    assert sorted(marked) == sorted({problem["text"].split()[0] for problem in problems})
    page.click(f"#n-{marked[0]}")
    assert marked[0] in str(page.facts()["Faulty cables"]) and "faulty cable" in page.texts("#legend li")
with Page("healthy.html") as page:
    assert page.texts("#cables p") == ["No cable is slow or missing."]
    page.click("#labels .node")
    assert page.facts() and "CPU" not in str(page.each("header, #map, #details", "e.innerText"))
with Page("healthy.html", scripts=False) as page:  # cables tell neither the size of a host nor its use
    assert page.texts(".node") and "CPU" not in page.value("document.body.innerText")
with Page("page.html") as page:
    assert not page.texts("#cables")  # no fabric was read
END
}

@test "a faulty uplink is marked on its switch at any level, and wherever the list leads" {
    cable=$ROOT/tests/data/fabric/cable-above-the-leaves.txt # from the core to pod2, which has n[5-8]
    lml html -i "$cable" -o above.html
    lml html -i "$cable" -w n7 | grep -F 'the cable runs at 1xHDR'
    lml html -i "$cable" -w n1 | grep -F 'No cable is slow or missing'
    for node in n{1..300}; do # so many that a node has room for one sign only
        echo "NodeName=$node CPUTot=4 State=IDLE$([[ $node != n3 ]] || echo +DRAIN)"
    done | lml html -q -i - -t "$ROOT/tests/data/fabric/degraded.txt" -o drained.html
    browse <<'END'
with Page("above.html") as page:
    pod2, = page.texts(".box.cable b")
    assert pod2.startswith("pod2") and not page.texts("#uplinks")
    page.click("#cables a")
    assert page.texts("#path b") == [pod2] and page.texts("#sections b") == ["0", "1"]
    assert page.in_sight("#uplinks li") and "1xHDR" in page.texts("#uplinks li")[0]
    page.go("#switch=" + pod2.replace("pod2", "pod1")[:-1] + "5")
    assert page.lit() == ["n1", "n2", "n3", "n4"] and page.texts("#sections b") == ["0", "0"]
with Page("drained.html") as page:
    page.click("#cables tr:nth-child(2) a")
    x, y, width, height = page.tile("n3")
    assert page.texts("#details h2") == ["n3"] and width < 45
    assert {page.colour("--cable"), page.colour("--drained")} <= set(page.colours([x, y, width, height]))
    page.click("#cables a")
    assert page.texts("#path b")[0].startswith("leaf1") and page.in_sight("#uplinks li")
END
}

@test "the lists tell why and where a silent node is, and lead to just a reservation's nodes" {
    sed 's/^ReservationName=course/ReservationName=gpu/; s/^ReservationName=bios/ReservationName=alice/
         /^NodeName=node9 /,/^$/ s/State=IDLE/&+NOT_RESPONDING/' "$SAMPLE" | lml html -i - -o page.html
    browse <<'END'
with Page("page.html") as page:
    page.hover("#trouble")
    assert page.texts("#trouble tr:nth-child(3) td") == [
        "node9", "down", "It does not respond, and Slurm gives no reason", "", "", "leaf3"]
    for row, nodes in (1, ["himem8"]), (2, ["node29", "node30"]):
        page.click(f"#reservations tr:nth-child({row}) a")
        assert (page.jobs(), page.lit()) == ([], nodes)
        page.click("#clear")
    assert len(page.lit()) == 60
END
}

@test "a zoom keeps the colouring and each user's paint, and a long name keeps the part that differs" {
    generate 800 800 | sed -E '/Switches=/d; s/=leaf([0-9]) /=leaf0\1 /; s/=leaf/=hpc-prod-rack/' |
        lml html -i - -o page.html
    browse <<'END'
def paints():
    users = [text.split()[0] for text in page.texts("#legend a:is([href^='#user'])")]
    return dict(zip(users, page.each("#legend a[href^='#user'] canvas", "e.toDataURL()")))

with Page("page.html", width=1200, height=700) as page:
    assert len(page.texts(".box b")) == 50 and page.texts(".box b")[7] == "hpc-prod-rack07"
    assert not all(page.each(".box b :first-child", "e.scrollWidth <= e.clientWidth"))
    assert page.texts(".box b :last-child") == [f"{rack:02}" for rack in range(50)]
    assert all(page.in_sight(f".box:nth-child({rack}) b :last-child") for rack in (1, 17, 50))

    page.click(".box > a")
    assert len(page.lit()) == 16 and page.each("#colour", "e.value") == ["state"]
    page.choose("#colour", "user")
    zoomed = paints()
    page.click("#path a")
    assert zoomed and zoomed.items() < paints().items()
END
}

@test "blocks are called blocks, and each shows how many whole nodes it has free" {
    sed 's/Nodes=n\[5-8\] BlockSize/Nodes=n[5-7] BlockSize/; /^NodeName=n5 /,/^$/ s/State=IDLE/&+DRAIN/' \
        "$ROOT/tests/data/fit/blocks.txt" | lml html -q -i - -o page.html
    browse <<'END'
WORDS = "document.body.innerText + search.placeholder + lists.innerText"
with Page("page.html") as page:  # n[1-4] are full
    assert page.texts(".box b") == ["b1", "b2", "(no block)"]
    assert page.texts(".box em") == ["0 of 4 nodes free", "2 of 3 nodes free"]
    assert page.texts("#blocks li") == ["2 in 1 block", "0 in 1 block"]
    job = page.each("#listed .running", "e.id")[0]
    for link in f"#node=n-n5&job={job}", "#switch=b9", "#view=ahead":
        page.go(link)
        assert "block" in page.value(WORDS) and not re.search("(?i)switch|lea[fv]", page.value(WORDS)), link
    assert page.texts("#lanes em") == ["0", "2"]
END
}

@test "1,000 and 10,000 nodes fit one screen, with every fault in sight" {
    for size in 1000 10000; do
        generate $size 1000 >$size.txt
        lml html -i $size.txt -o $size.html
    done
    browse <<'END'
for size in 1000, 10000:
    down = re.findall(r"NodeName=(\w+)(?:.*\n){4}\s*State=DOWN", open(f"{size}.txt").read())
    for width, height in (1366, 650), (390, 720):
        with Page(f"{size}.html", "#map" if width < 1000 else "", width=width, height=height) as page:
            tiles = page.tiles()
            assert len(tiles) == size == len({(x, y) for x, y, _, _ in tiles.values()})
            assert all(0 <= x <= width - w and 0 <= y <= height - h for x, y, w, h in tiles.values())
            assert page.each("#window", "e.scrollHeight <= e.clientHeight") == [True]
            red = page.colour("--down")
            areas = [[x - 4, y - 4, w + 8, h + 8] for x, y, w, h in map(tiles.get, down)]
            seen = [page.colours(area).get(red, 0) for area in areas]
            assert len(down) > size / 200 and min(seen) > 0 and sorted(seen)[len(seen) // 10] >= 25
            page.point(*page.spot(down[0], -0.4 if size > 1000 else 0.5))  # the edge of its badge
            assert page.texts("#tip b")[0].startswith(f"{down[0]} · DOWN")
END
}

@test "among 10,000 nodes, one that is picked from the list stands out, in view, and still looks down" {
    generate 10000 100 | lml html -i - -o page.html
    browse <<'END'
with Page("page.html", width=1366, height=650) as page:
    for width, link in (1366, "#names=false"), (1366, "#names=true"), (390, "#names=false"):
        page.resize(width, 650)
        page.go(link)
        name = page.texts("#trouble tr:has(.down) a")[-5]
        page.click(f"#trouble a[href='#n-{name}']")
        x, y = page.spot(name)
        assert page.value(f"document.elementFromPoint({x}, {y}).closest('#plan') !== null"), (width, link)
        _, _, wide, high = page.tile(name)
        seen = page.colours([x - wide / 2 - 12, y - high / 2 - 12, wide + 24, high + 24])
        assert seen[page.colour("--down")] > 100 and seen[page.colour("--ink")] > 100, (width, link)
END
}

@test "a click on a switch zooms in, and the path and Back lead out" {
    generate 10000 1000 | lml html -i - -o page.html
    browse <<'END'
def nodes(first, last):
    return [f"node{i}" for i in range(first, last + 1)]

with Page("page.html") as page:
    page.click_at(*page.spot("node300"))  # too small to be meant itself
    assert list(page.tiles()) == nodes(257, 512) and page.texts("#path b") == ["spine1"]
    page.click(".box:nth-child(2) > a")
    assert page.lit() == nodes(273, 288) and page.texts("#path :is(a, b)") == [
        "cluster", "core", "spine1", "leaf17"]
    assert page.texts("#node-counts h2") == ["16 of 10,000 nodes"]
    page.value("history.back()")
    page.wait_for("path.querySelector('b').textContent === 'spine1'")
    page.click("#path a")
    assert len(page.tiles()) == 10000

    page.press("m", "End", "+", "+")
    assert page.lit() == nodes(9985, 10000)
    page.press("-")
    assert len(page.tiles()) == 10000

    page.click("#names")
    assert len(page.lit()) == 10000
    page.click("#n-node9000")
    assert page.texts("#details h2")[0] == "node9000" and page.colours(page.tile("node9000"))
with Page("page.html", "#map", width=390, height=720) as page:
    page.tap_at(*page.spot("node300"))
    page.wait_for("path.querySelector('b').textContent === 'spine1'")
END
}

@test "the keyboard moves over the map, which is one stop" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
def cursor():
    return page.each(":focus", "e.ariaLabel")[0].split(",")[0]

with Page("page.html") as page:
    page.press("m", "ArrowLeft", "ArrowRight")
    assert cursor() == "gpu-a100-02" and page.texts("#tip")[0].startswith("gpu-a100-02")
    page.press("ArrowDown")
    (x, y, _, _), (x_below, y_below, _, _) = page.tile("gpu-a100-02"), page.tile(cursor())
    assert x_below == x and y_below > y
    page.press("ArrowUp")
    assert cursor() == "gpu-a100-02"
    page.press("End", "ArrowLeft", "Enter")
    assert page.texts("#details h2") == ["node39"]
    page.press("Escape", "Tab")
    assert not page.each("#window :focus", "1") and not page.texts("#details")
END
}
