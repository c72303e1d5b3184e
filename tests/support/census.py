#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Count what is on standard input, with none of lml_slurm's code.

    census.py switches   from "NAME|HOSTS|CHILDREN" lines: switches, leaves, hosts, components
    census.py listed     from "scontrol -d show job": each running core or GPU, with its job
    census.py shown      the same from the output of "lmlcheck.py --nodes"
"""
import re
import sys


def numbers(ranges):
    for part in ranges.split(","):
        low, _, high = part.partition("-")
        for number in range(int(low), int(high or low) + 1):
            yield str(number).zfill(len(low))


def hosts(hostlist):
    for item in re.findall(r"(?:[^,\[]|\[[^]]*\])+", hostlist):
        bracket = re.fullmatch(r"(.*?)\[(.*?)\](.*)", item)
        if not bracket:
            yield item
            continue
        for number in numbers(bracket[2]):
            yield from hosts(bracket[1] + number + bracket[3])


def switches(text):
    rows = [line.split("|") for line in text.splitlines()]
    leaves = [set(hosts(nodes)) for _, nodes, _ in rows if nodes != "-"]
    groups = []
    for name, _, children in rows:
        group = {name, *hosts(children)} - {"-"}
        touched = [other for other in groups if other & group]
        groups = [other for other in groups if not other & group] + [group.union(*touched)]
    yield f"{len(rows)} {len(leaves)} {len(set().union(*leaves))} {len(groups)}"


def listed(text):
    for record in re.split(r"^JobId=", text, flags=re.M)[1:]:
        if not re.search(r"^   JobState=RUNNING ", record, re.M):
            continue
        job = record.split()[0]
        for nodes, cpus, rest in re.findall(r"^ +Nodes=(\S+) CPU_IDs=(\S+)(.*)", record, re.M):
            gpus = re.findall(r"gpu[^(]*\(IDX:([0-9,-]+)\)", rest)
            for host in hosts(nodes):
                yield from (f"{host} cores {cpu} j{job}" for cpu in numbers(cpus))
                yield from (f"{host} gpus {gpu} j{job}" for ids in gpus for gpu in numbers(ids))


def shown(text):
    for line in text.splitlines():
        _, path, *words = line.split()
        for word in words:
            ids, _, oid = word.partition("=")
            if not oid:
                kind = word
            elif oid.startswith("j"):
                yield from (f"{path.split('/')[-1]} {kind} {i} {oid}" for i in numbers(ids))


if __name__ == "__main__":
    count = {"switches": switches, "listed": listed, "shown": shown}[sys.argv[1]]
    print(*sorted(count(sys.stdin.buffer.read().decode(errors="replace"))), sep="\n")
