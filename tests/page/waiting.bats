#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What the web page tells of the future: why a job waits, and the days ahead.

load ../support/common
load ../support/page

@test "a waiting job's row has fit's line, and its panel all of fit's answer but the place in line" {
    lml html -i "$SAMPLE" -o page.html
    for job in 4115 4125 4126 4127 4128 4129; do
        lml fit -i "$SAMPLE" -j $job >$job.txt || (($? == 1))
    done
    browse <<'END'
with Page("page.html") as page:
    assert page.texts("#j4128 .why") == ["now, by preempting other jobs"]
    assert page.texts("#j4129 .why")[0].startswith("later, planned for 2026-03-10 17:52: Partition gpu has no room")
    for job in 4115, 4125, 4126, 4127, 4128, 4129:
        page.go(f"#j{job}")
        lines = page.each(".answer > :not(.awaited)", """e.matches(".paste")
            ? `${e.firstChild.textContent}: ${e.lastChild.textContent}` : e.textContent""")
        answer = re.sub(r"(?m)^In line, .*", "", open(f"{job}.txt").read())
        assert " ".join(lines).split() == answer.split(), job

    page.value("addEventListener('copy', () => { window.copied = String(getSelection()); })")
    page.click("h3 + .paste button")
    assert page.value("copied").strip() == re.search("fewer nodes: +(.*)", open("4129.txt").read())[1]
    page.click(".awaited a")
    page.point(0, 0)
    assert page.texts("#details h2") == ["Job 4114"] and page.lit() == ["gpu-a100-09", "gpu-a100-10"]
END
}

@test "the map shows why each node is ruled out for a waiting job, and which are planned for it" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
def main_colour(name):
    counts = page.colours(page.tile(name))
    return max(counts, key=counts.get)

def planned():
    tiles = page.tiles().items()
    return [name for name, (x, y, w, h) in tiles if page.colour("--plan") in page.colours([x - 2, y + h - 4, 2, 2])]

with Page("page.html", "#j4129") as page:
    assert page.texts("#legend li")[:6] == [
        "1 taking no jobs (drained)", "8 without a GPU of type a100_80gb",
        "2 with fewer than 2 free a100_80gb GPUs", "1 left. The job needs 2.", "other nodes",
        "planned for 4129"]
    colours = [main_colour(f"gpu-a100-{i:02}") for i in range(1, 13)]
    assert [colours.index(each) for each in colours] == [0] * 8 + [8, 8, 10, 11]
    assert colours[10] == page.colour("--free") and planned() == ["gpu-a100-09", "gpu-a100-11"]
    page.click("#n-gpu-a100-09")
    assert page.facts()["For job 4129"] == [
        "Ruled out: a node with fewer than 2 free a100_80gb GPUs", "Planned for it by backfill."]

    page.go("#job=j4127&colour=user")
    assert page.lit() == planned() == [f"gpu-a100-{i:02}" for i in range(5, 11)]
END
}

@test "a job that starts now shows where" {
    {
        printf 'NodeName=%s CPUAlloc=0 CPUTot=%d State=IDLE Partitions=p\n' small 2 large 4
        echo 'PartitionName=p Nodes=small,large State=UP'
        echo 'JobId=9 JobName=a UserId=me(1) Priority=5 JobState=PENDING Partition=p NumNodes=1 NumCPUs=4'
    } | lml html -i - -o page.html
    browse <<'END'
with Page("page.html", "#j9") as page:
    assert page.texts(".verdict") == ["It starts now."] and "large" in page.texts(".answer pre")[0]
    assert page.share("large", "--free") == 1 and page.share("small", "--free") == 0
END
}

@test "a huge queue is explained from its front, and the rest gets Slurm's reason and the command" {
    generate 16 2000 >state.txt
    lml html -i state.txt -o page.html
    lml html -i state.txt | cmp - page.html
    browse <<'END'
waiting = re.findall(r"JobId=(\d+) .*\n.*\n *Priority=(\d+).*\n *JobState=PENDING", open("state.txt").read())
queue = [job for job, priority in sorted(waiting, key=lambda each: -int(each[1]))]
with Page("page.html", f"#j{queue[0]}") as page:
    answered = page.value("""Array.from(modules["js/state.js"].currentPage().cluster.jobs.values())
        .filter(job => job.facts.answer).map(job => job.facts.step)""")
    assert 100 < len(answered) < len(queue) and set(answered) == set(queue[:len(answered)])
    assert page.texts(".verdict") and "lml_slurm fit" not in page.texts(".answer")[0]
    page.go(f"#j{queue[len(answered) - 1]}")  # the search for advice ends before the verdicts do
    assert page.texts(".verdict") and "smaller job" in page.texts(".paste > span")[-1]
    page.go(f"#j{queue[-1]}")
    command = f"lml_slurm fit -j {queue[-1]}"
    assert page.texts(".pinned .why") == [f"Jobs of a higher priority go first. {command}"]
    assert page.texts(".answer code") == [command] and page.facts()["Request"].startswith("-p high")
END
}

