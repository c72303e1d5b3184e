/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which CPUs and GPUs a job holds.
 *
 * job.alloc is groups of HOSTS/CPUS/GPUS with blanks between them: "n[1-2]/0-15/0,1 n3/x4/".
 * CPUS and GPUS are ids, or x and a count where the ids are unknown. Empty GPUS means none.
 * Empty CPUS, or a node of the job in no group, leaves even the count to be estimated. */
#ifndef LML_MODEL_ALLOC_H
#define LML_MODEL_ALLOC_H

#include <stdbool.h>

#include "model/snapshot.h"
#include "util/error.h"
#include "util/strbuf.h"

/* For readers: append a group. */
void alloc_append(struct strbuf *alloc, const char *hosts, const char *cpus, const char *gpus);

/* The number of hosts that alloc, which may be NULL, names; -1, with err filled, if it is bad. */
int alloc_check(const char *alloc, struct error *err);

/* For snapshot_finish(): make the shares, rewrite nodelist and alloc in canonical form, and
 * derive what nodes take from them. With size_nodes, nodes grow to hold their jobs. */
void alloc_link(struct snapshot *snap, bool size_nodes);

#endif
