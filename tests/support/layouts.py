#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""layouts.py REQUEST ANSWER: fail unless the answer keeps the request's table settings."""
import sys
import xml.etree.ElementTree as ET


def columns(layout):
    ordered = sorted(layout.iter("column"), key=lambda column: int(column.get("pos")))
    return [(c.get("key"), float(c.get("width")), c.get("active"), c.get("sorted", "false"),
             [(s.get("rel"), s.get("value")) for s in c.iter("select")]) for c in ordered]


request, answer = (ET.parse(path).getroot() for path in sys.argv[1:])
for asked in request.iter("tablelayout"):
    given = answer.find(f"tablelayout[@gid='{asked.get('gid')}']")
    wanted, got = columns(asked), columns(given)
    assert got[:len(wanted)] == wanted, (wanted, got)
    assert all(column[2] == "false" for column in got[len(wanted):]), got
    names = {c.get("id"): c.get("name")
             for c in answer.iterfind(f"table[@id='{asked.get('gid')}']/column")}
    assert all(names[c.get("cid")] == c.get("key") for c in given), names
