#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The web page's jobs: the table, the search, the filters and links.

load ../support/common
load ../support/page

@test "a waiting job shows its request, its reason in words, and its times" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
with Page("page.html", "#j4127") as page:
    facts = page.facts()
    assert facts["Reason"] == "It is next in line, and waits for room. (Resources)"
    assert page.texts(".paste code")[0] == ("-p gpu -N 6 --ntasks-per-node=32 --gres=gpu:4 --mem-per-cpu=4G "
                                            "--switches=1@00:05:00 -A ml --qos=normal --time=1-00:00:00")
    assert [facts[key] for key in ("Submitted", "Has waited", "Expected start")] == [
        "2026-03-10 14:26:00", "4 min", "2026-03-11 10:15:00"]
    assert page.texts("#j4127 :is(.start, .waited)") == ["≈03-11 10:15", "4 min"]
    page.click("#j4126 a")
    assert page.facts()["Expected start"] == "Slurm has given no estimate"
    assert "4102" in page.facts()["Depends on"]
    page.click("#j4115 a")
    assert page.facts()["Waiting tasks"] == "14" and page.facts()["Size of each"] == "1 node, 8 CPUs"
    assert page.texts("#job-counts small")[1] == f"{14 * 8 + 480 + 4 + 192 + 192 + 16} CPUs, 28 GPUs"
END
}

@test "a search for a partition finds all its nodes, and jobs that wait in several" {
    edit_job 4125 's/Partition=batch/Partition=batch,gpu/' <"$SAMPLE" | lml html -i - -o page.html
    browse <<'END'
with Page("page.html") as page:
    expected = ("4103 4107 4108 4110+1 4114 4122 4125 4127 4129".split(),
                [f"gpu-a100-{i:02}" for i in range(1, 13)])
    assert page.find("gpu") == expected and page.texts("#found") == ["9 jobs, 12 nodes"]
    assert page.find("urgent") == (["4113", "4128"], [f"node{i}" for i in range(1, 41)])
    page.click("#clear")
    page.choose("#partition", "gpu")
    assert (page.jobs(), page.lit()) == expected
END
}

@test "the search finds arrays, states, reasons, switches, host lists and several words" {
    sed '/^NodeName=himem/,/^$/ s/Features=/&himem,/' "$SAMPLE" | lml html -i - -o page.html # and a partition
    browse <<'END'
batch = " ".join(f"node{i}" for i in range(1, 41))  # jobs that all wait show their partitions
tasks = " ".join(f"4115_{task}" for task in range(1, 7))
with Page("page.html") as page:
    for text, jobs, nodes in [
        ("Grace", "4113 4128", "node25 node26"),
        ("node1", "4102", "node1"),
        ("himem8", "", "himem8"),
        ("nothing", "", ""),
        ("4115", tasks + " 4115_[7-20%6]", "node14 node15 node34"),
        ("4115_9", "4115_[7-20%6]", batch),
        ("4115_[6-8]", "4115_6 4115_[7-20%6]", "node34"),
        ("4115_21", "", ""),
        ("4110", "4110+0 4110+1", "gpu-a100-07 node11 node12"),
        ("down", "", "node7"),
        ("drain", "4104", "gpu-a100-12 node16 node24"),
        ("idle himem", "", "himem7"),
        ("DIMM", "", "node16"),
        ("GPU 2 fell off", "", "gpu-a100-12"),
        ("dependency", "4126", batch),
        ("leaf2", "4101 4106 4112 4124", " ".join(f"himem{i}" for i in range(1, 9))),
        ("node[7-9],himem3", "4105 4106 4124", "himem3 node7 node8 node9"),
        ("gpu-a100-[07-08]", "4110+1", "gpu-a100-07 gpu-a100-08"),
        ("a100_80gb idle", "", "gpu-a100-11"),
        ("alice pending", "4126", batch),
        ("pd a100_80gb", "4129", " ".join(f"gpu-a100-{i:02}" for i in range(9, 13))),
        ("down drained", "", "gpu-a100-12 node7 node16"),
        ("idle leaf6", "", "node36 node37"),
        ("frank leaf6", "4105", "node33 node38"),
        ("carol gpu running", "4103 4108 4122", " ".join(f"gpu-a100-0{i}" for i in range(1, 7))),
        ("node8 node9", "4105", "node8 node9"),
        ("alice down", "", ""),
        ("alice R", "4102 4110+0 4110+1", "gpu-a100-07 node1 node2 node3 node4 node5 node6 node11 node12"),
        ("idle mixed leaf2", "4106 4124", "himem3 himem6 himem7"),
        ("batch himem leaf2 idle", "", "himem7"),
        ("pending idle", "4115_[7-20%6] 4125 4126 4127 4128 4129",
         "gpu-a100-08 gpu-a100-11 node9 node10 node28 node36 node37"),
        ("wing", "4105", "node8 node13 node27 node33 node38"),
    ]:
        found = page.find(text)
        assert found == (jobs.split(), nodes.split()), (text, found)
    page.press("Enter")
    assert page.texts("#details h2") == ["Job 4105"]
    page.press("Escape", "/", *"bob")  # "/" selects the old text, which the letters replace
    page.wait_for_search()
    assert set(page.texts("#listed .user")) == {"bob"}
    assert len(page.find("spine")[1]) == 60 and len(page.find("")[0]) == 29
    assert page.find("n[1-999999999]") == ([], []) and "too many" in page.texts("#found")[0]
END
}

