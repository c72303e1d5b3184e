#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Let slurmctld judge "lml_slurm fit", on the cluster of SLURM_CONF.

    judge.py fill COUNT SEED    try to start so many random jobs
    judge.py ask COUNT SEED     put so many random requests to both
    judge.py hold COUNT SEED    submit them on hold; "fit -j" must say what it says of their options

"ask" prints each disagreement and a summary. It fails if under 99% agree on whether the job starts
now, or if Slurm refuses a host list that fit has printed, also for a smaller request. Where
"sbatch --test-only" disagrees, the job is really submitted, and that decides.

IDLE_SLURM_CONF names a second controller with the same nodes, all idle. No job that fit calls
"never" may start there. A job that fit calls "later" must, or it counts as a disagreement.
"""
import collections
import datetime
import json
import os
import random
import re
import shlex
import subprocess
import sys
import time
import tempfile

LML_SLURM = os.environ["LML_SLURM"]
NOT_MODELLED = {  # fit calls these combinations unknown, as the manual says
    "--gres=shard": ["--exclusive", "--partition=whole"],
    "--cpus-per-gpu": ["--threads-per-core=1"],
    "--mem=0": ["--partition=small", "--partition=limited"],
}
SLACK_S = 20  # jobs end hours from now, so a start within this is "now"


def output_of(*command, env=None):
    return subprocess.run(command, capture_output=True, text=True, check=True, env=env).stdout


def random_size(rng):
    nodes = rng.choice([1, 1, 2, 2, 3, 4, 6, 8, 12, 20])
    cpus = rng.choice([[], [], [f"-c{rng.choice([2, 3, 4, 6, 8, 12])}"]])
    return rng.choice([
        [f"-N{nodes}"],
        [f"-N{nodes}-{nodes + rng.randint(1, 3)}", f"-n{(nodes + 3) * rng.randint(1, 6)}"],
        [f"-N{nodes}", f"--ntasks-per-node={rng.choice([1, 2, 3, 4, 8, 16, 24])}"],
        [f"-N{nodes}", f"-n{nodes * rng.randint(1, 14) + rng.randrange(3)}"],
        [f"-n{rng.choice([1, 2, 7, 16, 33, 64, 150, 400, 700])}"],
    ]) + cpus


def random_gpu_size(rng):
    nodes = rng.choice([1, 1, 1, 2, 2, 3, 4])
    kind = rng.choice(["", "", "a100:", "a100:", "h100:", "v100:"])
    count = rng.randint(1, 4 if kind in ("", "a100:") else 2)
    cpus = rng.choice([[], [f"-c{rng.choice([2, 4, 8])}"]])
    return rng.choice([
        [f"-N{nodes}", f"--gres=gpu:{kind}{count}", *cpus],
        [f"-N{nodes}", f"--gpus-per-node={kind}{count}", f"--ntasks-per-node={count}", *cpus],
        [f"-N{nodes}", f"--gres=gpu:{kind}{count}", f"--cpus-per-gpu={rng.choice([2, 4, 6])}"],
        [f"-n{nodes * count}", f"--gpus-per-task={kind}1", *cpus],
        [f"--gpus={kind}{nodes * count}", *cpus],
        [f"-N{nodes}", f"--gpus={kind}{nodes * count + rng.randrange(2)}", *cpus],
        [f"-n{rng.randint(nodes, 20)}", f"--gpus={kind}{nodes * count}"],
        [f"--gres={rng.choice(['shard:1', 'shard:3', 'nic:1', 'nic:2,gpu:1'])}", *cpus],
    ])


def random_request(rng, hosts):
    options = random_gpu_size(rng) if rng.random() < 0.35 else random_size(rng)
    extras = [
        (0.6, rng.choice([f"--mem={rng.choice([2, 10, 30, 50, 100, 200, 500])}G", "--mem=0",
                          f"--mem-per-cpu={rng.choice([500, 2000, 3500, 4000, 6000, 9000])}"])),
        (0.15, "--exclusive"),
        (0.2, "--constraint=" + rng.choice(["ht", "gpu", "fat", "ht|fat", "gpu&ht", "[ht|fat]",
                                            "(ht|fat)&gpu"])),
        (0.15, f"--switches={rng.randint(1, 2)}"),
        (0.1, rng.choice(["--threads-per-core=1", "--ntasks-per-core=1"])),
        (0.1, "--exclude=" + ",".join(rng.sample(hosts, 10))),
        (0.05, f"--licenses=solver:{rng.randint(1, 5)}"),
        (0.2, "--partition=" + rng.choice(["small", "limited", "whole"])),
        (1, f"--time={rng.choice([30, 300, 3000])}"),
    ]
    options += [option for chance, option in extras if rng.random() < chance]
    for first, seconds in NOT_MODELLED.items():
        if any(option.startswith(first) for option in options):
            options = [option for option in options if option not in seconds]
    if rng.random() < 0.05 and not any(option.startswith("--exclude") for option in options):
        options.append("--nodelist=" + rng.choice(hosts))
    return options


def allocate(options, env=None):
    """Whether the job starts at once. salloc would wait half a minute for a GPU node to boot."""
    command = ["salloc", "-I", "--no-shell", "-D", "/", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=env) as salloc:
        grants = (line for line in salloc.stderr if "Granted job allocation" in line)
        grant = next(grants, None)
        salloc.kill()
    if not grant:
        return False
    job = grant.split()[-1]
    # Newer releases also "grant" a job that is over a limit of its partition. Such a job may stay
    # in the queue, and would then be ahead of later jobs.
    output_of("scancel", "--quiet", "--state=PENDING", f"--user={os.getuid()}", env=env)
    state = output_of("squeue", "--noheader", "--states=all", "--format=%T", "--jobs", job, env=env)
    return state.strip() in ("RUNNING", "CONFIGURING")


def fill(rng, count, hosts):
    started = 0
    for _ in range(count):
        options = rng.choice([
            [f"--nodelist={rng.choice(hosts)}", f"-n{rng.randint(1, 12)}"],
            [f"--nodelist={rng.choice(hosts)}", f"-n{rng.randint(1, 12)}"],
            [f"-N{rng.randint(2, 3)}", f"--ntasks-per-node={rng.randint(1, 8)}"],
            rng.choice([["-n2", "--gres=gpu:1"], ["--gres=gpu:h100:1"], ["--gres=shard:1"],
                        ["--licenses=solver:1"]]),
        ])
        options += [f"--mem={rng.choice([1, 4, 12, 30])}G", f"--time={rng.randint(120, 230)}",
                    "--partition=" + rng.choice(["batch"] * 5 + ["limited"])]
        started += allocate(options)
    while subprocess.check_output(["squeue", "--noheader", "--states=CONFIGURING"]):
        time.sleep(1)
    print(started, "jobs started")


def foresees_start(options, env=None):
    run = subprocess.run(["sbatch", "--test-only", "-D", "/", *options, "--wrap", "true"],
                         capture_output=True, text=True, check=False, env=env)
    start = re.search(r"to start at (\S+)", run.stderr)
    if not start:
        return "never"
    delay = datetime.datetime.fromisoformat(start[1]) - datetime.datetime.now()
    return "now" if delay.total_seconds() < SLACK_S else "later"


def on_any_nodes(options):
    return [option for option in options if not option.startswith("--nodelist")]


class Trial:
    def __init__(self, state):
        self.state = state
        self.counts = collections.Counter()
        self.is_stale = True

    def fit(self, options):
        if self.is_stale:
            output_of(LML_SLURM, "-o", self.state)
            self.is_stale = False
        command = [LML_SLURM, "fit", "--room", "--json", "-q", "-i", self.state, *options]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        assert run.returncode in (0, 1), (options, run.stderr)
        return json.loads(run.stdout)

    def really_starts(self, options):
        """--test-only overlooks some limits, and what an idle cluster allows. This does not."""
        has_started = allocate(options)
        self.counts["really submitted"] += 1
        self.is_stale |= has_started
        return has_started

    def fault(self, kind, options):
        self.counts[kind] += 1
        print(f"{kind}:", shlex.join(options))

    def check_places(self, options, answer):
        for place in answer["options"]:
            placed = [*on_any_nodes(options), "-w", place["nodes"]]
            self.counts["host lists"] += 1
            if foresees_start(placed) != "now" and not self.really_starts(placed):
                self.fault("host list refused", placed)
            if self.is_stale:
                return

    def check_refusal(self, options, answer):
        verdict = answer["fits"]
        on_idle_cluster = os.environ | {"SLURM_CONF": os.environ["IDLE_SLURM_CONF"]}
        if verdict == "unknown":
            assert answer["caveats"]
            self.fault("disagree", [*options, "(unknown)"])
        elif verdict == "never" and allocate(options, on_idle_cluster):
            sys.exit(f"wrong never: {shlex.join(options)}")  # that cluster is no longer idle
        elif foresees_start(options) == "now" and self.really_starts(options):
            self.fault("disagree", [*options, f"({verdict})"])
        # --test-only would look at no nodes but those of -w.
        elif verdict == "later" and foresees_start(on_any_nodes(options), on_idle_cluster) != "now":
            self.fault("disagree", [*options, "(later, but not on the idle cluster)"])

    def ask(self, options, rng):
        answer = self.fit(options)
        self.counts[answer["fits"]] += 1
        if answer["fits"] != "now":
            self.check_refusal(options, answer)
        elif foresees_start(options) != "now":  # Slurm's own search is greedy
            self.counts["now, but only with -w"] += 1
        if answer["fits"] == "now":
            self.check_places(options, answer)
        if answer["smaller"] and not self.is_stale:
            smaller = shlex.split(rng.choice(answer["smaller"])["request"])
            answer = self.fit(smaller)
            self.counts["smaller"] += 1
            assert answer["fits"] == "now", smaller
            self.check_places(smaller, answer)


def ask(rng, count, hosts):
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(f"{folder}/state.xml")
        for _ in range(count):
            trial.ask(random_request(rng, hosts), rng)
    counts = trial.counts
    print("; ".join(f"{name}: {number}" for name, number in sorted(counts.items())))
    assert min(counts["now"], counts["later"], counts["never"]) > count / 20
    assert counts["disagree"] <= count / 100
    assert counts["host list refused"] == 0
    assert counts["host lists"] >= counts["now"] and counts["smaller"] > 0


def hold(rng, count, hosts):
    jobs = {}
    for _ in range(count):
        options = random_request(rng, hosts)
        run = subprocess.run(["sbatch", "--parsable", "-H", "-D", "/", *options, "--wrap", "true"],
                             capture_output=True, text=True, check=False)
        if run.returncode == 0:
            jobs[run.stdout.strip()] = options
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(f"{folder}/state.xml")
        for job, options in jobs.items():
            of_job, of_options = trial.fit(["-j", job])["fits"], trial.fit(options)["fits"]
            trial.counts[of_job] += 1
            if of_job != of_options and "unknown" not in (of_job, of_options):
                trial.fault("disagree", [*options, f"({of_options}; job {job}: {of_job})"])
    output_of("scancel", *jobs)
    print(dict(trial.counts))
    assert len(jobs) > count / 2 and trial.counts["unknown"] < count / 10
    assert trial.counts["disagree"] <= count / 100


def main(action, count, seed):
    hosts = sorted(set(output_of("sinfo", "-h", "-N", "-o", "%N").split()))
    {"fill": fill, "ask": ask, "hold": hold}[action](random.Random(int(seed)), int(count), hosts)


if __name__ == "__main__":
    main(*sys.argv[1:])
