/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One record of Slurm's JSON on its way to the builder, in every version from v0.0.38 on.
 *
 * A draft is a record of the model, together with the other values that it takes to complete the
 * record. A draft borrows from the JSON. */
#ifndef LML_READ_JSON_DRAFT_H
#define LML_READ_JSON_DRAFT_H

#include <jansson.h>

#include "model/build/builder.h"
#include "model/records.h"
#include "read/slurm/report.h"

struct node_draft {
    struct node node;
    struct node_report report;
    int64_t cores_per_socket;
    const char *gres_drain;
    json_t *state, *state_flags, *active_features;
};

struct job_draft {
    struct job job;
    struct job_report report;
    const char *array_task, *uid, *gid, *reason_code, *node_counts;
    int64_t core_spec, thread_spec;
    json_t *state, *flags, *shared, *gres_detail;
};

struct partition_draft {
    struct partition partition;
    int64_t max_share, default_memory, max_memory; /* as libslurm has them, with a flag bit */
    const char *exclusive, *alloc_nodes, *alternate;
    json_t *flags, *preempt_mode, *select_type;
};

struct reservation_draft {
    struct reservation reservation;
    int64_t purge_s, watts;
    json_t *flags, *partial_nodes;
};

struct license_draft {
    struct license license;
    const char *nodes; /* of a layer of a hierarchical resource */
    int64_t deficit;
};

union draft {
    struct node_draft node;
    struct job_draft job;
    struct partition_draft partition;
    struct reservation_draft reservation;
    struct license_draft license;
};

/* Fill the draft from a record of the JSON. The kind must have a member in the union. */
void json_draft_fill(union draft *draft, enum kind kind, json_t *record, struct pool *pool);

/* Add to groups what a job holds on one node: an element of "allocation", or of "allocated_nodes"
 * up to v0.0.40. Returns -1 and fills err if the element is malformed, or is one too many. */
int json_job_add_node(struct allocation_groups *groups, json_t *node, struct pool *pool,
                      struct error *err);

/* Each of the following completes a draft and adds the record. Returns -1 and fills err if the
 * record is incomplete, or the builder refuses it. */

int json_node_add(struct builder *builder, struct node_draft *draft, struct error *err);
int json_partition_add(struct builder *builder, struct partition_draft *draft, struct error *err);
int json_reservation_add(struct builder *builder, struct reservation_draft *draft,
                         struct error *err);

/* groups are from json_job_add_node(). */
int json_job_add(struct builder *builder, struct job_draft *draft, struct allocation_groups *groups,
                 struct error *err);

/* names has the document's licences so far, and gets this licence's name. */
int json_license_add(struct builder *builder, struct license_draft *draft, struct strtab *names,
                     struct error *err);

#endif