@test "a search finds the hosts of a leaf that the map does not show them under" {
    lml html -q -i "$ROOT/tests/data/count/two-leaves.txt" --group-by name -o page.html
    grep ^SwitchName "$ROOT/tests/data/count/two-leaves.txt" >switches.txt
    browse <<'END'
leaves = re.findall(r"SwitchName=(\S+).* Nodes=n\[(\d+)-(\d+)\]", open("switches.txt").read())
with Page("page.html") as page:
    assert len(leaves) > 1
    for leaf, first, last in leaves:
        assert page.find(leaf)[1] == [f"n{i}" for i in range(int(first), int(last) + 1)]
END
}

@test "the filters narrow one another, and the counts and totals follow them" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
with Page("page.html") as page:
    assert page.options("#partition") == [
        "All partitions", "batch (15 jobs)", "gpu (8 jobs)", "himem (4 jobs)", "urgent (2 jobs)"]
    page.choose("#user", "carol")
    assert page.jobs() == ["4103", "4108", "4122", "4127", "4129"]
    assert page.options("#partition") == ["All partitions", "gpu (5 jobs)"]
    assert page.options("#state optgroup:first-of-type") == ["PENDING (2 jobs)", "RUNNING (3 jobs)"]
    assert page.texts("#job-counts li") == ["3 running 140 CPUs, 18 GPUs", "2 pending 208 CPUs, 28 GPUs"]
    assert page.texts("#node-counts h2, #cpus p, #found") == [
        "172 of 192 used", "6 of 60 nodes", "5 jobs, 6 nodes"]
    page.choose("#state", "PENDING")
    assert page.jobs() == ["4127", "4129"] and page.texts("#found") == ["2 jobs, waiting among 12 nodes"]
    assert page.texts("#gpus :is(h2, li.free)") == ["GPUs of 12 nodes", "11 free"]
    page.click("#clear")
    page.choose("#partition", "gpu")
    page.choose("#state", "idle")
    assert page.lit() == ["gpu-a100-08", "gpu-a100-11"] and page.texts("#gpus li") == ["8 free"]
    assert page.texts("#no-jobs") == ["No job matches."] and page.texts("#sections b") == ["0", "0"]
    page.click("#clear")
    page.click(".box:nth-child(4) > a")
    assert page.texts("#job-counts li") == ["8 running 416 CPUs in all"]
    assert page.find("node7") == ([], []) and page.texts("#found") == ["0 jobs, 0 nodes in leaf4"]
    page.click("#clear")
    assert len(page.lit()) == 60
END
}

@test "a search for a waiting job can be narrowed to a switch, or to the idle nodes" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
with Page("page.html") as page:
    page.find("4129")
    page.click("#node-counts .idle a")
    assert (page.jobs(), page.lit()) == (["4129"], ["gpu-a100-08", "gpu-a100-11"])
    page.back()
    page.click(".box > a")
    assert page.jobs() == ["4129"] and page.texts("#found") == ["1 job, waiting among 12 nodes in leaf1"]
    assert page.texts("#job-counts li b") == ["0", "1"]
