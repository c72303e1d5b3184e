#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Let a real Slurm judge whether jobs start as "fit" says.

Each round draws the scheduler's settings, the limits and a load on a minidbd cluster. Then users
ask "fit" about random jobs, and submit each job, or one piece of fit's advice. A job that runs
within two passes of the scheduler has started now. A job that waits is tried again at the end of
the round, alone on the idle cluster: there it either starts, and so was "later", or never does.

The program is $LML_SLURM, or else that of this tree. The exit status is 1 if the figures fall
short of the thresholds in summarize().
"""
import argparse
import collections
import datetime
import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MINIDBD = Path(__file__).resolve().parent.parent / "support" / "minidbd"
ACCOUNTS = {"daemon": ["physics"], "bin": ["physics"], "sys": ["chem"], "games": ["ml"],
            "man": ["ml", "cs"], "lp": ["bio"], "mail": ["cs"], "news": ["cs"]}
QOSES = ["normal", "long", "debug", "high", "pshort"]
TRES = ["cpu", "mem", "node", "billing", "gres/gpu", "gres/gpu:a100", "license/solver"]
AMOUNTS = {"cpu": [32, 64, 128, 200], "mem": [100000, 300000], "node": [2, 4, 6],
           "billing": [64, 150, 400], "gres/gpu": [2, 4, 8], "gres/gpu:a100": [2, 6],
           "license/solver": [1, 3]}
COUNTS = {"GrpJobs": [2, 4], "GrpSubmitJobs": [5, 8], "MaxWall": [120, 720, 2880]}
QOS_COUNTS = COUNTS | {"MaxJobsPerUser": [1, 3], "MaxJobsPerAccount": [2, 4],
                       "MaxSubmitJobsPerUser": [2, 5]}
USER_COUNTS = COUNTS | {"MaxJobs": [1, 3], "MaxSubmitJobs": [3, 6]}
GROUP_LISTS = {"GrpTRES": 1, "GrpTRESRunMins": 1500, "GrpTRESMins": 1500}
JOB_LISTS = {"MaxTRESPerJob": 1, "MaxTRESMinsPerJob": 600}
QOS_LISTS = GROUP_LISTS | JOB_LISTS | {"MaxTRESPerUser": 1, "MaxTRESPerAccount": 1}
QOS_FLAGS = ["DenyOnLimit", "OverPartQOS", "PartitionTimeLimit"]
CLOSE_S = 300
DEADLINE_S = 180  # for a hang, not for a slow machine


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.conf = Path(folder, "slurm.conf")
        self.first_conf = self.conf.read_text()
        self.program = shutil.copy(os.environ["LML_SLURM"], Path(folder, "judged"))
        self.has_backfill = True
        self.sentinel = None

    def run(self, user, *command, check=True):
        done = subprocess.run([MINIDBD, "as", self.folder, user, *map(str, command)],
                              capture_output=True, text=True, check=False)
        if check and done.returncode:
            sys.exit(f"{shlex.join(map(str, command))}: {done.stdout}{done.stderr}")
        return done

    def root(self, *command):
        return self.run("root", *command).stdout

    def manage(self, *words):
        self.run("root", "sacctmgr", "-iQ", *words, check=False)  # "nothing modified" is a failure

    def fit(self, user, options):
        done = self.run(user, self.program, "fit", "--json", *options, check=False)
        if done.returncode not in (0, 1):
            sys.exit(f"fit {shlex.join(options)}: exit {done.returncode}: {done.stderr}")
        answer = json.loads(done.stdout)
        assert (done.returncode == 0) == (answer["starts"] == "now")
        return answer

    def submit(self, user, options):
        """Returns the job's id, or None if Slurm refuses the job."""
        done = self.run(user, "sbatch", "--parsable", "-D", self.folder + "/work", "-o/dev/null",
                        *options, "--wrap=exec sleep 86400", check=False)
        return done.stdout.strip() if done.returncode == 0 else None

    def jobs(self):
        listing = self.root("squeue", "-ha", "-o", "%A|%T|%S|%Y|%u|%Q|%r")
        job = collections.namedtuple("job", "id state start planned user priority reason")
        jobs = [job(*line.split("|", 6)) for line in listing.splitlines()]
        return {job.id: job for job in jobs if job.id != self.sentinel}

    def passes(self):
        """Of backfill, or else of the main scheduler."""
        main, backfill = re.findall(r"Total cycles: +(\d+)", self.root("sdiag"))
        return int(backfill if self.has_backfill else main)

    def wait(self, what, condition):
        deadline = time.monotonic() + DEADLINE_S
        while not condition():
            if time.monotonic() > deadline:
                sys.exit(f"gave up waiting for {what}")
            time.sleep(0.2)

    def is_clean(self):
        return not self.root("squeue", "-ha", "-t", "CG,CF") and \
            "comp" not in self.root("sinfo", "-h", "-o", "%t")

    def settle(self, unless=lambda: False):
        """Wait for two passes of the scheduler in which no job starts or ends."""
        def states():
            return {job.id: job.state for job in self.jobs().values()}

        def has_passed():
            self.root("scontrol", "update", "PartitionName=batch", "State=UP")  # or backfill rests
            return self.passes() >= goal or unless()

        before = None
        while not unless() and before != states():
            before = states()
            self.wait("jobs to end", self.is_clean)
            goal = self.passes() + 2
            self.wait("the scheduler", has_passed)

    def starts(self, job):
        """Whether the job starts within two passes."""
        def runs():
            return job in self.jobs() and self.jobs()[job].state != "PENDING"

        self.settle(unless=runs)
        return runs()

    def cancel(self, jobs):
        if jobs:
            self.root("scancel", *jobs)
            self.wait("jobs to end", lambda: not set(jobs) & set(self.jobs()) and self.is_clean())

    def restart(self, lines):
        """The lines replace settings, or add partitions that lack the defaults of the others."""
        keys = {line.split("=")[0] for line in lines} - {"PartitionName"}
        kept = [line for line in self.first_conf.splitlines() if line.split("=")[0] not in keys]
        self.conf.write_text("\n".join(lines + kept) + "\n")
        subprocess.run([MINIDBD, "restart", self.folder], check=True)
        self.wait("the nodes",
                  lambda: set(self.root("sinfo", "-h", "-o", "%t").split()) == {"idle"})

    def add_sentinel(self):
        """Backfill counts no pass while the queue is empty, so one job always waits."""
        self.manage("add", "qos", "sentinel", "GrpJobs=0")
        self.manage("modify", "user", "root", "set", "QOS+=sentinel")
        self.wait("the sentinel", lambda: "sentinel" in self.root("scontrol", "show", "assoc_mgr"))
        self.sentinel = self.submit("root", ["--qos=sentinel"])


