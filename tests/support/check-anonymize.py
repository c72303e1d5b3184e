#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""check-anonymize.py PROGRAM SEEDS: --anonymize changes nothing but names, and leaves none.

For each seed this makes up a cluster in which every private name has the mark "zq", and runs each
report with and without the option. The two must differ only where the first has such a name, and
there by one alias for each name.
"""
import random
import re
import subprocess
import sys
from pathlib import Path

DAY = "2026-03-10T"
USERS = ["zqann", "zqbob-x", "zq.cy", "zq7"]
GROUPS = ["zqstaff", "zq-guests"]
ACCOUNTS = ["zqchem", "zqlab:2", "zqa=b"]
LICENSES = ["zqdft", "zqdft@zqdb", "zq-cad", "zq9"]
RESERVATIONS = ["zqcourse", "zq:late", "zq-maint"]
REASONS = ["Resources", "Priority", "Licenses", "Dependency", "DependencyNeverSatisfied",
           "QOSMaxCpuPerUserLimit", "AssocGrpCpuLimit", "ReqNodeNotAvail,_UnavailableNodes:n1",
           "launch_failed_requeued_held", "zqreservation_was_deleted"]
NAME = r"zq(?:[\w.@-]*\w)?(?:(?<=zqlab):2|(?<=zqa)=b|(?<=zq):late)?"
ALIAS = r"(?:user|group|account|job|reservation|license|reason)\d+"
NODES, CPUS = 6, 8


def some_licenses(rng, separators=",,;|"):
    counts = ["", ":1", ":2", ":3", "=2", "*2"]
    names = rng.sample(LICENSES, rng.randint(1, 2))
    return rng.choice(separators).join(name + rng.choice(counts) for name in names)


def job(rng, number, body):
    return (f"JobId={number} JobName=zqjob{rng.randrange(4)} UserId={rng.choice(USERS)}(1) "
            f"GroupId={rng.choice(GROUPS)}(1) Priority={rng.randrange(99)} "
            f"Account={rng.choice(ACCOUNTS)} QOS=normal {body}")


def running_job(rng, number, node, cpus):
    return job(rng, number,
               f"JobState=RUNNING RunTime=01:00:00 TimeLimit=0{rng.randint(2, 5)}:00:00 "
               f"StartTime={DAY}11:00:00 Partition=low NodeList=n{node} NumNodes=1 NumCPUs={cpus} "
               f"Nodes=n{node} CPU_IDs=0-{cpus - 1} Mem=1000 GRES= "
               f"OverSubscribe={rng.choice(['OK', 'USER'])} Licenses={some_licenses(rng, ',')}")


def waiting_job(rng, number):
    reservation = ",".join(rng.sample(RESERVATIONS, rng.choice([0, 0, 0, 1, 2])))
    return job(rng, number,
               f"JobState=PENDING Reason={rng.choice(REASONS)} Dependency=afterok:1(unfulfilled) "
               f"TimeLimit=01:00:00 Partition=high NumNodes=1-1 NumCPUs={rng.randint(1, CPUS)} "
               f"OverSubscribe={rng.choice(['OK', 'USER'])} Licenses={some_licenses(rng)} "
               f"Reservation={reservation or '(null)'}")


def cluster(rng):
    lines = [f"Configuration data as of {DAY}12:00:00", "DefMemPerCPU = 100",
             "PreemptType = preempt/partition_prio", "SelectTypeParameters = CR_CORE_MEMORY", ""]
    for tier, name in enumerate(["low", "high"], 1):
        lines.append(f"PartitionName={name} AllowGroups={','.join(GROUPS)} Default=YES "
                     f"DenyAccounts={rng.choice(ACCOUNTS)} Nodes=n[1-{NODES}] PriorityTier={tier} "
                     "PreemptMode=REQUEUE State=UP")
    for name in LICENSES:
        lines.append(f"LicenseName={name} Total={rng.randint(2, 7)} Used={rng.randrange(3)} "
                     f"Reserved={rng.randrange(2)}")
    for node, name in enumerate(RESERVATIONS, 1):
        lines.append(f"ReservationName={name} StartTime={DAY}{rng.choice([10, 13])}:00:00 "
                     f"EndTime={DAY}15:00:00 Nodes=n{node} Licenses={some_licenses(rng, ',')} "
                     f"Users={rng.choice(USERS)} Accounts=-{rng.choice(ACCOUNTS)}")
    used = [rng.choice([0, 2, 6, CPUS]) for _ in range(NODES - 1)] + [4]
    for node, cpus in enumerate(used, 1):
        state = "MIXED" if cpus else "IDLE"
        if rng.random() < 0.2:
            state += f"+DRAIN Reason=zqfault{rng.randrange(2)} [{rng.choice(USERS)}@{DAY}09:00:00]"
        lines.append(f"NodeName=n{node} CPUAlloc={cpus} CPUTot={CPUS} RealMemory=8000 "
                     f"AllocMem={1000 if cpus else 0} Partitions=low,high State={state}")
    lines += ["SwitchName=a Nodes=n[1-3]", "SwitchName=b Nodes=n[4-6]", "SwitchName=c Switches=a,b"]
    lines += [running_job(rng, node, node, cpus) for node, cpus in enumerate(used, 1) if cpus]
    lines += [waiting_job(rng, number) for number in range(11, 14)]
    return "\n".join(lines) + "\n"


def reports(rng, state):
    owner = re.findall(r"UserId=([^(]+)[^\n]*RUNNING", state)[-1]
    yield from ["tree --long", "tree --jobs --json", "tree --problems --json", "metrics",
                f"tree --jobs --json -u {owner}", f"hops --json -u {owner}",
                f"route --json -u {owner}"]
    for command in "fit", "preempt":
        for request in ["-j 11", "-j 12", "-j 13", f"-p high -n 2 -L {some_licenses(rng)}",
                        f"-p high -n 2 --reservation {rng.choice(RESERVATIONS)}"]:
            yield f"{command} --json {request}"
    yield "fit -j 11"


def without_order(report):
    """The reservations that are in a job's way are listed by name."""
    def starts(match):
        return str(sorted(item.partition(" ")[2] for item in match[1].split(", ")))

    return re.sub(r"(?<=would end )\(([^)]*)\)", starts, " ".join(report.split()))


