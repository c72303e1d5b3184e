#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Measure lml_slurm beside libslurm's floor; `make bench` runs this. See doc/performance.md."""
import argparse
import contextlib
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import page_cost

SUPPORT = Path(__file__).resolve().parent.parent / "support"
LML, BUILD = os.environ["LML_SLURM"], Path(os.environ["BUILD"])
SCONTROL = ["sh", "-c", "scontrol show node && scontrol -d show job"]
PLAIN = {"MINISLURM_FAST": "1", "MINISLURM_ODD": "0", "MINISLURM_CONF": "MessageTimeout=100"}
SHAPES = {  # nodes, jobs, minislurm's settings
    "1k": (1000, 1000, {}),
    "10k": (10000, 10000, {"MINISLURM_FAST": "1"}),
    "wide": (10000, 0, {**PLAIN, "MINISLURM_WIDE": "9984"}),
    "pending": (1000, 1000, {**PLAIN, "MINISLURM_PENDING": "100000"}),
    "65k": (65000, 1000, PLAIN),
}
MEMORY_TARGET = 1.3
AS_NOBODY = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
SAVED = ["", "driver /dev/null -", "tree", "tree --long", "tree --jobs", "tree --gpus",
         "tree --problems", "hops", "route", "fit -N 8 -p high --exclusive",
         "preempt -N 8 -p high", "topology", "metrics", "html", "diff"]
PLACEMENTS = [  # and the seconds that each may add
    ("fit --room -p high -n 4 --mem=1G", 0.1),
    ("fit --room -p high -N 30 --exclusive --switches=2", 0.1),
    ("fit --room -p high -N 5000 -n 160000 --mem-per-cpu=2G", 0.1),
    ("fit --room -p high -N 1500 --gres=gpu:a100:4 -c 16 --mem=100G", 0.1),
    ("preempt -p high -N 8", 0.3),
    ("preempt -p high -N 8 -n 200 --mem-per-cpu=2G", 0.3),
    ("preempt -p high -N 8 --gres=gpu:4 -c 16 --switches=2", 0.3),
]
STARTS = [  # each may add 0.2 s
    "-u user1 -n 4 --mem=1G --time=10",
    "-u user1 -n 4 --mem=1G --time=1-0",
    "-u user0 -n 640 --time=60",
    "-u user1 -N 30 --exclusive --switches=2 --time=8:00:00",
    "-u user1 -N 1500 --gres=gpu:a100:4 -c 16 --mem=100G --time=4:00:00",
    "-u user1 -N 5000 -n 160000 --mem-per-cpu=2G --time=1-0",
    "-j 800499",
]
ZONES = "[" + "|".join(f"f{i}" for i in range(16)) + "]"
PARTITIONS = ",".join(f"p{i}" for i in range(1, 301))
HARD_PLACEMENTS = [  # with the traits of their clusters, as genhard.py takes them
    (f"preempt -p high --budget 1 -N 1200 -C {ZONES}", []),
    (f"preempt -p high -N 1200 -C {ZONES}", []),
    (f"fit -p {PARTITIONS} -N 30 --exclusive", ["disjoint"]),
    (f"fit -p {PARTITIONS} -N 2", ["covering"]),
    (f"fit -p {PARTITIONS} -N 6000 --exclusive", ["covering"]),
]


def measure(work, command, cwd=None, as_user=()):
    """The output goes to a new file, so that no command pays for dropping that of the last."""
    (work / "out").unlink(missing_ok=True)
    with open(work / "out", "w") as out:
        report = subprocess.run([*as_user, work / "measure", *command], cwd=cwd or work, check=True,
                                stdin=subprocess.DEVNULL, stdout=out, stderr=subprocess.PIPE,
                                text=True)
    status, cpu, kib = report.stderr.split()[-3:]
    if status not in ("0", "1"):  # 1 is an answer, such as "does not fit now"
        raise SystemExit(f"{command} failed: {report.stderr}")
    return float(cpu), int(kib) / 1024