def draw_settings(rng):
    weights = [f"PriorityWeight{factor}={rng.choice([0, 1000, 10000, 100000])}"
               for factor in ["Fairshare", "JobSize", "QOS", "Partition"]]
    return weights + [
        "SchedulerType=sched/" + rng.choice(["backfill"] * 7 + ["builtin"]),
        "SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0,bf_continue,"
        f"bf_window={rng.choice([1440, 10080, 10080])}",
        "PriorityType=priority/" + rng.choice(["multifactor"] * 7 + ["basic"]),
        "PriorityFavorSmall=" + rng.choice(["NO", "NO", "YES"]),
        "PriorityWeightTRES=" + rng.choice(["CPU=0", "CPU=2000,Mem=1000,GRES/gpu=4000"]),
        "PriorityFlags=" + rng.choice(["DEPTH_OBLIVIOUS"] + ["CALCULATE_RUNNING"] * 4
                                      + ["MAX_TRES", "SMALL_RELATIVE_TO_TIME", "NO_NORMAL_QOS"]),
        "EnforcePartLimits=" + rng.choice(["NO", "NO", "ALL", "ANY"]),
        "AccountingStorageEnforce=associations,limits,qos" + rng.choice([",safe", ",safe", ""]),
        "PreemptType=preempt/" + rng.choice(["partition_prio"] * 3 + ["qos"]),
        "PartitionName=open Nodes=cpu[09-14] PreemptMode=OFF MaxTime=3-0 "
        f"PriorityTier={rng.choice([5, 10, 20])} PriorityJobFactor={rng.choice([1, 5])}"]


