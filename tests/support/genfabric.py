#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Write a fabric as ibnetdiscover would, for lml_slurm or for ibsim.

    genfabric.py HOSTS        a fat tree: 20 hosts a leaf, 20 leaves and 2 spines a pod, 2 cores
    genfabric.py HOSTS RAILS  one with no oversubscription, and a leaf for 32 hosts on each rail
    genfabric.py -            the cables on standard input

There, a line such as "leaf1: spine n1 n2/1" cables a switch to other devices. Whatever starts a
line is a switch, and the rest are adapters: "n2/1" is "n2 mlx5_1", and "n1" is "n1 mlx5_0".
A cable runs at 4xHDR, unless it is given as "n1@4xEDR". GUIDs count up from 1 in the order of the
lines; those of adapters leave room for their ports' GUIDs. Ports count up as cables are named.
"""
import sys
from collections.abc import Iterable, Iterator

Cables = Iterator[tuple[str, list[str]]]
HALF = 32  # of the ports of a switch in a fabric with rails


def fat_tree(hosts: int) -> Cables:
    leaves = (hosts + 19) // 20
    pods = (leaves + 19) // 20
    for leaf in range(leaves):
        names = [f"n{i + 1}" for i in range(leaf * 20, min(leaf * 20 + 20, hosts))]
        yield f"leaf{leaf + 1}", names + [f"pod{leaf // 20 + 1}{side}" for side in "ab"]
    for side in "ab":
        for pod in range(pods):
            yield f"pod{pod + 1}{side}", [f"core{side}"]
        yield f"core{side}", []


def rail_tree(hosts: int, rails: int) -> Cables:
    units = (hosts + HALF - 1) // HALF
    pods = (units + HALF - 1) // HALF
    cores = max(1, pods * rails // 2)  # for each place that a spine can have in its pod
    for rail in range(rails):
        for unit in range(units):
            numbers = range(unit * HALF, min(unit * HALF + HALF, hosts))
            spines = [f"spine{unit // HALF}-{rail}-{place}" for place in range(HALF)]
            yield f"leaf{unit}-{rail}", [f"n{i + 1}/{rail}" for i in numbers] + spines
    for place in range(HALF):
        for row in range(pods * rails):
            above = [f"core{place}-{(row + i) % cores}" for i in range(HALF)]
            yield f"spine{row // rails}-{row % rails}-{place}", above
        for core in range(cores):
            yield f"core{place}-{core}", []


def read_cables(lines: Iterable[str]) -> Cables:
    for line in filter(str.strip, lines):
        switch, peers = line.split(":")
        yield switch.strip(), peers.split()


def write(switches: dict[str, list[str]]) -> None:
    def description(name: str) -> str:
        host, _, rail = name.partition("/")
        return name if name in switches else f"{host} mlx5_{rail or 0}"

    ids = {name: f"S-{i + 1:016x}" for i, name in enumerate(switches)}
    ports: dict[str, list[tuple[str, int, str]]] = {name: [] for name in switches}
    for name, peers in switches.items():
        for word in peers:
            peer, _, rate = word.partition("@")
            if peer not in ids:
                ids[peer] = f"H-{0x1000000 + 16 * len(ids):016x}"
                ports[peer] = []
            ports[name].append((peer, len(ports[peer]) + 1, rate or "4xHDR"))
            ports[peer].append((name, len(ports[name]), rate or "4xHDR"))
    for name, cables in ports.items():
        kind, own_lid = ("Switch", "") if name in switches else ("Ca", "lid 0 lmc 0 ")
        print(f"vendid=0x2c9\n{kind.lower()}guid=0x{ids[name][2:]}")
        print(f'{kind}\t{max(len(cables), 1)} "{ids[name]}"\t\t# "{description(name)}"')
        for port, (peer, peer_port, rate) in enumerate(cables, 1):
            print(f'[{port}]\t"{ids[peer]}"[{peer_port}]\t\t'
                  f'# {own_lid}"{description(peer)}" lid 0 {rate}')
        print()


if __name__ == "__main__":
    if sys.argv[1:] == ["-"]:
        write(dict(read_cables(sys.stdin)))
    elif len(sys.argv) == 2:
        write(dict(fat_tree(int(sys.argv[1]))))
    elif len(sys.argv) == 3:
        write(dict(rail_tree(int(sys.argv[1]), int(sys.argv[2]))))
    else:
        sys.exit(__doc__)
