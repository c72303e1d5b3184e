#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""gencluster.py NODES JOBS [SEED]: print a made-up cluster as scontrol would.

Leaves have 16 nodes and spines 16 leaves. About three quarters of the jobs run, in partition
"low", which "high" can preempt; the rest wait. Every fourth leaf has nodes with GPUs, one for every
16 CPUs.
"""
import random
import sys

WHEN = "2026-03-02T"


def hosts(indices):
    return ",".join(f"node{i + 1}" for i in indices)


def has_gpus(index):
    return index // 16 % 4 == 3


def gpus_held(index, first_cpu, cpus):
    first, last = -(-first_cpu // 16), (first_cpu + cpus - 1) // 16
    if not has_gpus(index) or last < first:
        return ""
    return f"gpu:a100:{last - first + 1}(IDX:{first}-{last})"


def job_record(rng, number, shares, waiting_for):
    running = bool(shares)
    user = rng.randrange(40)
    lines = [
        f"JobId={number} JobName=run{number % 97}",
        f"UserId=user{user}({1000 + user}) GroupId=users(100) MCS_label=N/A",
        f"Priority={rng.randrange(9999)} Nice=0 Account=project{user % 7} QOS=normal",
        f"JobState={'RUNNING Reason=None' if running else 'PENDING Reason=Priority'}",
        f"RunTime={'0%d:00:00' % (number % 9) if running else '00:00:00'} TimeLimit=1-00:00:00",
        f"SubmitTime={WHEN}01:00:00",
        f"StartTime={WHEN + '%02d:00:00' % (12 - number % 9) if running else 'Unknown'}",
        f"Partition={'low' if running else 'high'}",
        f"NodeList={hosts(i for i, _, _ in shares)}",
        f"NumNodes={len(shares) or waiting_for} "
        f"NumCPUs={sum(count for _, _, count in shares) or waiting_for}",
        *(f"  Nodes=node{i + 1} CPU_IDs={first}-{first + count - 1} Mem={1000 * count} "
          f"GRES={gpus_held(i, first, count)}" for i, first, count in shares),
        "WorkDir=/home",
        "Power=",
    ]
    return "\n   ".join(lines) + "\n"


def main(nodes, jobs, seed=1):
    rng = random.Random(seed)
    sizes = [64 if has_gpus(i) else 32 for i in range(nodes)]
    print(f"Configuration data as of {WHEN}12:00:00\nDefMemPerCPU = 1000\n"
          "SelectTypeParameters = CR_CORE_MEMORY\n")
    broken = {i: rng.choice(["DOWN", "IDLE+DRAIN"]) for i in range(nodes) if rng.random() < 0.02}
    used = [0] * nodes
    for number in range(1000, 1000 + jobs):
        width = rng.choice([1] * 12 + [2, 2, 4, 8])
        count, start, shares = rng.choice([8, 16, 16, 32]), rng.randrange(nodes), []
        for i in range(start, min(nodes, start + 2 * width)):
            if len(shares) < width and i not in broken and used[i] + count <= sizes[i]:
                shares.append((i, used[i], count))
                used[i] += count
        print(job_record(rng, number, shares, width))
    for i, size in enumerate(sizes):
        busy = "ALLOCATED" if used[i] == size else "MIXED" if used[i] else "IDLE"
        reason = f"   Reason=bad memory [root@{WHEN}00:00:00]\n" if i in broken else ""
        print(f"NodeName=node{i + 1} CoresPerSocket={size // 2}\n"
              f"   CPUAlloc={used[i]} CPUTot={size} CPULoad={used[i]}.00\n"
              f"   Gres={'gpu:a100:4' if has_gpus(i) else '(null)'}\n"
              f"   RealMemory=128000 Sockets=2\n   State={broken.get(i, busy)} ThreadsPerCore=1\n"
              f"   Partitions=low,high\n{reason}")
    for tier, name in enumerate(["low", "high"], 1):
        print(f"PartitionName={name}\n   Nodes=node[1-{nodes}]\n"
              f"   PriorityTier={tier} PreemptMode=REQUEUE State=UP\n")
    leaves = (nodes + 15) // 16
    for leaf in range(leaves):
        print(f"SwitchName=leaf{leaf} Nodes=node[{leaf * 16 + 1}-{min(nodes, leaf * 16 + 16)}]")
    for first in range(0, leaves, 16):
        print(f"SwitchName=spine{first // 16} Switches=leaf[{first}-{min(leaves, first + 16) - 1}]")
    print(f"SwitchName=core Switches=spine[0-{(leaves - 1) // 16}]")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