def draw_limits(rng, counts, lists, chance):
    """A value for every limit, as sacctmgr takes it; -1 removes a limit."""
    def value(choices, times=1):
        return rng.choice(choices) * times if rng.random() < chance else -1

    words = [f"{name}={value(choices)}" for name, choices in counts.items()]
    for name, times in lists.items():
        chosen = rng.choice(TRES + ["cpu"] * 3)
        items = [f"{tres}={value(AMOUNTS[tres], times) if tres == chosen else -1}" for tres in TRES]
        words.append(f"{name}={','.join(items)}")
    return words


def set_limits(cluster, rng):
    for qos in QOSES:
        flags = ",".join(flag for flag in QOS_FLAGS if rng.random() < 0.25) or "-1"
        cluster.manage("modify", "qos", qos, "set", f"Flags={flags}",
                       f"Priority={rng.choice([0, 10, 100])}",
                       *draw_limits(rng, QOS_COUNTS, QOS_LISTS, 0.04 if qos == "normal" else 0.12))
    cluster.manage("modify", "qos", "high", "set", "Preempt=long", "PreemptMode=cluster")
    for account in ["science", "physics", "chem", "ml", "bio", "cs"]:
        cluster.manage("modify", "account", account, "set", f"Fairshare={rng.randint(1, 50)}",
                       *draw_limits(rng, {"GrpJobs": [2, 4]}, GROUP_LISTS, 0.2))
    for user in ACCOUNTS:
        cluster.manage("modify", "user", user, "set",
                       *draw_limits(rng, USER_COUNTS, GROUP_LISTS | JOB_LISTS, 0.05))


def draw_job(rng):
    """Returns a user, and options of sbatch."""
    user = "uucp" if rng.random() < 0.01 else rng.choice(list(ACCOUNTS))
    partition = rng.choice(["batch"] * 9 + ["gpu"] * 4 + ["short", "open"] * 2
                           + ["scavenge", "owner", "bigmem", "batch,short"])
    most_nodes = {"batch": 8, "open": 5, "gpu": 3, "bigmem": 1}.get(partition, 2)
    nodes = rng.choice([1, 1, rng.randint(1, most_nodes)])
    options = ["-p", partition] + rng.choice([
        ["-n", rng.choice([1, 4, 16, 24, 48, 64])],
        ["-N", nodes, "--exclusive"],
        ["-N", nodes, f"--ntasks-per-node={rng.choice([2, 8, 16, 32])}"],
        ["-N", nodes, "-c", rng.choice([4, 12]), f"--mem={rng.choice([8, 40, 100])}G"]])
    if partition == "gpu":
        kind = rng.choice(["", "", "a100:", "h100:"])
        options.append(f"--gres=gpu:{kind}{rng.choice([1, 2, 4])}")
    if rng.random() < 0.9:
        longest = 240 if partition == "short" else 2000
        options.append(f"--time={rng.choice([20, rng.randint(10, 240), rng.randint(10, longest)])}"
                       if rng.random() < 0.95 else "--time=5-0")
    for chance, more in [(0.25, ["--qos", rng.choice(["long", "long", "debug", "high"])]),
                         (0.12, ["-A", rng.choice(ACCOUNTS.get(user, []) * 3 + ["chem"])]),
                         (0.06, ["-L", f"solver:{rng.randint(1, 3)}"]),
                         (0.03, ["--reservation", "course"])]:
        if rng.random() < chance:
            options += more
    return user, [str(word) for word in options]


def add_reservations(cluster, rng):
    def reserve(name, *words):
        cluster.root("scontrol", "create", "reservation", f"ReservationName={name}", *words)

    reserve("course", "Nodes=cpu12", f"StartTime=now+{rng.choice([0, 0, 150])}minutes",
            "Duration=3-0", rng.choice(["Accounts=science", "Users=mail,man", "Accounts=-cs"]))
    if rng.random() < 0.3:
        reserve("maint", "Nodes=cpu[01-06],gpu01", f"StartTime=now+{rng.randint(200, 900)}minutes",
                "Duration=120", "Users=root", "Flags=MAINT")
    if rng.random() < 0.3:
        cluster.root("scontrol", "update", "NodeName=" + rng.choice(["cpu07", "gpu03", "cpu13"]),
                     "State=DRAIN", "Reason=test")