def compare(program, arguments):
    """Returns the anonymous report."""
    plain, anonymous = (
        subprocess.run([program, *arguments, *option], capture_output=True, text=True, check=False)
        for option in ([], ["--anonymize"]))
    before, after = (without_order(run.stdout + run.stderr) for run in (plain, anonymous))
    pairs = set(zip(re.findall(NAME, before), re.findall(ALIAS, after)))
    faults = {
        "it fails": plain.returncode not in (0, 1),
        "the exit status differs": plain.returncode != anonymous.returncode,
        "a name is left": "zq" in anonymous.stdout + anonymous.stderr,
        "the reports differ": re.sub(NAME, "NAME", before) != re.sub(ALIAS, "NAME", after),
        "the aliases are not one for each name":
            len({name for name, _ in pairs}) != len({alias for _, alias in pairs})
            or len({name for name, _ in pairs}) != len(pairs),
    }
    for fault, is_there in faults.items():
        if is_there:
            sys.exit(f"{' '.join(arguments)}: {fault}\n{before}\n{after}")
    return after


def main(program, seeds):
    verdicts = set()
    for seed in range(int(seeds)):
        rng = random.Random(seed)
        path = Path(f"seed{seed}.txt")
        state = cluster(rng)
        path.write_text(state)
        for report in reports(rng, state):
            answer = compare(program, [*report.split(), "-i", str(path)])
            verdicts.update(re.findall(r'"fits": ?"(\w+)"', answer))
        for command in [[], ["html"]]:  # these are in the order of the names
            whole = subprocess.check_output([program, *command, "--anonymize", "-i", path])
            if b"zq" in whole:
                sys.exit(f"{command} -i {path}: a name is left")
    if verdicts != {"now", "later", "never", "unknown"}:
        sys.exit(f"the clusters gave only these verdicts: {verdicts}")


if __name__ == "__main__":
    main(*sys.argv[1:])
