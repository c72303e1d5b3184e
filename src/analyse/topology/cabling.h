/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a topology file matches the cables: by which hosts share a switch, not by names. */
#ifndef LML_ANALYSE_TOPOLOGY_CABLING_H
#define LML_ANALYSE_TOPOLOGY_CABLING_H

#include "model/filter.h"

enum finding_kind {
    FINDING_MISCABLED,
    FINDING_MISSING,   /* cabled, but not in the file */
    FINDING_EXTRA,     /* in the file, but not cabled */
    FINDING_MISPLACED, /* a switch under the wrong parent */
    FINDING_UNJOINED   /* the children of a switch, which no cable joins */
};

/* Hosts or switches with the same fault. Parallel switches are named by a host list. */
struct finding {
    enum finding_kind kind;
    const char *switches; /* of the file, as a host list; NULL if the fault is the hosts' own */
    const char *listed;   /* the switch above them in the file, or NULL */
    const char *cabled;   /* that in the source, or NULL */
    const char *belongs;  /* the file's name for that, or NULL */
    struct names hosts;
};

/* A zeroed one is empty. It borrows both snapshots. */
struct findings {
    struct VEC_OF(struct finding) list;
    struct names unjoined_roots; /* that cables join, but no listed switch; this is no fault */
    struct strtab strings;       /* private */
};

/* Fill the zeroed findings with what file says and the cables of source do not. Only the hosts
 * that each selection has of its snapshot are reported, and the switches above them. */
void cabling_check(struct findings *findings, const struct snapshot *file,
                   const struct selection *in_file, const struct snapshot *source,
                   const struct selection *in_source);
void findings_release(struct findings *findings);

#endif
