#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""The layouts that go back and forth between PTP and its server.

    layouts.py REQUEST ANSWER   fail unless the answer keeps the request's table settings
    layouts.py --next ANSWER    print the request that PTP would send after this answer
    layouts.py --looks ANSWER   print each node with the attributes that PTP draws it by
"""
import sys
import xml.etree.ElementTree as ET

from lmlcheck import RESERVED, VIEWS, children, indices, names

STATUS_FILTERS = dict(zip(VIEWS, [[("=", "RUNNING")], [("!=", "RUNNING")]]))


def columns(layout):
    """The settings of each column. A status without a filter counts as having the default one."""
    found = []
    for c in sorted(layout.iter("column"), key=lambda column: int(column.get("pos"))):
        filters = [(s.get("rel", "=~"), s.get("value")) for s in c.iter("select")]
        if c.get("key") == "status" and not filters:
            filters = STATUS_FILTERS[layout.get("gid")]
        found.append((c.get("key"), float(c.get("width")), c.get("active"),
                      c.get("sorted", "false"), filters))
    return found


def compare(request, answer):
    for asked in request.iter("tablelayout"):
        given = answer.find(f"tablelayout[@gid='{asked.get('gid')}']")
        wanted, got = columns(asked), columns(given)
        assert got[:len(wanted)] == wanted, (wanted, got)
        assert all(column[2] == "false" for column in got[len(wanted):]), got
        keys = {c.get("id"): c.get("name")
                for c in answer.iterfind(f"table[@id='{asked.get('gid')}']/column")}
        assert keys == {c.get("cid"): c.get("key") for c in given if c.get("key") not in RESERVED}


def print_next_request(answer):
    request = ET.Element("layout")
    request.extend(answer.findall("tablelayout"))
    layout = answer.find("nodedisplaylayout")
    hint = answer.find(f"nodedisplay[@id='{layout.get('gid')}']/scheme")
    hint.tag = "schemehint"
    layout.insert(0, hint)
    request.append(layout)
    print(ET.tostring(request, encoding="unicode"))


def print_looks(scheme, layout, name=""):
    """The first element that has a place's index counts, and nothing is inherited."""
    for el in children(scheme):
        for index, own_name in zip(indices(el), names(el)):
            look = next((e for e in children(layout) if index in indices(e)), None)
            if any(children(child) for child in children(el)):
                print_looks(el, look, name + own_name)
            else:
                attributes = {} if look is None else look.attrib
                print(name + own_name, *(f"{key}={attributes[key]}" for key in sorted(attributes)))


def main(first, second):
    answer = ET.parse(second).getroot()
    if first == "--next":
        print_next_request(answer)
    elif first == "--looks":
        print_looks(answer.find("nodedisplay/scheme"), answer.find("nodedisplaylayout/el0"))
    else:
        compare(ET.parse(first).getroot(), answer)


if __name__ == "__main__":
    main(*sys.argv[1:])