def side_by_side(work, commands, rounds, as_user=()):
    """The medians of each command, run in turn so that noise falls on all alike."""
    runs = [[measure(work, command, as_user=as_user) for command in commands]
            for _ in range(rounds)]
    return [[statistics.median(column) for column in zip(*own)] for own in zip(*runs)]


def family_kib(pid):
    try:
        own = re.search(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    return (int(own[1]) if own else 0) + sum(map(family_kib, children))


def together_mib(command):
    """The peak of all of a command's processes together, by sampling. Where the heap begins within
    a huge page varies from run to run, and the peak with it, so this takes the median of runs."""
    peaks = []
    for _ in range(15):
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        peak = 0
        while process.poll() is None:
            peak = max(peak, family_kib(process.pid))
            time.sleep(0.001)
        peaks.append(peak)
    return statistics.median(peaks) / 1024


def rpcs(work, command):
    def count():
        text = subprocess.check_output("sdiag", text=True).split("statistics by user")[0]
        calls = re.findall(r"(\w+) +\( *\d+\) count:(\d+)", text)
        return sum(int(n) for name, n in calls if name != "REQUEST_STATS_INFO")

    before = count()
    measure(work, command)
    return count() - before


def against(value, target, at_least=False):
    met = value >= target if at_least else value <= target
    return f"{value:.2f}x (target {target}x: {'met' if met else 'MISSED'})"


@contextlib.contextmanager
def controller(work, nodes, jobs, settings):
    folder = work / "slurm"
    subprocess.run([SUPPORT / "minislurm", "start", folder, str(nodes), str(jobs)], check=True,
                   env={**os.environ, **settings}, stdout=subprocess.DEVNULL)
    try:
        yield
    finally:
        subprocess.run([SUPPORT / "minislurm", "stop", folder], check=True)


def perl_cpu(work, folder):
    """On a copy, with the one pattern mended that Perl 5.36 refuses."""
    copy = shutil.copytree(folder, work / "perl")
    util = copy / "lib" / "LML_da_util.pm"
    util.write_bytes(re.sub(rb"%\(\\d\+\)d", rb"%0*(\\d+)d", util.read_bytes()))
    (copy / "request.xml").write_text('<lml:lgui xmlns:lml="http://eclipse.org/ptp/lml"/>\n')
    cpu, _ = measure(work, ["perl", "LML_da_driver.pl", "-rms=SLURM", "-cache=0", "request.xml",
                            "answer.xml"], cwd=copy)
    if b"<nodedisplay" not in (copy / "answer.xml").read_bytes():
        print("  (the Perl drew no nodes, so it stopped early and its time is a lower bound)")
    return cpu


def cached_poll(work, rounds):
    """PTP's poll for a user with three jobs, from a cache and from the controller."""
    if os.geteuid() != 0:
        print("  the cached poll is skipped: it needs root, to act as a second user")
        return
    program, cache = shutil.copy(LML, work), work / "cache.xml"
    for _ in range(3):
        subprocess.run([*AS_NOBODY, "sbatch", "-Q", "-H", "-D", "/", "-o", "/dev/null",
                        "--wrap=true"], cwd="/", check=True)
    subprocess.run([LML, "-o", cache], check=True)
    cache.chmod(0o644)
    polls = [[program, "driver"], [program, "driver", "--cache", cache, "--max-age", "3600"]]
    (asked, _), (cached, _) = side_by_side(work, polls, rounds, AS_NOBODY)
    print(f"  PTP's poll: {asked:.3f} s and {rpcs(work, polls[0])} RPCs; from a cache "
          f"{cached:.3f} s and {rpcs(work, polls[1])}, {cached / asked:.2f}x")


def against_release(work, rounds, release):
    for name, words in ("LML", []), ("poll", ["driver"]):
        (old, _), (new, _) = side_by_side(work, [[release, *words], [LML, *words]], rounds)
        print(f"  the {name} to that of the release: {against(new / old, 1.1)}")


def parts(work, rounds):
    """The commands that need only a part of the state."""
    def lists_of_jobs():
        text = subprocess.check_output("sdiag", text=True)
        return re.findall(r"REQUEST_JOB_INFO +\( *\d+\) count:(\d+)", text)

    job = subprocess.check_output(["squeue", "-h", "-t", "R", "-o", "%A"], text=True).split()[-1]
    commands = {words: [LML, *words.replace("ID", job).split()] for words in (
        "hops -j ID --hostfile", "route -j ID", "topology", "tree --problems")}
    commands["links -t DUMP"] = [LML, "links", "-t", SUPPORT.parents[1] / "samples/fabric.txt"]
    commands["the library"] = [BUILD / "placement", job]
    (poll, _), *costs = side_by_side(work, [[LML, "driver"], *commands.values()], rounds)
    before = lists_of_jobs()
    for (name, command), (cpu, mib) in zip(commands.items(), costs):
        print(f"  {name:22} {cpu:.3f} s {mib:4.0f} MiB, {rpcs(work, command)} RPCs; to the poll "
              f"{against(cpu / poll, 0.25)}")
    (sinfo, _), (tree, mib) = side_by_side(work, [["sinfo"], [LML, "tree"]], rounds)
    print(f"  tree {tree:.3f} s {mib:.0f} MiB; to sinfo {against(tree / sinfo, 2)}")
    print("  lists of all jobs for those:", "none" if lists_of_jobs() == before else "SOME: MISSED")


def live(work, name, perl, release):
    nodes, jobs, settings = SHAPES[name]
    floor_command = [BUILD / "floor"]
    rounds = 31 if name in ("1k", "wide") else 11
    with controller(work, nodes, jobs, settings):
        floor, ours = side_by_side(work, [floor_command, [LML]], rounds)
        scontrol = measure(work, SCONTROL)
        print(f"{name}:")
        for who, (cpu, mib) in ("floor", floor), ("lml_slurm", ours), ("scontrol", scontrol):
            print(f"  {who:10} {cpu:8.3f} s of CPU {mib:8.1f} MiB")
        print(f"  CPU to the floor:    {ours[0] / floor[0]:.2f}x")
        print(f"  memory to the floor: {ours[1] / floor[1]:.2f}x")
        together = together_mib([LML]) / together_mib(floor_command)
        print(f"  the same for both processes together: {against(together, MEMORY_TARGET)}")
        print(f"  RPCs: {rpcs(work, [LML])}")
        if release:
            against_release(work, rounds, release)
        if name == "10k":
            parts(work, rounds)
        if name in ("1k", "10k"):
            cached_poll(work, rounds)
        if perl and name == "1k":
            cpu = perl_cpu(work, perl)
            print(f"  PTP's Perl: {cpu:.1f} s of CPU, {against(cpu / ours[0], 150, True)}")


def generate(work, size):
    with open(work / f"{size}.txt", "w") as text:
        subprocess.run([SUPPORT / "gencluster.py", str(size), str(size)], stdout=text, check=True)
    subprocess.run([LML, "-i", text.name, "-o", work / f"{size}.xml"], check=True)


def placement(work):
    generate(work, 10000)
    source = ["-q", "-i", work / "10000.xml"]
    print("beyond reading 10,000 nodes and jobs:")
    for words, target in PLACEMENTS:
        commands = [[LML, "hops", "-w", "node1", *source], [LML, *words.split(), *source]]
        reading, placing = side_by_side(work, commands, 7)
        added = placing[0] - reading[0]
        print(f"  {words:58} {added:6.3f} s (target {target} s: "
              f"{'met' if added <= target else 'MISSED'})")


def starts(work):
    with open(work / "site.txt", "w") as text:
        subprocess.run([SUPPORT / "genhard.py", "10000", "planned", "accounts"], stdout=text,
                       check=True)
    subprocess.run([LML, "--limits", "-i", text.name, "-o", work / "site.xml"], check=True)
    source = ["-q", "-i", work / "site.xml"]
    print("fit -p low, beyond reading 10,000 nodes and jobs, 3,000 associations and 500 plans:")
    for words in STARTS:
        asking = [LML, "fit", *words.split(), *(["-p", "low"] if "-u" in words else []), *source]
        commands = [[LML, "hops", "-w", "node1", *source], asking, [*asking, "--json"]]
        reading, *forms = side_by_side(work, commands, 7)
        text, json = (form[0] - reading[0] for form in forms)
        print(f"  {words:68} {text:6.3f} s, JSON {json:6.3f} s (target 0.2 s: "
              f"{'met' if max(text, json) <= 0.2 else 'MISSED'})")
    commands = [[LML, "hops", "-w", "node1", *source], [LML, "tree", "--backfill", *source]]
    reading, windows = side_by_side(work, commands, 7)
    print(f"  {'tree --backfill, of all partitions':68} {windows[0] - reading[0]:6.3f} s")


def queues(work):
    print("fit --queue, beyond reading 10,000 nodes and jobs, with waiting jobs of 200 shapes:")
    added = []
    for trait in "queue", "long_queue":
        with open(work / "site.txt", "w") as text:
            subprocess.run([SUPPORT / "genhard.py", "10000", trait, "accounts"], stdout=text,
                           check=True)
        source = ["-q", "-i", work / "site.txt"]
        commands = [[LML, "hops", "-w", "node1", *source], [LML, "fit", "--queue", *source]]
        reading, judging = side_by_side(work, commands, 5)
        added.append(judging[0] - reading[0])
    print(f"  2,500 jobs: {added[0]:.2f} s (target 2 s: {'met' if added[0] <= 2 else 'MISSED'})")
    print(f"  25,000 jobs: {added[1]:.2f} s, {against(added[1] / added[0], 10)}")


def hard_placement(work):
    print("beyond reading 10,000 nodes and jobs, for hard requests:")
    for words, traits in HARD_PLACEMENTS:
        with open(work / "hard.txt", "w") as text:
            subprocess.run([SUPPORT / "genhard.py", "10000", *traits], stdout=text, check=True)
        source = ["-q", "-i", work / "hard.txt"]
        commands = [[LML, "hops", "-w", "node1", *source], [LML, *words.split(), *source]]
        reading, placing = side_by_side(work, commands, 5)
        name = words.replace(ZONES, "[f0|...|f15]").replace(PARTITIONS, "p1,...,p300")
        print(f"  {name:52} {' '.join(traits):9} {placing[0] - reading[0]:6.2f} s "
              f"{max(placing[1] - reading[1], 0):5.0f} MiB")


def saved(work):
    for size in 1000, 10000:
        generate(work, size)
    print("ten times the saved input, from 1,000 nodes and jobs (targets: 13x CPU, 11x memory):")
    for words, kind in [("", "txt")] + [(words, "xml") for words in SAVED]:
        files = [work / f"{size}.{kind}" for size in (1000, 10000)]
        commands = [[LML, *words.split(), *([f, f] if words == "diff" else ["-i", f])]
                    for f in files]
        small, large = side_by_side(work, commands, 5)
        cpu, memory = large[0] / small[0], large[1] / small[1]
        print(f"  {words or 'LML from ' + kind:22} {large[0]:6.2f} s {large[1]:6.0f} MiB  "
              f"CPU {cpu:4.1f}x  memory {memory:4.1f}x"
              f"{'  MISSED' if cpu > 13 or memory > 11 else ''}")
    snapshot = work / "10000.xml"
    commands = [["xmllint", "--sax", "--noout", snapshot], [LML, "tree", "-i", snapshot]]
    (parsing, _), (tree, _) = side_by_side(work, commands, 11)
    print(f"tree on 10,000 takes {tree:.3f} s, and xmllint --sax {parsing:.3f} s: "
          f"{against(tree / parsing, 1.5)}")


def fabric(work):
    dump, snapshot = work / "rails.txt", work / "rails.xml"
    with open(dump, "w") as text:
        subprocess.run([SUPPORT / "genfabric.py", "10000", "8"], stdout=text, check=True)
    subprocess.run([LML, "-i", dump, "-o", snapshot], check=True)
    print(f"a dump of 10,000 hosts with 8 rails, {dump.stat().st_size / 1e6:.0f} MB, and its "
          f"snapshot, {snapshot.stat().st_size / 1e6:.0f} MB (target: under 1 s for the dump):")
    for name, words in [("LML from the dump", ["-i", dump]),
                        ("topology", ["topology", "-i", dump]),
                        ("links", ["links", "-i", dump]),
                        ("links from the snapshot", ["links", "-i", snapshot]),
                        ("diff of two snapshots", ["diff", snapshot, snapshot])]:
        [(cpu, mib)] = side_by_side(work, [[LML, *words]], 5)
        print(f"  {name:24} {cpu:6.2f} s {mib:6.0f} MiB"
              f"{'  MISSED' if dump in words and cpu >= 1 else ''}")


def json_listing(work):
    jobs, nodes = work / "jobs.json", work / "nodes.txt"
    with controller(work, 10000, 10000, PLAIN):
        jobs.write_bytes(subprocess.check_output(["squeue", "--json"]))
        nodes.write_bytes(subprocess.check_output(["scontrol", "-d", "show", "node"]))
    [(cpu, mib)] = side_by_side(work, [[LML, "-i", jobs, "-i", nodes]], 5)
    print(f"10,000 jobs in {jobs.stat().st_size / 1e6:.0f} MB of JSON, and their nodes: "
          f"{cpu:.2f} s, {mib:.0f} MiB (targets: 2 s, 100 MiB: "
          f"{'met' if cpu <= 2 and mib <= 100 else 'MISSED'})")


def page(work):
    generate(work, 10000)
    with open(work / "waiting.txt", "w") as text:
        subprocess.run([SUPPORT / "gencluster.py", "1000", "101500"], stdout=text, check=True)
    with open(work / "site.txt", "w") as text:
        subprocess.run([SUPPORT / "genhard.py", "10000", "planned", "accounts", "maintenance"],
                       stdout=text, check=True)
    (work / "dense.txt").write_text(page_cost.dense_cluster(300, 384))
    print("html against the LML of the same state:")
    for name, stem, most_mib in [("10,000 nodes and jobs", "10000", 200),
                                 ("the same with limits and plans", "site", 200),
                                 ("100,000 waiting jobs", "waiting", None),
                                 ("384 jobs on each of 300 nodes", "dense", None)]:
        subprocess.run([LML, "-q", "--limits", "-i", work / f"{stem}.txt", "-o",
                        work / f"{stem}.xml"], check=True)
        for kind in "txt", "xml":
            source = ["-i", work / f"{stem}.{kind}"]
            lml, (cpu, mib) = side_by_side(work, [[LML, *source], [LML, "html", *source]], 5)
            verdict = most_mib and f" (target {most_mib}: {'met' if mib <= most_mib else 'MISSED'})"
            print(f"  {name + ', from ' + kind:40} {cpu:5.2f} s, {against(cpu / lml[0], 8)}, "
                  f"{mib:.0f} MiB{verdict or ''}, {(work / 'out').stat().st_size / 1e6:.1f} MB")
    subprocess.run([LML, "html", "-i", work / "site.xml", "-o", work / "page.html"], check=True)
    print("the page with limits and plans in Chromium, until the frame is drawn:")
    for name, seconds, target in page_cost.in_browser(work / "page.html"):
        print(f"  {name:28} {seconds:5.2f} s (target {target} s: "
              f"{'met' if seconds <= target else 'MISSED'})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--perl", help="PTP's folder org.eclipse.ptp.rm.lml.da")
    parser.add_argument("--release", help="the program of an earlier release, to compare with")
    others = {"saved": saved, "placement": placement, "starts": starts, "queue": queues,
              "hard": hard_placement, "fabric": fabric, "json": json_listing, "page": page}
    parser.add_argument("parts", nargs="*", default=[*SHAPES, *others])
    args = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory(prefix="lml-bench-") as folder:
        work = Path(folder)
        work.chmod(0o755)
        shutil.copy(BUILD / "measure", work)  # where a second user can run it
        os.environ["SLURM_CONF"] = str(work / "slurm" / "slurm.conf")
        for part in args.parts:
            if part in others:
                others[part](work)
            else:
                live(work, part, args.perl, args.release)


if __name__ == "__main__":
    main()
