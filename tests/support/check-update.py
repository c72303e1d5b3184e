#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Try "topology --update" on random fabrics, with random outdated files in random spellings.

    check-update.py PROGRAM SEEDS

It works in the current directory, and leaves the files of a seed that fails.
"""
import contextlib
import itertools
import json
import os
import random
import re
import subprocess
import sys

import genfabric


class Site:
    """A true tree: the children of each switch, and the hosts of each leaf."""

    def __init__(self, rng):
        self.rng, self.numbers = rng, itertools.count(1)
        self.children, self.hosts = {}, {}
        self.rails = rng.choice([1, 1, 2])
        self.roots = [self.grow(rng.randint(1, 3)) for _ in range(rng.choice([1, 1, 2]))]

    def grow(self, level):
        name = f"s{next(self.numbers)}"
        if level == 0:
            self.hosts[name] = [f"n{next(self.numbers)}" for _ in range(self.rng.randint(1, 4))]
        else:
            self.children[name] = [self.grow(level - 1) for _ in range(self.rng.randint(1, 3))]
        return name

    def dump(self, path):
        cables = {}
        for rail in range(self.rails):
            for leaf, hosts in self.hosts.items():
                cables[f"{leaf}r{rail}"] = [f"{host}/{rail}" for host in hosts]
            for switch, children in self.children.items():
                cables[f"{switch}r{rail}"] = [f"{child}r{other}" for child in children
                                              for other in range(self.rails)]
        leaf = self.rng.choice(list(self.hosts))
        if self.rails > 1 and len(self.hosts[leaf]) > 2:  # one of its hosts loses an adapter
            cables[f"{leaf}r{self.rng.randrange(self.rails)}"].pop()
        with open(path, "w") as file, contextlib.redirect_stdout(file):
            genfabric.write(dict(self.rng.sample(sorted(cables.items()), len(cables))))


def below(lists, switch):
    """The hosts under a switch. A list has names of switches, or else of hosts."""
    return set().union(*(below(lists, name) if name in lists else {name}
                         for name in lists[switch]))


def roots_of(lists):
    return lists.keys() - {name for names in lists.values() for name in names}


def outdate(rng, site, lists):
    """Make one of the mistakes that a file gathers over the years."""
    leaves = [name for name in lists if name in site.hosts]
    switch = rng.choice(list(lists))
    is_leaf = switch in site.hosts
    peers = [name for name in lists if (name in site.hosts) == is_leaf
             and depth_below(site, name) == depth_below(site, switch)]
    mistake = rng.choice(["move", "move", "forget", "retire", "split"])
    if mistake == "retire":
        lists[rng.choice(leaves)].append(f"gone{next(site.numbers)}")
    elif mistake == "split" and is_leaf and len(lists[switch]) > 1:
        twin = f"s{next(site.numbers)}"
        site.hosts[twin] = []
        lists[twin] = [lists[switch].pop()]
        for names in lists.values():
            names += [twin] * (switch in names)
    elif len(lists[switch]) > 1:
        name = lists[switch].pop(rng.randrange(len(lists[switch])))
        if mistake == "move":
            lists[rng.choice(peers)].append(name)
        else:
            forget(lists, name)


def depth_below(site, switch):
    return 1 + depth_below(site, site.children[switch][0]) if switch in site.children else 0


def forget(lists, switch):
    for name in lists.pop(switch, []):
        forget(lists, name)


def restyle(rng, site, lists):
    """Make one of the choices that are no mistakes: leave out a switch, or list a parallel one."""
    switch = rng.choice([name for name in lists if name not in site.hosts] or [None])
    if switch and rng.random() < 0.5:
        lists[switch + "b"] = list(lists[switch])
        for names in lists.values():
            names += [switch + "b"] * (switch in names)
    elif switch:
        children = lists.pop(switch)
        for names in lists.values():
            if switch in names:
                names[:] = [name for name in names if name != switch] + children


def spell_list(rng, names):
    items = []
    for prefix, run in itertools.groupby(names, lambda name: re.fullmatch(r"(.*?)\d*", name)[1]):
        numbers = [name[len(prefix):] for name in run]
        if all(numbers) and rng.random() < 0.5:
            items.append(f"{prefix}[{','.join(numbers)}]")
        else:
            items += [prefix + number for number in numbers]
    is_quoted = rng.random() < 0.3
    separators = [",", ",", ",\\\n", f",\\ # note {rng.random()}\n"]
    separators += [" ", ", "] * is_quoted
    text = items[0] + "".join(rng.choice(separators) + item for item in items[1:])
    return f'"{text}"' if is_quoted else text


def spell_entry(rng, switch, key, names):
    case = rng.choice([str, str, str.lower, str.upper])
    equals = rng.choice(["=", "=", " = "])
    gap = rng.choice([" ", "\t", "   ", " \\\n    "])
    return (rng.choice(["", "", "\n", f"# about {switch}\n", "  "])
            + f"{case('SwitchName')}{equals}{switch}{gap}{case(key)}{equals}"
            + spell_list(rng, names)
            + rng.choice(["", "", " LinkSpeed=100", f"  # {switch} is by the door", " "]) + "\n")


def parse(text):
    text = re.sub(r"[ \t]*(#.*)?\n", "\n", text.lstrip("\ufeff").replace("\r\n", "\n") + "\n")
    lists = {}
    for line in filter(str.strip, text.replace("\\\n", "").splitlines()):
        match = re.fullmatch(r'\s*switchname *= *(\S+)\s+(?:nodes|switches) *= *'
                             r'("[^"]+"|[^\s"]*[^\s",])( LinkSpeed=100)?\s*', line, re.I)
        assert match, line
        assert match[1] not in lists
        lists[match[1]] = []
        for prefix, ranges in re.findall(r'([^\s,"[]+)(?:\[(.*?)\])?', match[2]):
            ends = [part.split("-") for part in ranges.split(",") if part]
            lists[match[1]] += [f"{prefix}{number}" for end in ends
                                for number in range(int(end[0]), int(end[-1]) + 1)] or [prefix]
    return lists


def check_meaning(site, truth, old, new):
    known = {host for hosts in site.hosts.values() for host in hosts}
    leaves = {name: set(names) for name, names in new.items() if names[0] not in new}
    listed = [host for name in leaves for host in new[name]]
    strangers = {host for name in old for host in below(old, name)} - known
    assert sorted(listed) == sorted(known | strangers)
    for host in strangers:
        assert all(host in new[name] for name in old if host in old[name])
    for hosts in leaves.values():
        assert any(hosts & known <= set(real) for real in site.hosts.values())
    if site.rails == 1:  # else each rail may have a leaf of its own
        assert sum(bool(hosts & known) for hosts in leaves.values()) == sum(
            map(bool, site.hosts.values()))
    counted = known.difference(*(leaves[name] for name in roots_of(new) & leaves.keys()))
    for switch, real in itertools.product(new.keys() - leaves.keys(), site.children):
        ours, theirs = below(new, switch) & counted, below(truth, real) & counted
        assert site.rails > 1 or ours <= theirs or theirs <= ours or not ours & theirs, switch
    if len(site.roots) == 1 and is_joined(old, known):
        assert is_joined(new, known)


def is_joined(lists, known):
    sets = [below(lists, root) & known for root in roots_of(lists)]
    return set().union(*sets) in sets


def run(*arguments):
    command = [sys.argv[1], "topology", "-q", "-t", "dump", "--json", *arguments]
    result = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    assert result.returncode in (0, 1)
    return json.loads(result.stdout)


def faults():
    """Leaves out those that --update keeps on purpose."""
    return [fault for fault in run("--check", "topology.conf")["faults"]
            if fault["fault"] not in ("extra", "unjoined")]


def check_seed(seed):
    rng = random.Random(seed)
    site = Site(rng)
    site.dump("dump")
    truth = {**site.hosts, **site.children}
    old = {switch: list(names) for switch, names in truth.items()}
    mistakes = rng.randint(0, 6)
    for _ in range(mistakes):
        outdate(rng, site, old)
    if rng.random() < 0.5:
        restyle(rng, site, old)
    old["eth"] = ["viz1", "viz2"]
    line_end = rng.choice(["\n", "\r\n"])
    entries = {switch: spell_entry(rng, switch, "Switches" if names[0] in old else "Nodes", names)
               .replace("\n", line_end)
               for switch, names in rng.sample(sorted(old.items()), len(old))}
    before = rng.choice(["", "\ufeff"]) + "".join(entries.values())
    before = before.rstrip(line_end) if rng.random() < 0.2 else before
    for path in "topology.conf", "before.conf":
        with open(path, "wb") as file:
            file.write(before.encode())

    was_wrong = bool(faults())
    assert mistakes or not was_wrong
    assert bool(run("--update", "topology.conf")["changes"]) == was_wrong
    with open("topology.conf", "rb") as file:
        after = file.read().decode()
    new = parse(after)
    assert (after != before) == was_wrong
    check_meaning(site, truth, old, new)
    for switch, entry in entries.items():
        assert sorted(new.get(switch, [])) != sorted(old[switch]) or entry.rstrip() in after
    place = 0
    for comment in re.findall(r"#[^\r\n]*", before):
        place = after.index(comment, place)
    assert after.count("\n") == after.count(line_end) and after[0] in before[0] + "#"

    assert not faults()
    inode = os.stat("topology.conf").st_ino
    assert not run("--update", "topology.conf")["changes"]
    assert os.stat("topology.conf").st_ino == inode


if __name__ == "__main__":
    for number in range(int(sys.argv[2])):
        print(f"\rseed {number}", end=" ", file=sys.stderr)
        check_seed(number)