END
}

@test "sorting is a step for Back, goes by the first host, and keeps the selected row in view" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
with Page("page.html", "#partition=himem", height=650) as page:
    page.click("th.where button")
    by_hosts = page.texts("#listed .where")
    assert by_hosts == ["himem[1-2]", "himem3", "himem[3,6]", "himem[4-5]"]
    page.click("th.user button")
    assert page.texts("#listed .where") != by_hosts
    page.back()
    assert page.texts("#listed .where") == by_hosts

    page.go("")
    page.find("4126")
    page.press("Enter")
    page.find("")
    assert len(page.jobs()) == 29 and page.in_sight("#j4126.pinned a")
    for column in "cpus", "cpus", "name":
        page.click(f"th.{column} button")
        assert page.in_sight("#j4126.pinned a"), column
END
}

@test "a short link finds a task or a component, and leaves the top of the page in view" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
for first in "#j4103", "#n-node8":
    with Page("page.html", first, width=1366, height=700) as page:
        assert page.value("scrollY") == 0 and page.texts("#details h2")[0][-4:] == first[-4:]
with Page("page.html", "#j4110+1", width=1366, height=700) as page:
    assert page.texts("#details h2") == ["Job 4110+1"]
    for link, title in [("#j4115_1", "Job 4115_1"), ("#j4115_9", "Job 4115_[7-20%6]"), ("#n-node8", "node8"),
                        ("#job=j4110+1", "Job 4110+1"), ("#j4103", "Job 4103")]:
        page.go(link)
        assert page.texts("#details h2") == [title] and page.facts() and page.value("scrollY") == 0, link
    page.go("#j4115_21")
    assert "ended" in page.texts("#details p")[0]
END
}

@test "the lists have all columns on a phone, and a low window has rows beside an open panel" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
with Page("page.html", "#trouble", width=360, height=700) as page:
    edges = page.each("#lists td:not(:empty)", "e.getBoundingClientRect().right")
    assert len(edges) > 30 and 0 < min(edges) and max(edges) <= 360
    assert all(page.each("#lists .sheet", "e.scrollWidth <= e.clientWidth"))
with Page("page.html", "#j4103", width=1100, height=520) as page:
    assert sum(page.in_sight(f"#j{job} a") for job in range(4101, 4107)) >= 2
    assert page.in_sight("#j4103 a") and page.in_sight("#details h2")
END
}

@test "the table sorts by value, and no time limit is the longest" {
    edit_job 4104 's/TimeLimit=\S+/TimeLimit=UNLIMITED/' <"$SAMPLE" | lml html -i - -o page.html
    browse <<'END'
def hours(text):
    return float("inf") if text == "none" else float(text.replace(":", "."))

with Page("page.html") as page:
    for column, key in ("cpus", int), ("user", str), ("limit", hours):
        for order in "ascending", "descending":
            page.click(f"th.{column} button")
            cells = page.texts(f"#listed .{column}")
            assert len(cells) == 29 and cells == sorted(cells, key=key, reverse=order == "descending")
            assert page.each("[aria-sort]", "e.ariaSort") == [order]
    assert page.jobs()[0] == "4104"
END
}

@test "every column is in sight, on a laptop and on a phone" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
for width in 1280, 1366, 1920, 800, 360:
    with Page("page.html", "#jobs", width=width, height=700) as page:
        columns = page.each("#headings th", "e.className")
        assert len(columns) == 12 and all(page.in_sight(f"#j4103 .{name}") for name in columns)
        assert all(page.each("#rows, #headings th, #j4103 td", "e.scrollWidth <= e.clientWidth"))
        assert page.value("document.documentElement.scrollWidth") <= width
END
}

