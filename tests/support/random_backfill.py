#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""random_backfill.py PROGRAM SEED...: hold "tree --backfill" to "fit", on a made-up cluster for
each seed. A job of each size in a window must start now, and no larger or longer one may.

Writes site.txt, and prints how many windows were tried.
"""
import json
import os
import random
import subprocess
import sys

NOON = 1773144000
CPUS = 8


def at(minutes):
    return f"2026-03-10T{12 + minutes // 60:02}:{minutes % 60:02}:00"


def some_hosts(rng, count):
    numbers = sorted(rng.sample(range(count), rng.randint(1, 3)))
    return ",".join(f"n{number}" for number in numbers), len(numbers)


def node_and_job(rng, number):
    gpus = rng.choice([0, 0, 2, 4])
    cpus = rng.choice([0, 0, 0, 2, 5, CPUS])
    mib = rng.choice([1000, 6000]) if cpus else 0
    used = rng.randint(0, gpus) if cpus else 0
    state = "IDLE" if not cpus else "MIXED" if cpus < CPUS else "ALLOCATED"
    yield (f"NodeName=n{number} CPUAlloc={cpus} CPUTot={CPUS} RealMemory=8000 AllocMem={mib} "
           f"State={state}{rng.choice([''] * 9 + ['+DRAIN'])} "
           + (f"Gres=gpu:{gpus} GresUsed=gpu:{used}" if gpus else ""))
    if cpus:
        yield (f"JobId={100 + number} UserId=ann(1) JobState=RUNNING TimeLimit=20:00:00 "
               f"RunTime=12:00:00 StartTime=2026-03-10T00:00:00 Partition=p NodeList=n{number} "
               f"NumNodes=1 NumCPUs={cpus} Nodes=n{number} CPU_IDs=0-{cpus - 1} Mem={mib} "
               + (f"GRES=gpu:{used}(IDX:0-{used - 1})" if used else "GRES="))


def waiting_job(rng, number, count):
    hosts, size = some_hosts(rng, count)
    kind = rng.choice(["planned"] * 6 + ["array", "new"])
    array = f"ArrayJobId={number} ArrayTaskId=1-9 " if kind == "array" else ""
    plan = (f"Reason=Resources SchedNodeList={hosts} StartTime={at(rng.randint(1, 600))}"
            if kind != "new" else "Reason=None")
    return (f"JobId={number} {array}UserId=ann(1) JobState=PENDING {plan} Priority=5000 "
            f"TimeLimit=01:00:00 SubmitTime={at(-60)} Partition=p NumNodes={size}-{size} "
            f"NumCPUs={size} NumTasks={size}")


def reservation(rng, number, count):
    flag = rng.choice(["MAINT", "TIME_FLOAT", "DAILY"])
    start = rng.randint(-300, 500)
    return (f"ReservationName=r{number} StartTime={at(start)} EndTime={at(start + 90)} "
            f"Nodes={some_hosts(rng, count)[0]} Flags={flag} Users=root")


def topology(rng, count):
    groups = [f"Nodes=n[{first}-{first + 3}]" for first in range(0, count, 4)]
    leaves = [f"SwitchName=s{i} Level=0 {nodes}" for i, nodes in enumerate(groups)]
    return rng.choice([
        [], leaves, leaves + [f"SwitchName=top Level=1 Switches=s[0-{len(groups) - 1}]"],
        [f"BlockName=b{i} BlockIndex={i} {nodes} BlockSize=4" for i, nodes in enumerate(groups)]])


def site(rng):
    count = rng.choice([4, 8, 12])
    terms = rng.choice([""] * 4 + ["MaxNodes=3", "MinNodes=2", "MaxCPUsPerNode=4",
                                   "OverSubscribe=EXCLUSIVE", "OverSubscribe=FORCE:2"])
    lines = [f"Configuration data as of {at(0)}", f"DefMemPerCPU = {rng.choice([100, 900])}",
             "PriorityType = priority/basic", "SchedulerType = sched/backfill",
             "SelectTypeParameters = CR_CORE_MEMORY", "SLURM_VERSION = 24.11.5", "",
             f"PartitionName=p Nodes=n[0-{count - 1}] PriorityTier=2 State=UP {terms} "
             f"MaxTime={rng.choice(['UNLIMITED', '06:00:00'])}",
             f"PartitionName=q Nodes=n[0-3] PriorityTier={rng.randint(1, 3)} State=UP"]
    for number in range(count):
        lines += node_and_job(rng, number)
    lines += [waiting_job(rng, 200 + i, count) for i in range(rng.randint(0, 3))]
    lines += ([reservation(rng, i, count) for i in range(rng.randint(0, 2))]
              or ["No reservations in the system"])
    return count, "\n".join(lines + topology(rng, count)) + "\n"


def ask(*words):
    done = subprocess.run([sys.argv[1], *words, "-q", "--json", "-i", "site.txt"], text=True,
                          stdout=subprocess.PIPE)
    assert done.returncode in (0, 1), words
    return json.loads(done.stdout)


def check_window(partition, window, minutes, count):
    """window is just what fit allows a job of so many minutes."""
    def starts(options):
        verdict = ask("fit", "-p", partition["partition"], f"--time={minutes}", *options.split())
        assert verdict["starts"] != "unknown" or partition["may_have_more"], (options, minutes)
        return verdict["starts"] == "now"

    def most_nodes(form):
        return next((n for n in range(count, 0, -1) if starts(form.format(n))), 0)

    def is_most(form, amount):
        return starts(form.format(amount)) and not starts(form.format(amount + 1))

    said = (partition["partition"], minutes, window)
    assert most_nodes("-N {0}") == window["nodes"], said
    if window["nodes"] == 0:
        return
    assert most_nodes("-N {0} --exclusive") == window["whole_nodes"], said
    assert is_most(f"-N {window['nodes']} -n {{}}", window["cpus"]), said
    gpu_nodes = most_nodes("-N {0} -G {0}")
    if gpu_nodes or window["gpus"]:
        assert gpu_nodes and is_most(f"-N {gpu_nodes} -G {{}}", window["gpus"]), said
    if window["switch"]:
        first = 4 * int(window["switch"][1:])
        others = ",".join(f"n{n}" for n in range(count) if not first <= n < first + 4)
        assert is_most("-N {}" + (f" -x {others}" if others else ""),
                       window["most_on_one_leaf"]), said


def check(seed):
    count, text = site(random.Random(seed))
    with open("site.txt", "w") as file:
        file.write(text)
    tried = 0
    for partition in ask("tree", "--backfill")["partitions"]:
        shortest = 1
        for window in partition["windows"]:
            longest = (window["seconds"] or 300 * 86400) // 60
            assert window["starts"] == "now"
            for minutes in {shortest, longest}:
                check_window(partition, window, minutes, count)
            shortest = window["seconds"] and longest + 1
            tried += 1
        if shortest:
            check_window(partition, {"nodes": 0}, shortest, count)
    return tried


def main():
    os.environ["SOURCE_DATE_EPOCH"] = str(NOON)
    tried = 0
    for seed in sys.argv[2:]:
        print(f"seed {seed}", file=sys.stderr)
        tried += check(int(seed))
    print(tried)


if __name__ == "__main__":
    main()
