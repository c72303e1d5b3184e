#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""random_rails.py COUNT: hold the trees of so many random rail fabrics against their cables."""
import contextlib
import io
import json
import os
import random
import subprocess
import sys

import genfabric


def design(rng):
    """The switches with their cables, and the hosts of each unit. Hosts have no number at their
    end, so that no list of them is folded."""
    rails = rng.choice([2, 2, 4, 8])
    style = rng.choice(["spines for each rail", "shared spines", "a subnet for each rail"])
    switches, units = {}, []
    for pod in range(rng.randint(1, 3)):
        for _ in range(rng.randint(1, 3)):
            hosts = [f"u{len(units)}h{i}x" for i in range(rng.randint(2, 9))]
            for rail in range(rails):
                plane = "" if style == "shared spines" else rail
                spines = [f"spine{pod}-{plane}{side}" for side in "ab"]
                core = f"core{rail}" if style == "a subnet for each rail" else "core"
                switches[f"leaf{len(units)}-{rail}"] = [f"{h}/{rail}" for h in hosts] + spines
                switches.update({spine: [core] for spine in spines})
                switches[core] = []
            units.append(hosts)
    order = rng.sample(list(switches), len(switches))  # which gives them their GUIDs
    return {name: switches[name] for name in order}, units, rails


def lose_adapters(rng, switches, units, rails):
    """Each leaf may lose a quarter of its hosts, or one. A unit's first host keeps all its
    adapters, and every other at least one."""
    lost = set()
    for hosts in units:
        spared = {host: rng.randrange(rails) for host in hosts[1:]}
        for rail in range(rails):
            exposed = [host for host in spared if spared[host] != rail]
            most = min(len(exposed), max(1, len(hosts) // 4))
            lost.update(f"{host}/{rail}" for host in rng.sample(exposed, rng.randint(0, most)))
    return {name: [peer for peer in peers if peer not in lost] for name, peers in switches.items()}


def groups_by_cables(switches):
    """For each host, all that it reaches through one switch, through three and through five."""
    neighbours = {name: set() for name in switches}
    hosts_on = {name: set() for name in switches}
    for name, peers in switches.items():
        for peer in peers:
            if peer in switches:
                neighbours[name].add(peer)
                neighbours[peer].add(name)
            else:
                hosts_on[name].add(peer.split("/")[0])
    groups = set()
    for host in set().union(*hosts_on.values()):
        reached = {name for name in switches if host in hosts_on[name]}
        for _ in range(3):
            groups.add(frozenset().union(*(hosts_on[name] for name in reached)))
            for _ in range(2):
                reached = reached.union(*(neighbours[name] for name in reached))
    return groups


def tree_of(switches):
    """The hosts under each switch of the tree, by its name."""
    with contextlib.redirect_stdout(io.StringIO()) as dump:
        genfabric.write(switches)
    command = [os.environ["LML_SLURM"], "topology", "--json", "-t", "-"]
    result = subprocess.run(command, input=dump.getvalue(), text=True, capture_output=True)
    assert result.returncode == 0 and "warning" not in result.stderr, result.stderr
    under = {}
    for switch in json.loads(result.stdout)["switches"]:
        if "nodes" in switch:
            under[switch["name"]] = frozenset(switch["nodes"].split(","))
        else:
            children = switch["switches"].split(",")
            under[switch["name"]] = frozenset().union(*(under[child] for child in children))
    return under


def main():
    for seed in range(int(sys.argv[1])):
        rng = random.Random(seed)
        switches, units, rails = design(rng)
        tree = tree_of(switches)
        groups = groups_by_cables(switches)
        assert set(tree.values()) == groups and len(tree) == len(groups), seed
        assert tree_of(lose_adapters(rng, switches, units, rails)) == tree, seed


if __name__ == "__main__":
    main()
