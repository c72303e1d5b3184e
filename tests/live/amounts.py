#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Compare the amounts in "tree --long --json", on standard input, with "scontrol -d show node"."""
import json
import re
import subprocess
import sys
from collections import Counter


def hosts(switches):
    for switch in switches:
        yield from switch["hosts"]
        yield from hosts(switch["switches"])


def gres(text):
    """Yield the name, type, count and detail of each entry."""
    pattern = r"(\w+)(?::([^:,]+))?:(\d+)(?:\(([^)]*)\))?(?:,|$)"
    for name, kind, count, detail in re.findall(pattern, text.replace(":(null)", "")):
        yield name, kind or "untyped", int(count), detail


def gpus_in_use(text):
    used = Counter()
    for name, kind, count, detail in gres(text):
        if name == "gpu" or name == "shard" and detail.startswith("IDX"):
            used[kind] += count
        elif name == "shard":  # a GPU that is held whole has "-/", and is counted above
            used[kind] += sum(not part.startswith(("0/", "-/")) for part in detail.split(","))
    return used


def expected(node):
    amounts = {
        "cpus": (int(node["CPUTot"]), int(node["CPUAlloc"])),
        "memory": (int(node["RealMemory"]), int(node["AllocMem"])),
    }
    used = gpus_in_use(node.get("GresUsed", ""))
    for name, kind, count, _ in gres(node["Gres"]):
        if name == "gpu":
            amounts[kind] = (count, used[kind])
    return amounts


def main():
    listing = subprocess.check_output(["scontrol", "-a", "-d", "-o", "show", "node"], text=True)
    nodes = [dict(re.findall(r"(\w+)=(\S*)", line)) for line in listing.splitlines()]
    ours = {host["name"]: host for host in hosts(json.load(sys.stdin)["switches"])}
    in_use = Counter()
    for node in nodes:
        host = ours.pop(node["NodeName"])
        parts = {"cpus": host["cpus"], "memory": host["memory"], **host["gpus"]["types"]}
        found = {name: (part["total"], part["used"]) for name, part in parts.items()}
        if found != expected(node) or any(part["unknown"] for part in parts.values()):
            sys.exit(f"{node['NodeName']}: scontrol has {expected(node)}, and we {parts}")
        in_use.update({name: used for name, (_, used) in found.items()})
    if ours:
        sys.exit(f"not in scontrol: {sorted(ours)}")
    print("in use:", *sorted(name for name, count in in_use.items() if count))


if __name__ == "__main__":
    main()
