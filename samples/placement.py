#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Print where a job's nodes are, and how far each is from the first.

    placement.py                 inside a job: its own nodes, from the live cluster
    placement.py JOB [FILE]      a job of the live cluster, or of saved state

It loads liblml_slurm with ctypes. If that is not in a standard place, set LD_LIBRARY_PATH.
"""

import ctypes
import os
import signal
import sys
from ctypes import POINTER, c_char_p, c_double, c_int, c_void_p
from typing import List, NamedTuple, Optional


class Node(NamedTuple):
    name: str
    display_index: int
    path: str  # the switches above it, as in "core/leaf3"
    code: str  # its place among the job's nodes, as in "1.0"
    hops: int  # from the first node; -1 if they are unconnected


class PlacementError(Exception):
    """The cluster cannot be read, or has no such job."""


class ErrorText(ctypes.Structure):
    """struct lml_slurm_error."""

    _fields_ = [("text", ctypes.c_char * 1024)]


def load_library() -> ctypes.CDLL:
    library = ctypes.CDLL("liblml_slurm.so.1")
    cluster, error = c_void_p, POINTER(ErrorText)

    def declare(name: str, result: Optional[type], *arguments: type) -> None:
        function = getattr(library, "lml_slurm_" + name)
        function.restype = result
        function.argtypes = arguments

    declare("open_live", cluster, c_double, error)
    declare("open_file", cluster, c_char_p, error)
    declare("close", None, cluster)
    declare("select_job", c_int, cluster, c_char_p, error)
    declare("node_name", c_char_p, cluster, c_int)
    declare("node_index", c_int, cluster, c_int)
    declare("node_path", c_char_p, cluster, c_int)
    declare("node_code", c_char_p, cluster, c_int)
    declare("hops", c_int, cluster, c_int, c_int)
    return library


def node_at(library: ctypes.CDLL, cluster: int, position: int) -> Node:
    return Node(
        name=library.lml_slurm_node_name(cluster, position).decode(),
        display_index=library.lml_slurm_node_index(cluster, position),
        path=library.lml_slurm_node_path(cluster, position).decode(),
        code=library.lml_slurm_node_code(cluster, position).decode(),
        hops=library.lml_slurm_hops(cluster, 0, position),
    )


def placement(job: Optional[str] = None, file: Optional[str] = None) -> List[Node]:
    """The nodes of a job, by default the one that we run in, in display order."""
    library = load_library()
    error = ErrorText()
    if file is None:
        cluster = library.lml_slurm_open_live(0, error)
    else:
        cluster = library.lml_slurm_open_file(os.fsencode(file), error)
    if not cluster:
        raise PlacementError(error.text.decode())
    try:
        job_id = None if job is None else os.fsencode(job)
        count = library.lml_slurm_select_job(cluster, job_id, error)
        if count < 0:
            raise PlacementError(error.text.decode())
        return [node_at(library, cluster, position) for position in range(count)]
    finally:
        library.lml_slurm_close(cluster)


def main(arguments: List[str]) -> int:
    if len(arguments) > 2:
        print("usage: placement.py [JOB [FILE]]", file=sys.stderr)
        return 2
    try:
        nodes = placement(*arguments)
    except (OSError, PlacementError) as error:
        print(f"placement: {error}", file=sys.stderr)
        return 2
    for node in nodes:
        print(f"{node.name} index={node.display_index} path={node.path} code={node.code} "
              f"hops={node.hops}")
    return 0


if __name__ == "__main__":
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # end quietly in front of head
    sys.exit(main(sys.argv[1:]))
