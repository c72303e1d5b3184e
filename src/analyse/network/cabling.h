/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a topology file matches the cables: by which hosts share a switch, not by names. */
#ifndef LML_ANALYSE_NETWORK_CABLING_H
#define LML_ANALYSE_NETWORK_CABLING_H

#include "model/filter.h"

enum finding_kind {
    FINDING_MISCABLED,
    FINDING_MISSING, /* cabled, but not in the file */
    FINDING_EXTRA    /* in the file, but not cabled */
};

/* Hosts with the same fault. */
struct finding {
    enum finding_kind kind;
    const char *listed;  /* their switch in the file, or NULL */
    const char *cabled;  /* their switch in the source, or NULL */
    const char *belongs; /* the file's name for that, or NULL */
    struct names hosts;
};

/* A zeroed one is empty. It borrows both snapshots. */
struct findings {
    struct VEC_OF(struct finding) list;
};

/* Fill the zeroed findings with what file says and the cables of source do not. Only the hosts
 * that each selection has of its snapshot are reported. */
void cabling_check(struct findings *findings, const struct snapshot *file,
                   const struct selection *in_file, const struct snapshot *source,
                   const struct selection *in_source);
void findings_release(struct findings *findings);

#endif