@test "the job table is two keys away, and the arrows walk through all of it" {
    generate 1000 1000 | lml html -i - -o page.html
    browse <<'END'
for keys in ["Tab", "Enter"], ["j"]:
    with Page("page.html", "#sort=Job") as page:
        page.press(*keys)
        assert page.texts("#listed :focus") == ["1000"]
        page.press(*["ArrowDown"] * 51, "Enter")
        assert page.texts("#details h2") == ["Job 1051"] and page.texts("#range") == ["51–100 of 1,000"]
        page.press("End")
        page.settle()
        assert page.texts("#listed :focus") == ["1999"] and page.in_sight("#j1999")
        page.press("Tab")
        assert not page.texts("#listed :focus")
        page.click("#earlier")
        assert page.jobs() == [str(number) for number in range(1900, 1950)]
END
}

@test "a link to a job far down brings it into sight" {
    generate 1000 1000 | lml html -i - -o page.html
    browse <<'END'
for width, height in (1400, 900), (1366, 650), (390, 720):
    for link, job in ("#j1948", "1948"), ("#job=j1649&sort=Job", "1649"):
        with Page("page.html", link, width=width, height=height) as page:
            assert page.texts("#details h2") == [f"Job {job}"] and page.in_sight(f"#j{job} a")
            page.value("location.hash = 'j1333'")
            page.wait_for("details.textContent.includes('Job 1333')")
            page.settle()
            assert page.in_sight("#j1333 a")
END
}

@test "a link finds a job that the page without a script leaves out" {
    generate 16 10001 | lml html -i - -o page.html
    browse <<'END'
with Page("page.html", "#j11000") as page:
    assert page.texts("#range") == ["10,001–10,001 of 10,001"] and page.in_sight("#j11000")
END
}

@test "a link to a job that has ended, or to a node or a switch that is gone, says so" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
for link, title, word in [("#j4000", "Job 4000", "ended"), ("#job=j4000&sort=Job", "Job 4000", "ended"),
                          ("#n-old_5F1", "old_1", "no such node"), ("#switch=s9", "s9", "no such switch")]:
    with Page("page.html", link) as page:
        assert page.texts("#details h2") == [title] and word in page.texts("#details p")[0]
        assert page.in_sight("#details p") and len(page.jobs()) == 29
        page.click("#close")
        assert not page.texts("#details")
END
}

@test "Back returns to what was selected before" {
    lml html -i "$SAMPLE" -o page.html
    browse <<'END'
with Page("page.html") as page:
    page.click("#j4105 a")
    page.click("#n-node7")
    for job in "4101", "4102":
        page.find(job, by_letter=True)
        page.press("Enter")
        assert page.texts("#details h2") == [f"Job {job}"]
    for steps, title, search in (-2, "Job 4101", "4101"), (-2, "node7", ""), (-1, "Job 4105", ""), (1, "node7", ""):
        page.value(f"new Promise(done => {{ onhashchange = () => setTimeout(done); history.go({steps}); }})")
        assert page.texts("#details h2") == [title] and page.each("#search", "e.value") == [search]
        assert len(page.jobs()) == (1 if search else 29)
END
}

@test "the links of release 1.0.0 keep working" {
    lml html -i "$SAMPLE" -o page.html
    generate 3000 10 | lml html -i - -o large.html
    browse <<'END'
with Page("page.html", "#job=j4105&node=n-node38&find=frank&sort=Limit+%28h%29&descending=true") as page:
    assert page.texts("#details h2") == ["node38", "Job 4105"] and page.each("#search", "e.value") == ["frank"]
    assert page.each("[aria-sort]", "[e.textContent, e.ariaSort]") == [["Limit (h)", "descending"]]
    assert page.texts("#headings th")[:4] == ["Job", "Name", "User", "State"]
    assert {"Nodes", "CPUs", "GPUs", "Partition", "Start", "Hosts or reason"} < set(page.texts("th"))
with Page("page.html", "#n-node8") as page:
    assert page.texts("#details h2") == ["node8"]
for link, shown in ("#map", "#path"), ("#jobs", "#j4101"), ("#trouble", "#trouble h2"):
    with Page("page.html", link, width=390, height=600) as page:
        assert page.in_sight(shown) and not page.in_sight("h1") and not page.texts("#details")
for names, count in ("true", 3000), ("false", 0):
    with Page("large.html", f"#names={names}") as page:
        assert len(page.lit()) == count
END
}