class Judge:
    def __init__(self, cluster):
        self.cluster = cluster
        self.counts = collections.Counter()
        self.waiting = {}  # for each job that has not started, its cases

    def score(self, kind, case, truth):
        said = case["answer"]["starts"]
        self.counts[kind] += 1
        self.counts[kind, "right"] += said == truth
        self.counts[kind, "unknown"] += said == "unknown"
        self.counts[kind, "false now"] += said == "now" != truth
        self.counts[kind, truth] += 1
        if said != truth:
            self.report(f"{kind}: said {said}, was {truth}", case)

    @staticmethod
    def report(what, case):
        answer = case["answer"]
        print(f"{what}: {case['user']}: {shlex.join(case['options'])}: {case.get('job')}")
        for line in [blocker["text"] for blocker in answer["blockers"]] + answer["unknowns"]:
            print("   ", line)
        if "saved" in case:
            print("    saved in", case["saved"])
        sys.stdout.flush()

    def ask(self, user, options, saves_to):
        case = {"user": user, "options": options, "answer": self.cluster.fit(user, options)}
        if saves_to:
            case["saved"] = tempfile.mkstemp(".xml", dir=saves_to)[1]
            self.cluster.root(self.cluster.program, "--limits", "-o", case["saved"])
        return case

    def compare_start(self, case, job):
        if job.planned == "(null)" or case["answer"]["starts"] != "later":
            return
        ours = case["answer"]["start_time"]
        difference = ours and (datetime.datetime.fromisoformat(ours)
                               - datetime.datetime.fromisoformat(job.start)).total_seconds()
        self.counts["planned"] += 1
        if ours and abs(difference) <= CLOSE_S:
            self.counts["planned", "close"] += 1
        else:
            self.report(f"start: said {ours}", case)

    def try_job(self, case):
        job = self.cluster.submit(case["user"], case["options"])
        if not job:
            self.score("jobs", case, "never")
        elif self.cluster.starts(job):
            self.score("jobs", case, "now")
        else:
            case["job"] = self.cluster.jobs()[job]
            self.compare_start(case, case["job"])
            self.waiting[job] = [("jobs", case)]

    def try_advice(self, case, advice):
        job = self.cluster.submit(case["user"], shlex.split(advice))
        has_started = job and self.cluster.starts(job)
        self.counts["advice"] += 1
        self.counts["advice", "right"] += bool(has_started)
        if not has_started:
            case["job"] = self.cluster.jobs().get(job)
            self.report(f"advice did not start: {advice}", case)

    def ask_about_waiting_jobs(self, saves_to):
        for job in self.cluster.jobs().values():
            if job.state == "PENDING":
                case = self.ask(job.user, ["-j", job.id], saves_to) | {"job": job}
                self.waiting.setdefault(job.id, []).append(("waiting jobs", case))

    def try_alone(self):
        """Tell later from never for each waiting job, and leave the cluster empty."""
        cluster = self.cluster
        # 26.05 complains of a job that its partition forbids, and holds that job too.
        cluster.run("root", "scontrol", "hold", ",".join(self.waiting), check=False)
        jobs = cluster.jobs()
        held = [job for job in self.waiting if jobs[job].state == "PENDING"]
        assert all(jobs[job].priority == "0" for job in held)
        cluster.cancel([job for job in jobs if job not in held])
        for node in cluster.root("sinfo", "-hN", "-t", "drain", "-o", "%N").split()[:1]:
            cluster.root("scontrol", "update", f"NodeName={node}", "State=RESUME")
        cluster.run("root", "scontrol", "delete", "ReservationName=maint", check=False)
        listing = cluster.root("squeue", "-ha", "-o", "%A %v").splitlines()
        in_course = [line.split()[0] for line in listing if line.endswith(" course")]
        cluster.run("root", "scontrol", "update", "ReservationName=course", "StartTime=now",
                    check=False)
        starts = {job: self.starts_alone(job) for job in in_course}
        cluster.root("scontrol", "delete", "ReservationName=course")
        starts |= {job: self.starts_alone(job) for job in held if job not in in_course}
        for job, cases in self.waiting.items():
            for kind, case in cases:
                self.score(kind, case, "later" if starts.get(job, True) else "never")
        self.waiting = {}

    def starts_alone(self, job):
        self.cluster.root("scontrol", "update", f"JobId={job}", "StartTime=now")
        self.cluster.root("scontrol", "release", job)
        starts = self.cluster.starts(job)
        self.cluster.cancel([job])
        return starts


