#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Write a fabric as ibnetdiscover would, for lml_slurm or for ibsim.

    genfabric.py HOSTS    a fat tree: 20 hosts a leaf, 20 leaves and 2 spines a pod, 2 cores
    genfabric.py -        the cables on standard input

There, a line such as "leaf1: spine n1 n2/1" cables a switch to other devices. Whatever starts a
line is a switch, and the rest are adapters: "n2/1" is "n2 mlx5_1", and "n1" is "n1 mlx5_0".
GUIDs count up from 1 in the order of the lines, and from 0x1000001 for adapters.
"""
import sys


def fat_tree(hosts):
    leaves = (hosts + 19) // 20
    pods = (leaves + 19) // 20
    for leaf in range(leaves):
        names = [f"n{i + 1}" for i in range(leaf * 20, min(leaf * 20 + 20, hosts))]
        yield f"leaf{leaf + 1}", names + [f"pod{leaf // 20 + 1}{side}" for side in "ab"]
    for side in "ab":
        for pod in range(pods):
            yield f"pod{pod + 1}{side}", [f"core{side}"]
        yield f"core{side}", []


def read_cables(lines):
    for line in filter(str.strip, lines):
        switch, peers = line.split(":")
        yield switch.strip(), peers.split()


def write(switches):
    ids = {name: f"S-{i + 1:016x}" for i, name in enumerate(switches)}
    ports = {name: [] for name in switches}
    for name, peers in switches.items():
        for peer in peers:
            if peer not in ids:
                ids[peer] = f"H-{0x1000001 + len(ids) - len(switches):016x}"
                ports[peer] = []
            ports[name].append((peer, len(ports[peer]) + 1))
            ports[peer].append((name, len(ports[name])))
    for name, cables in ports.items():
        host, _, rail = name.partition("/")
        kind, text = ("Switch", name) if name in switches else ("Ca", f"{host} mlx5_{rail or 0}")
        print(f"vendid=0x2c9\n{kind.lower()}guid=0x{ids[name][2:]}")
        print(f'{kind}\t{max(len(cables), 1)} "{ids[name]}"\t\t# "{text}"')
        for port, (peer, peer_port) in enumerate(cables, 1):
            print(f'[{port}]\t"{ids[peer]}"[{peer_port}]')
        print()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    write(dict(read_cables(sys.stdin) if sys.argv[1] == "-" else fat_tree(int(sys.argv[1]))))
