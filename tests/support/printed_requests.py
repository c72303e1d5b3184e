#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Paste what "fit" and "preempt" print for random requests into a shell, and give it to "fit".

    printed_requests.py options STATE COUNT SEED   requests that are given as options of sbatch
    printed_requests.py jobs STATE COUNT SEED      requests of waiting jobs, as scontrol lists them

STATE is samples/cluster.txt, perhaps with another release of Slurm.
"""
import collections
import json
import os
import random
import re
import subprocess
import sys

LML_SLURM = os.environ["LML_SLURM"]
LETTERS = {"-A": "--account", "-N": "--nodes", "-n": "--ntasks", "-c": "--cpus-per-task",
           "-p": "--partition", "-C": "--constraint", "-w": "--nodelist", "-x": "--exclude",
           "-L": "--licenses"}
HOSTS = {"batch": ["node[9-10]", "node[8-10]", "node[36-37,39-40]", "node9"],
         "urgent": ["node[1-3]", "node[8-10]"],
         "gpu": ["gpu-a100-[09-11]", "gpu-a100-[07-08]", "gpu-a100-11"]}
ODD_FEATURES = ["[ib|opa]", "ib|(a&b)", "ib|it's", "ib|$HOME", "ib|a;b", "ib*1", "ib|`id`"]
EXCLUSIONS = [("--cpus-per-task", "--cpus-per-gpu"), ("--exclusive", "--oversubscribe"),
              ("--ntasks-per-node", "--ntasks-per-gpu"), ("--gpus-per-task", "--ntasks-per-gpu"),
              ("--mem", "--mem-per-cpu"), ("--mem", "--mem-per-gpu"),
              ("--mem-per-cpu", "--mem-per-gpu"), ("--gres", "--gpus-per-node")]
counts = collections.Counter()


def lml(command, inputs, words):
    run = subprocess.run([LML_SLURM, *command.split(), "--json", "--quiet", *inputs, *words],
                         capture_output=True, text=True, check=False)
    assert run.returncode in (0, 1), (words, run.stderr)
    return json.loads(run.stdout)


def pasted(text):
    """The words that a shell makes of the text."""
    script = r"printf '%s\0' " + text
    return subprocess.check_output(["sh", "-c", script], text=True).split("\0")[:-1]


def as_options(words):
    """A value for each long option; None for a flag."""
    words, options = iter(words), {}
    for word in words:
        name, _, value = word.partition("=")
        if word in LETTERS:
            name, value = LETTERS[word], next(words)
        assert name not in options, name
        options[name] = value or None
    return options


def as_words(options):
    return [name if value is None else f"{name}={value}" for name, value in options.items()]


def random_options(rng):
    """Each value is spelt as the program prints it."""
    partition = rng.choice(list(HOSTS))
    nodes = rng.choice([1, 1, 2, 3, 4, 8, 14])
    gpu = 1 if partition == "gpu" else 0.03
    kind = rng.choice(["", "", "a100_80gb:", "a100_80gb:", "1g.10gb+me:"])
    choices = [
        (1, "--partition", [partition] * 5 + [f"{partition},himem"]),
        (0.6, "--nodes", [nodes, nodes, f"{nodes}-{nodes + 2}"]),
        (0.6, "--ntasks", [1, nodes, nodes * 2, nodes * 4, nodes * 24 + 1]),
        (0.2, "--ntasks-per-node", [1, 2, 4, 24]),
        (0.05, "--ntasks-per-core", [1, 2]),
        (0.15 * gpu, "--ntasks-per-gpu", [1, 2, 4]),
        (0.4, "--cpus-per-task", [1, 2, 6, 16]),
        (0.2 * gpu, "--cpus-per-gpu", [1, 4, 12]),
        (0.05, "--threads-per-core", [1, 2]),
        (0.15, "--mincpus", [1, 2, 20]),
        (0.03, "--sockets-per-node", [1, 2]),
        (0.3 * gpu, "--gres", [f"gpu:{kind}{count}" for count in (1, 2, 4)] + ["gpu:1,nic:1"]),
        (0.2 * gpu, "--gpus-per-node", [f"{kind}{count}" for count in (1, 2, 4)]),
        (0.3 * gpu, "--gpus", [f"{kind}{nodes * count}" for count in (1, 2, 4)]),
        (0.3 * gpu, "--gpus-per-task", [f"{kind}{count}" for count in (1, 2)]),
        (0.05 * gpu, "--gpus-per-socket", [f"{kind}1"]),
        (0.03, "--tres-per-task", ["gres/nic:1", "gres/shard:a100:2"]),
        (0.3, "--mem", ["0", "1500M", "60G", "1T"]),
        (0.2, "--mem-per-cpu", ["500M", "4G", "20G"]),
        (0.1 * gpu, "--mem-per-gpu", ["10G", "200G"]),
        (0.25, "--exclusive", [None, None, None, "user", "mcs", "topo"]),
        (0.1, "--oversubscribe", [None]),
        (0.05, "--contiguous", [None]),
        (0.3, "--switches", ["1", "2", "1@00:00:00", "1@00:10:30", "1@2-00:00:00"]),
        (0.2, "--constraint", ODD_FEATURES),
        (0.25, "--nodelist", HOSTS[partition]),
        (0.1, "--exclude", ["node[28,34-35]", "gpu-a100-01"]),
        (0.05, "--licenses", ["matlab", "matlab:2,a@db:1"]),
        (0.1, "--account", ["weather", "it's *"]),
        (0.3, "--qos", ["normal", "high", "it's *"]),
        (0.05, "--reservation", ["course", "course,course"]),
        (0.6, "--time", ["00:01:00", "01:30:00", "23:00:00", "9-00:00:00"]),
    ]
    options = {}
    for chance, name, values in choices:
        value = rng.choice(values)
        if rng.random() < chance:
            options[name] = None if value is None else str(value)
    for pair in EXCLUSIONS:
        if all(name in options for name in pair):
            del options[rng.choice(pair)]
    return options


def check_advice(inputs, options, answer):
    """Each smaller request fits now, and keeps all that its change is not about."""
    for smaller in answer["smaller"]:
        words = pasted(smaller["request"])
        again = lml("fit --room", inputs, words)
        assert (again["fits"], again["request"]) == ("now", smaller["request"]), smaller
        changed = as_options(words)
        for name in "--partition", "--account", "--qos", "--reservation", "--licenses", "--exclude":
            assert changed.get(name) == options.get(name), smaller
        waits = [each.get("--switches", "").partition("@")[2] for each in (changed, options)]
        assert waits[0] == waits[1], smaller
        counts[smaller["change"]] += 1


def check_start(inputs, words):
    """Each request that would start now does, and so does the job on each of its places."""
    inputs = [*inputs, "-u", "grace"]
    answer = lml("fit", inputs, words)
    advice = [pasted(smaller["request"]) for smaller in answer["smaller"]]
    if answer["starts"] == "now" and answer["options"] and "No hosts" not in str(answer["caveats"]):
        best = answer["options"][0]
        advice.append([*words, "-p", best["partition"], "-w", best["nodes"]])
    for request in advice:
        assert lml("fit", inputs, request)["starts"] == "now", (words, request)
        counts["starts"] += 1


def check_action(inputs, options):
    """The command of preempt is the request, on the proposed nodes and at the same cost."""
    proposal = lml("preempt", inputs, as_words(options))
    if not proposal["action"]:
        return
    best = proposal["options"][0]
    program, *words = pasted(proposal["action"])
    printed = as_options(words)
    wanted = {**options, "--partition": best["partition"], "--nodelist": best["nodes"]}
    if "--exclusive" in printed:
        wanted.setdefault("--exclusive", None)
    assert (program, printed) == ("sbatch", wanted), (proposal["action"], wanted)
    again = lml("preempt", inputs, words)["options"][0]
    assert (again["nodes"], len(again["victims"])) == (best["nodes"], len(best["victims"])), words
    fits = lml("fit --room", inputs, words)["fits"]
    assert fits == ("later" if best["victims"] else "now") or not best["proven"], words
    counts["actions"] += 1


def check_options(state, count, rng):
    inputs, names = ["-i", state], set()
    for _ in range(count):
        options = random_options(rng)
        names |= set(options)
        answer = lml("fit --room", inputs, as_words(options))
        if "--gpus-per-node" in options:
            options["--gres"] = "gpu:" + options.pop("--gpus-per-node")
        printed = as_options(pasted(answer["request"]))
        if options.keys() & {"--threads-per-core", "--sockets-per-node"} and "--ntasks" in printed:
            options.setdefault("--ntasks", printed["--ntasks"])  # as sbatch works that out
        assert printed == options, (answer["request"], options)
        check_advice(inputs, options, answer)
        check_action(inputs, options)
        check_start(inputs, as_words(options))
    usage = subprocess.check_output([LML_SLURM, "fit", "--help"], text=True)
    helped = set(re.findall("--[a-z-]+", re.search("(?s)As for sbatch:.*Also:", usage)[0]))
    assert helped - names == {"--segment", "--array", "--dependency"}  # which other tests have
    assert min(counts["actions"], counts["starts"]) > count / 10


def random_job(rng, job_id):
    """With what Slurm works out itself: the nodes, tasks and CPUs that the user left open."""
    partition = rng.choice(list(HOSTS))
    nodes = rng.choice([1, 2, 3, 4, 8])
    per_node = rng.choice([0, 0, 2, 8])
    tasks = nodes * (per_node or rng.choice([1, 1, 4, 30]))
    cpus = rng.choice([1, 1, 2, 8])
    gpus = [f"TresPerNode=gres:gpu:{rng.choice([1, 4])}", f"TresPerJob=gres:gpu:{nodes * 2}",
            f"TresPerTask=gres:gpu:1 CpusPerTres=gres:gpu:{cpus}", "TresPerTask=gres:nic:1",
            "TresPerSocket=gres:gpu:1", "" if per_node else "NtasksPerTRES=1"]

    def sometimes(text):
        return text if rng.random() < 0.2 else ""

    return " ".join([
        f"JobId={job_id} JobName=x UserId=ann(1) Priority=1 QOS={rng.choice(['normal', 'high'])}",
        "JobState=PENDING Reason=Resources",
        f"TimeLimit={rng.choice(['00:30:00', '20:00:00', 'UNLIMITED'])} Partition={partition}",
        sometimes(f"ReqNodeList={rng.choice(HOSTS[partition])}"),
        f"NumNodes={nodes}{rng.choice(['', f'-{nodes}', f'-{nodes + 2}'])} NumCPUs={tasks * cpus}",
        f"NumTasks={rng.choice([tasks, tasks if partition == 'gpu' else 'N/A'])} CPUs/Task={cpus}",
        f"NtasksPerN:B:S:C={per_node}:0:*:* MinCPUsNode={max(per_node, 1) * cpus}",
        rng.choice(["MinMemoryNode=20G", "MinMemoryCPU=2G"]),
        sometimes(f"Features={rng.choice(ODD_FEATURES)}"),
        f"OverSubscribe={rng.choice(['OK', 'OK', 'NO'])} Contiguous={rng.choice([0] * 9 + [1])}",
        "Command=x", sometimes("Switches=1@00:05:00"),
        rng.choice(gpus) if partition == "gpu" else "",
    ])


def check_jobs(state, count, rng):
    ids = range(9000, 9000 + count)
    with open("jobs.txt", "w", encoding="ascii") as file:
        file.writelines(random_job(rng, job_id) + "\n" for job_id in ids)
    subprocess.run([LML_SLURM, "-q", "-i", state, "-i", "jobs.txt", "-o", "state.xml"], check=True)
    inputs = ["-i", "state.xml"]
    for job_id in ids:
        answer = lml("fit --room", inputs, ["-j", str(job_id)])
        words = pasted(answer["request"])
        again = lml("fit --room", inputs, words)
        if any("may have lifted that limit" in caveat for caveat in answer["caveats"]):
            assert again["fits"] in ("never", "unknown")  # for a new job, only its QOS may have
            continue
        for key in "request", "fits", "options", "latest_start":
            assert again[key] == answer[key], (job_id, key, answer["request"])
        check_advice(inputs, as_options(words), answer)


def main(kind, state, count, seed):
    check = {"options": check_options, "jobs": check_jobs}[kind]
    check(state, int(count), random.Random(int(seed)))
    print(dict(counts))
    assert len(counts) > 5


if __name__ == "__main__":
    main(*sys.argv[1:])
