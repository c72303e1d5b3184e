#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Compare every CPU and GPU that an LML file draws with "scontrol -d show job".

Slurm's own tools name the running jobs and expand their host lists, so nothing here is shared
with the program under test. Prints the counts, or exits 1 with the differences.
"""
import argparse
import re
import subprocess
import sys
from collections import Counter
from functools import lru_cache
from pathlib import Path

from lmlcheck import Document

SHARE = re.compile(r"^ +Nodes=(\S+) CPU_IDs=(\S+) Mem=\d+ GRES=(.*)$", re.M)


def slurm(*words):
    return subprocess.check_output(words).decode("latin-1")


@lru_cache(maxsize=None)
def hosts(hostlist):
    if hostlist.replace("-", "").isalnum():
        return [hostlist]
    return slurm("scontrol", "show", "hostnames", hostlist).split()


def numbers(ranges):
    for part in ranges.split(","):
        first, _, last = part.partition("-")
        yield from range(int(first), int(last or first) + 1)


def held(job, listing):
    """Yield (host, "cpu" or "gpu", number); a GPU that Slurm only counts has the number None."""
    record = next(r for r in listing.split("\n\n") if r.startswith(f"JobId={job} "))
    for hostlist, cpus, gres in SHARE.findall(record):
        numbered = re.search(r"IDX:(\d[-,\d]*)", gres)
        counted = re.search(r"gpu\S*:(\d+)", gres)
        gpus = [None] * int(counted[1]) if counted else []
        if numbered:
            gpus = list(numbers(numbered[1]))
        for host in hosts(hostlist):
            yield from ((host, "cpu", cpu) for cpu in numbers(cpus))
            yield from ((host, "gpu", gpu) for gpu in gpus)


def drawn(document):
    """Yield (oid, (host, kind, number)) for each cell in the colour of a job, seen or hidden."""
    for node in document.nodes():
        for kind, cells in (("cpu", node.cores), ("gpu", node.gpus)):
            for number, oid in enumerate(map(document.look_of, cells)):
                if oid.startswith("j") or oid == "busy":
                    yield oid, (node.name, kind, number)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--only-uid", help="expect the jobs of all others as hidden")
    parser.add_argument("--counted", action="store_true", help="compare no ids, only counts")
    args = parser.parse_args()

    expected = Counter()
    listing = slurm("scontrol", "-a", "-d", "show", "job")
    jobs = slurm("squeue", "-ah", "-t", "RUNNING,CONFIGURING", "-o", "%A %U").splitlines()
    for job, uid in map(str.split, jobs):
        for host, kind, number in held(job, listing):
            if args.only_uid in (None, uid):
                expected["j" + job, host, kind, None if args.counted else number] += 1
            else:
                expected["busy", host, kind, None] += 1
    found = Counter()
    for oid, (host, kind, number) in drawn(Document(args.file.read_bytes())):
        found[oid, host, kind, None if (oid, host, kind, None) in expected else number] += 1

    wrong = [f"not drawn: {cell}" for cell in expected - found]
    wrong += [f"not in scontrol: {cell}" for cell in found - expected]
    if wrong or not expected:
        sys.exit("\n".join(wrong[:20]) or "no job is running")
    kinds = Counter(kind for _, _, kind, number in expected if number is not None)
    print(f"{len(jobs)} jobs, {kinds['cpu']} numbered CPUs, {kinds['gpu']} numbered GPUs")


if __name__ == "__main__":
    main()
