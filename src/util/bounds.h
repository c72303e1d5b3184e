/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The limits past which input is refused. doc/inputs.md lists the main ones for users. */
#ifndef LML_UTIL_BOUNDS_H
#define LML_UTIL_BOUNDS_H

enum {
    MAX_NODES = 250000,
    MAX_JOBS = 5000000,
    MAX_CPUS = 65535,   /* on one node; also the limit for GPUs */
    MAX_RESOURCES = 64, /* names and types of GRES, with CPUs and memory, on one node */
    MAX_GPU_TYPES = 1000,
    MAX_SWITCH_LEVELS = 32,
    MAX_PORT_NUMBER = 255, /* InfiniBand's own */
    MAX_RAILS = 64,        /* a name with more adapters is shared by many hosts */
    MAX_INCLUDE_DEPTH = 16,
    MAX_LINE_BYTES = 16 << 20,
    MAX_REQUEST_BYTES = 64 << 20,
    MAX_NAME_BYTES = 255,
    /* Host names in all the lists of jobs and switches together. Ranges let a few bytes name
     * many hosts, so the limits above do not bound this. */
    MAX_MENTIONS = 25000000,
    /* The nodes of all jobs together, not counting the first node of each job. */
    MAX_FURTHER_NODES = 2000000,
    /* CPUs plus GPUs: a limit for the sum over all nodes, and for the sum over all jobs. */
    MAX_CLUSTER_CPUS = 100000000,
    /* The ranges in all sets of ids that jobs hold, not counting the first range of each set. */
    MAX_FURTHER_RANGES = 5000000,
    /* A request is tried once for each partition and component, each time on all nodes. */
    MAX_TRIES = 1000,
    MAX_NODES_TO_TRY = 5000000,
    /* Each backfill window is tried on all nodes of its partition. */
    MAX_NODES_IN_WINDOWS = 50000000,
    /* Host names in the lists of switches alone, which are sorted, kept and written out again. */
    MAX_SWITCH_MENTIONS = 2500000,
    MAX_SWITCH_MENTION_BYTES = 64 << 20,
    MAX_SWITCH_NAME_BYTES = 1024, /* the name is part of the path of every node below */
    /* The cables under each switch that has both nodes and children, summed. */
    MAX_CABLES_UNDER_MIXED = 250000000,

    MAX_INCLUDED_FILES = 10000,
    MAX_INCLUDED_BYTES = 16 << 20, /* in all included files together */
    MAX_YAML_BYTES = 32 << 20,
    MAX_YAML_DEPTH = 100,
    MAX_YAML_ENTRIES = 500000,
    MAX_YAML_LABELS = 10000,
    MAX_JSON_BYTES = 16 << 20, /* in one record, not counting blanks */
    MAX_JSON_VALUES = 500000,

    /* Text whose records differ at all does not pack better than about 170 to 1. */
    MAX_GZIP_RATIO = 250,
    GZIP_UNCHECKED_BYTES = 4 << 20,
};

#endif
