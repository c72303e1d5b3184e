#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""unlisted.py SETTING_TABLE_C <LISTINGS

Print each key and flag of "scontrol -o show" that the table of settings lacks, and then how many
were looked up.
"""
import collections
import fnmatch
import re
import sys

KINDS = {"NodeName": "NODE", "PartitionName": "PARTITION", "ReservationName": "RESERVATION",
         "LicenseName": "LICENSE", "JobId": "JOB", "QOS": "QOS_LIMITS"}
UNSET = ["", "(null)", "N/A", "NO", "NONE", "none"]


def read_table(path):
    """The names of the keys, under (KIND, None), and of each key's flags, under (KIND, KEY)."""
    table = collections.defaultdict(list)
    with open(path, encoding="utf-8") as file:
        rows = re.findall(r'\{ KIND_(\w+), (?:KEYS|"(\w+)"), \.class = \w+,([^}]*)\}', file.read())
    for kind, key, names in rows:
        table[kind, key or None] += "".join(re.findall(r'"([^"]*)"', names)).split()
    table["QOS_LIMITS", None].append("QOS")
    return table


def settings_of(lines):
    for line in lines:
        if re.match(r".* Configuration:", line):  # of a plugin; the listing of config comes last
            return
        if match := re.match(r"(\w+)(?:\[\d+\])? *= (.*)", line):
            yield "CLUSTER", match[1], match[2].strip()
        elif kind := KINDS.get(line.split("=")[0]):
            for key, value in re.findall(r"(?<!\S)([A-Z][^\s=]*)=(\S*)", line):
                yield kind, key, value


def main(path):
    table = read_table(path)
    seen = set()
    for kind, key, value in settings_of(sys.stdin):
        seen.add((kind, key, None))
        if (kind, key) in table and value not in UNSET:
            flags = set(re.split("[,+]", value)) - {"?"}  # libslurm's word for a bit without a name
            seen |= {(kind, key, flag.split("=")[0]) for flag in flags}
    for kind, key, flag in sorted(seen, key=str):
        if flag is None and key not in table[kind, None]:
            print(kind, key)
        elif flag and not any(fnmatch.fnmatch(flag.lower(), name.lower())
                              for name in table[kind, key]):
            print(kind, key, flag)
    print(len(seen), "looked up")


if __name__ == "__main__":
    main(*sys.argv[1:])
