/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The limits past which input is refused. doc/inputs.md lists them for users. */
#ifndef LML_UTIL_BOUNDS_H
#define LML_UTIL_BOUNDS_H

enum {
    MAX_NODES = 250000,
    MAX_JOBS = 5000000,
    MAX_CPUS = 65535, /* on one node; the same holds for GPUs */
    MAX_SWITCH_LEVELS = 32,
    MAX_PORT_NUMBER = 255, /* InfiniBand's own */
    MAX_INCLUDE_DEPTH = 16,
    MAX_LINE_BYTES = 16 << 20,
    MAX_REQUEST_BYTES = 64 << 20,
    MAX_NAME_BYTES = 255,
    /* Host names in all the lists of jobs and switches together. Ranges let a few bytes name
     * many hosts, so the limits above do not bound this. */
    MAX_MENTIONS = 25000000,
};

#endif