@test "the days ahead have running jobs until their limits, plans, reservations and holes" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
with Page("page.html") as page:
    nodes = page.lit()
    page.click("[data-view=ahead]")
    assert page.lanes() == nodes and page.texts("#lanes .section") == [f"leaf{i}" for i in range(1, 7)]
    assert "often end early" in page.texts("#ends-early")[0] and not page.texts("#plan")
    assert page.texts("#ticks > *")[:4] == ["now", "18:00", "Wed 11", "06:00"]

    # It is 14:30. Job 4105 has node8 until 20:50, and 4125 is planned there from 17:30 tomorrow.
    colour, = page.each("#j4105", "e.style.getPropertyValue('--job')")
    for node, hours, paint in [("node8", 6, colour), ("node8", 6.8, "--idle"), ("node8", 26.5, "--idle"),
                               ("node8", 40, "--planned"), ("node7", 20, "--down"), ("node30", 2, "--reserved"),
                               ("node30", 3, "--idle")]:
        assert page.has_ahead(node, hours, paint), (node, hours)
    assert page.tip_ahead("node8", 3) == "job 4105 frank: 24 CPUs running until 20:50"
    assert page.tip_ahead("node8", 12).endswith(": 24 CPUs free, until Wed 11 17:30")
    assert page.tip_ahead("node8", 30) == "job 4125 frank: planned from Wed 11 17:30 until Thu 12 17:30"
    assert page.tip_ahead("node30", 1) == "reservation course: until 17:00"

    page.choose("#hours", "6")
    page.choose("#partition", "gpu")
    assert page.texts("#lanes .lane") == nodes[:12]
    assert page.has_ahead("gpu-a100-05", 5, "--idle", 0.9)  # its jobs hold 24 of 32 CPUs
    assert page.has_ahead("gpu-a100-06", 1, "--stranded", 0.9)  # it has no memory left
END
}

@test "the days ahead follow the filters, the zoom, the selection and the address" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
with Page("page.html", "#view=ahead&user=carol&colour=state") as page:
    # Her running jobs have 01 to 06; 05 to 11 are planned for her. Job 4114 on 09 is frank's.
    assert page.lanes() == [f"gpu-a100-{i:02}" for i in range(1, 12)]
    assert page.has_ahead("gpu-a100-01", 30, "--used") and not page.has_ahead("gpu-a100-09", 1, "--used", 0.1)
    page.click("#clear")
    page.click("#lanes .section:nth-child(3) a")
    assert page.lanes() == [f"node{i}" for i in range(1, 11)] and page.has_ahead("node9", 40, "--planned")

    page.click_at(*page.ahead("node9", 40))
    assert page.texts("#details h2") == ["Job 4125"] and "job=j4125" in page.value("location.hash")
    assert page.has_ahead("node8", 6, "--used") and not page.has_ahead("node1", 20, "--used")  # it waits for 4105
    page.click_at(*page.ahead("node9", 10))
    assert page.texts("#details h2") == ["node9"]
    page.click("[data-view='']")
    assert len(page.lit()) == 10 and page.texts("#details h2") == ["node9"]
    page.back()
    assert page.texts("#ends-early")
    page.find("nothing")
    assert page.texts("#no-lanes") and page.lanes() == []
END
}

@test "the days ahead work by keyboard, and on a phone in the dark" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
def cursor():
    return page.each(":focus", "e.ariaLabel")[0]

with Page("page.html", width=390, height=720, dark=True) as page:
    page.press("m", "a", *["ArrowDown"] * 8, "ArrowRight", "ArrowRight")
    assert cursor() == "gpu-a100-09, job 4129 carol: planned from 17:52 until 19:52"
    page.press("Enter")
    assert page.texts("#details h2") == ["Job 4129"]
    page.press("Escape", "End", "+")
    assert cursor().startswith("node40") and len(page.lanes()) == 10
    page.press("-", "m")
    page.settle()
    assert len(page.lanes()) == 60 and page.value("document.documentElement.scrollWidth") <= 390
    assert page.colour("--idle") < "#4" and page.has_ahead("node9", 10, "--idle")
    page.tap_at(*page.ahead("node3", 10))
    page.wait_for("details.textContent.includes('Job 4102')")
END
}

@test "a large cluster is folded into leaves, which show the drain before a maintenance" {
    { # gencluster.py's jobs end between 16 and 24 hours from now.
        generate 400 400
        echo 'ReservationName=service StartTime=2026-03-03T14:00:00 EndTime=2026-03-03T20:00:00' \
            'Nodes=node[1-400] Flags=MAINT State=INACTIVE'
    } >state.txt
    lml html -i state.txt -o page.html
    browse <<'END'
records = re.findall(r"NodeName=node(\d+) .*\n *CPUAlloc=(\d+) CPUTot=(\d+)", open("state.txt").read())
used, total = (sum(int(record[i]) for record in records[:16]) for i in (1, 2))
with Page("page.html", "#view=ahead") as page:
    assert page.lanes() == [f"leaf{i}" for i in range(25)] and page.each("#hours", "e.value") == ["48"]
    assert f" {used} running" in page.tip_ahead("leaf0", 1) and "running" not in page.tip_ahead("leaf0", 25)
    assert page.tip_ahead("leaf0", 28).endswith(f"CPUs: 0 free, {total} reserved")
    for hours, paint in (1, "--used"), (25, "--idle"), (28, "--reserved"), (34, "--idle"):
        assert page.has_ahead("leaf0", hours, paint, 0.65), hours
    page.click_at(*page.ahead("leaf3", 10))
    assert page.lanes() == [f"node{i}" for i in range(49, 65)]
    page.go("#view=ahead&names=true&node=n-node390")
    assert len(page.lanes()) == 400 and "node390" in page.texts("#lanes .lane")
    assert page.value("document.elementFromPoint(%f, %f).closest('#chart') !== null" % (*page.ahead("node390", 9),))
END
}