def advice_of(answer):
    if answer["unknowns"]:
        return []
    offers_hosts = answer["starts"] == "now" and "No hosts" not in str(answer["caveats"])
    places = answer["options"] if offers_hosts else []
    return [smaller["request"] for smaller in answer["smaller"]] + [
        f"{answer['request']} -p {place['partition']} -w {shlex.quote(place['nodes'])}"
        for place in places]


def play_round(judge, rng, job_count, saves_to):
    cluster = judge.cluster
    settings = draw_settings(rng)
    set_limits(cluster, rng)
    cluster.has_backfill = "SchedulerType=sched/backfill" in settings
    cluster.restart(settings)
    add_reservations(cluster, rng)
    for _ in range(rng.choice([6, 15, 25])):
        cluster.submit(*draw_job(rng))
    submitted = 0
    while submitted < job_count:
        cluster.settle()
        case = judge.ask(*draw_job(rng), saves_to)
        advice = advice_of(case["answer"])
        if advice and rng.random() < 0.25:
            judge.try_advice(case, rng.choice(advice))
        else:
            judge.try_job(case)
            submitted += 1
    cluster.settle()
    judge.ask_about_waiting_jobs(saves_to)
    judge.try_alone()


def summarize(counts):
    """Print the figures, and return whether the targets are met."""
    for kind in ["jobs", "waiting jobs"]:
        print(f"{counts[kind]} {kind} (" + ", ".join(
            f"{counts[kind, truth]} {truth}" for truth in ["now", "later", "never"]) + "): "
            + ", ".join(f"{counts[kind, what]} {what}"
                        for what in ["right", "unknown", "false now"]))
    print(f"{counts['planned']} planned starts: {counts['planned', 'close']} within 5 minutes")
    print(f"{counts['advice']} pieces of advice: {counts['advice', 'right']} started")
    misses = counts["jobs"] - counts["jobs", "right"]
    has_enough_plans = counts["planned"] >= 20  # to judge a share of them
    return (counts["jobs"] > 0 and misses <= max(0.03 * counts["jobs"], 1)
            and counts["jobs", "false now"] <= 0.01 * counts["jobs"]
            and counts["waiting jobs", "false now"] == 0
            and (counts["planned", "close"] >= 0.7 * counts["planned"] or not has_enough_plans)
            and counts["advice", "right"] == counts["advice"])


def judge_cluster(folder, args):
    cluster = Cluster(folder)
    judge = Judge(cluster)
    cluster.add_sentinel()
    for number in range(args.rounds):
        play_round(judge, random.Random(f"{args.seed}/{number}"), args.jobs, args.save)
    return summarize(judge.counts)


def main():
    os.environ.setdefault("LML_SLURM", str(MINIDBD.parents[2] / "lml_slurm"))
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cluster", help="an idle minidbd cluster; without it, one is started")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--jobs", type=int, default=20, help="in each round")
    parser.add_argument("--save", help="a folder for a snapshot of each state that was asked about")
    args = parser.parse_args()
    if args.cluster:
        return judge_cluster(args.cluster, args)
    with tempfile.TemporaryDirectory() as parent:
        os.chmod(parent, 0o755)
        subprocess.run([MINIDBD, "start", parent + "/c"], check=True, stdout=subprocess.DEVNULL)
        try:
            return judge_cluster(parent + "/c", args)
        finally:
            subprocess.run([MINIDBD, "stop", parent + "/c"], check=True)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
