/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A topology.conf in memory while it is being updated: its text, and what that means. */
#ifndef LML_CLI_TOPOLOGY_DRAFT_H
#define LML_CLI_TOPOLOGY_DRAFT_H

#include "analyse/topology/topology.h"
#include "read/slurm/topology_edit.h"

struct topology_draft {
    const char *path;
    char *bytes_as_read;
    struct strbuf bytes;
    struct snapshot *snap; /* of those bytes, with the files that they include */
    struct topology_edit *edit;
};

/* These return -1 and fill err on failure. The draft is then good only for releasing. */

/* Fill the zeroed draft. It borrows path. */
int topology_draft_load(struct topology_draft *draft, const char *path, struct error *err);

/* Fail if a plan for the draft's snapshot would change a file that it includes. */
int topology_draft_check_includes(const struct topology_draft *draft,
                                  const struct topology_plan *plan, struct error *err);

/* Carry out a plan that has passed that check. It replaces the snapshot that the plan borrows. */
int topology_draft_apply(struct topology_draft *draft, const struct topology_plan *plan,
                         bool with_comments, struct error *err);

/* Replace the file by the draft, unless the file has changed since it was read. */
int topology_draft_save(const struct topology_draft *draft, struct error *err);

void topology_draft_release(struct topology_draft *draft);

#endif
