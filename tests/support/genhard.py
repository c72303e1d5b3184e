#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""genhard.py NODES [TRAIT...]: print a cluster of gencluster.py, made hard for fit and preempt.

It has as many jobs as nodes. Each node has the features of its zone, f0 to f15, and of its rack of
25 nodes, r0 and so on. The zones differ in size: f0 has an eighth of the nodes. The traits:

  disjoint      partitions p1 to p300, which share the nodes out; they can preempt "low"
  covering      the same partitions, each with all nodes
  maintenance   a reservation of all nodes, which starts in 8 hours
  reservations  a reservation for every 4 nodes, each ending at another time
  rails         every node on two leaves
  het           the waiting job 900000, with 24 components that cannot all have nodes
  wide          in place of the running jobs, 4 that each have a part of every node
  crowded       in place of the running jobs, 256 on each of 4 nodes, and no other node in service
  accounts      300 accounts and 2,700 users, with limits; project0 has used up its CPUs
  planned       running jobs end all through the day, and backfill has planned 500 jobs of "low"
  queue         as "planned", with a quarter as many waiting jobs as nodes, in 200 shapes
  long_queue    the same with ten times the jobs
"""
import contextlib
import datetime
import io
import random
import re
import sys

import gencluster
from gencluster import WHEN

PARTITIONS = 300


def with_features(text, nodes):
    def add(match):
        index = int(match[1]) - 1
        zone = 0 if index < nodes // 8 else 1 + index % 15
        return f"{match[0]}   AvailableFeatures=f{zone},r{index // 25}\n"

    return re.sub(r"^NodeName=node(\d+) .*\n", add, text, flags=re.M)


def without(key, text):
    """Without the records that start with this key."""
    return re.sub(rf"^{key}=.*\n(?: .*\n)*", "", text, flags=re.M)


def partition(number, first, last):
    return f"PartitionName=p{number}\n   Nodes=node[{first}-{last}]\n   PriorityTier=2 State=UP\n\n"


def reservation(name, first, last, start, end):
    return (f"ReservationName={name} StartTime={WHEN}{start} EndTime={WHEN}{end}\n"
            f"   Nodes=node[{first}-{last}]\n\n")


def disjoint(text, nodes):
    return text + "".join(partition(i + 1, i * nodes // PARTITIONS + 1,
                                    (i + 1) * nodes // PARTITIONS) for i in range(PARTITIONS))


def covering(text, nodes):
    return text + "".join(partition(i + 1, 1, nodes) for i in range(PARTITIONS))


def maintenance(text, nodes):
    return text + reservation("maintenance", 1, nodes, "20:00:00", "23:00:00")


def reservations(text, nodes):
    return text + "".join(reservation(f"r{i}", i + 1, min(i + 4, nodes), "11:00:00",
                                      f"{13 + i // 3600}:{i // 60 % 60:02}:{i % 60:02}")
                          for i in range(0, nodes, 4))


def rails(text, nodes):
    second = re.findall(r"^SwitchName=leaf(\d+ .*\n)", text, flags=re.M)
    return (text + "".join(f"SwitchName=rail{line}" for line in second)
            + f"SwitchName=rails Switches=rail[0-{len(second) - 1}]\n")


def het(text, nodes):
    """The first two components could each have zone f0, but not both."""
    wishes = [(nodes // 14, "f0")] * 2 + [(1, "(null)")] * 22
    return text + "".join(
        f"JobId={900000 + i} HetJobId=900000 HetJobOffset={i} JobName=coupled\n"
        "   JobState=PENDING Reason=Resources\n   Partition=high\n"
        f"   NumNodes={count}-{count} NumCPUs={32 * count} NumTasks={count} CPUs/Task=32\n"
        f"   Features={features}\n\n" for i, (count, features) in enumerate(wishes))


def with_jobs(text, shares_of_each):
    rng = random.Random(1)
    jobs = (gencluster.job_record(rng, number, shares, 0) + "\n"
            for number, shares in enumerate(shares_of_each, 1000))
    return re.sub(r"CPUAlloc=\d+ ", "", without("JobId", text)) + "".join(jobs)


def wide(text, nodes):
    return with_jobs(text, ([(i, first, 8) for i in range(nodes)] for first in range(0, 32, 8)))


def crowded(text, _):
    text = re.sub(r"CPUTot=\d+", "CPUTot=256", re.sub(r"CoresPerSocket=\d+", "", text))
    text = re.sub(r"State=\S+ Threads", "State=DOWN Threads", text)
    text = text.replace("State=DOWN", "State=ALLOCATED", 4).replace("=128000", "=256000")
    return with_jobs(text, ([(i, cpu, 1)] for i in range(4) for cpu in range(256)))


def association(account, user, parent, cpus):
    return (f"ClusterName=made Account={account} UserName={user} Partition= Priority=0 ID=1\n"
            "    SharesRaw/Norm/Level/Factor=1/0.10/9/0.50\n"
            f"    ParentAccount={parent} Lft=1 DefAssoc={'Yes' if user else 'No'}\n"
            f"    GrpJobs=N(0) GrpJobsAccrue=N(0)\n    GrpTRES=cpu={cpus}\n"
            "    MaxJobs= MaxJobsAccrue= MaxSubmitJobs= MaxWallPJ=\n    MinPrioThresh=\n")


def accounts(text, _):
    used = [0] * 300
    running = r"(?s)Account=project(\d+) \S+\s+JobState=RUN.*?CPUs=(\d+)"
    for project, cpus in re.findall(running, text):
        used[int(project)] += int(cpus)
    records = [association("root", "", "", f"N({sum(used)})")]
    for i, cpus in enumerate(used):
        records.append(association(f"project{i}", "", "root(1)",
                                   f"{cpus + (400000 if i else 0)}({cpus})"))
    for user in range(2700):
        project = user % 7 if user < 40 else user % 300
        records.append(association(f"project{project}", f"user{user}({1000 + user})", "", "N(0)"))
    settings = ("AccountingStorageEnforce = associations,limits,qos\n"
                "PriorityType = priority/multifactor\nPriorityWeightFairShare = 10000\n"
                "PriorityWeightJobSize = 1000\nSchedulerParameters = bf_max_job_test=5000\n")
    return (text.replace("DefMemPerCPU", settings + "DefMemPerCPU", 1)
            + "Current Association Manager state\n\nAssociation Records\n\n" + "".join(records)
            + "\nQOS Records\n\nQOS=normal(1)\n    UsageRaw=0\n    GrpTRES=cpu=N(0)\n"
            "    MaxWallPJ=2880\n    MinPrioThresh=\n    MinTRESPJ=\n"
            "    PreemptMode=OFF\n    Priority=0\n"
            "    Account Limits\n      project0\n        MaxJobsPA=N(0) MaxTRESPA=cpu=N(0)\n"
            "    User Limits\n      1000\n        MaxJobsPU=N(0) MaxTRESPU=cpu=N(0)\n")


def planned(text, nodes, lengths=range(30, 1440)):
    """Each job gets the whole nodes that are free first, as from backfill."""
    rng = random.Random(1)
    now = datetime.datetime.fromisoformat(WHEN + "12:00:00")
    broken = re.findall(r"NodeName=node(\d+) .*\n(?: .*\n)*? +State=(?:DOWN|IDLE.DRAIN)", text)
    free_in = dict.fromkeys(set(range(nodes)) - {int(number) - 1 for number in broken}, 0)

    def stamp(minutes):
        return (now + datetime.timedelta(minutes=minutes)).isoformat()

    def spread(match):
        left = rng.randrange(1, 1440)
        for number in re.findall(r"\d+", match[2]):
            free_in[int(number) - 1] = max(free_in[int(number) - 1], left)
        return (f"RunTime={(1440 - left) // 60:02}:{(1440 - left) % 60:02}:00{match[1]}"
                f"StartTime={stamp(left - 1440)}\n   Partition=low{match[2]}")

    text = re.sub(r"RunTime=\S+( .*\n.*\n +)StartTime=\d.*\n +Partition=low(\n.*)", spread, text)
    for number in range(500):
        width, minutes = rng.choice([1, 2, 8, 32, 64, nodes // 40]), rng.choice(lengths)
        chosen = sorted(free_in, key=free_in.get)[:width]
        start = max(1, *map(free_in.get, chosen))
        free_in.update(dict.fromkeys(chosen, start + minutes))
        text += (f"JobId={800000 + number} JobName=big\n   UserId=user1(1001)\n"
                 f"   Priority={20000 - number} Account=project1 QOS=normal\n"
                 "   JobState=PENDING Reason=Priority\n"
                 f"   TimeLimit={minutes // 60:02}:{minutes % 60:02}:00\n"
                 f"   SubmitTime={WHEN}01:00:00\n   StartTime={stamp(start)}\n   Partition=low\n"
                 f"   NodeList= SchedNodeList={gencluster.hosts(sorted(chosen))}\n"
                 f"   NumNodes={width}-{width} NumCPUs={width}\n   OverSubscribe=NO\n\n")
    return text


def shape_of(rng):
    nodes = rng.choice([1, 1, 1, 2, 4, 8, 16, 64, 256])
    cpus = rng.choice([1, 4, 16, 32, 32, 48])
    gpus = rng.choice(["", "", "", "   TresPerNode=gres:gpu:2\n"])
    return (f"   TimeLimit={rng.randrange(1, 24):02}:{rng.randrange(60):02}:00\n"
            f"   NumNodes={nodes}-{nodes} NumCPUs={nodes * cpus} NumTasks={nodes} "
            f"CPUs/Task={cpus}\n   MinCPUsNode={cpus} MinMemoryCPU={rng.choice([1, 2])}G\n{gpus}")


def queue(text, nodes, times=1):
    """The first 500 have plans, and 6 widths times 8 lengths."""
    text = planned(text, nodes, range(180, 1440, 160))
    rng = random.Random(2)
    shapes = [shape_of(rng) for _ in range(200 - 48)]
    unplanned = r"^JobId=(?!8\d{5} ).*\n(?: .*\n){0,3}? +JobState=PENDING.*\n(?: .*\n)*"
    text = re.sub(unplanned, "", text, flags=re.M)
    records = []
    for number in range(times * nodes // 4 - text.count("JobState=PENDING")):
        user = rng.randrange(40, 2700)
        state = rng.choice(["Priority"] * 18 + ["JobHeldUser", "Dependency Dependency="
                                                f"afterok:{1000 + number % 1000}(unfulfilled)"])
        records.append(
            f"JobId={1000000 + number} JobName=wait\n   UserId=user{user}({1000 + user})\n"
            f"   Priority={rng.randrange(1, 19000)} Account=project{user % 300} QOS=normal\n"
            f"   JobState=PENDING Reason={state}\n   SubmitTime={WHEN}01:00:00\n"
            f"   Partition=low\n{shapes[number % len(shapes)]}\n")
    return text + "".join(records)


def long_queue(text, nodes):
    return queue(text, nodes, 10)


def main(nodes, traits):
    known = [disjoint, covering, maintenance, reservations, rails, het, wide, crowded, accounts,
             planned, queue, long_queue]
    with contextlib.redirect_stdout(io.StringIO()) as plain:
        gencluster.main(nodes, nodes)
    text = with_features(plain.getvalue(), nodes) + "\n"
    for trait in traits:
        text = {add.__name__: add for add in known}[trait](text, nodes) + "\n"
    sys.stdout.write(text)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
