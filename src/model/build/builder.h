/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Takes records from readers, in any order, and makes a snapshot of them. */
#ifndef LML_MODEL_BUILD_BUILDER_H
#define LML_MODEL_BUILD_BUILDER_H

#include "model/build/anonymize.h"
#include "model/build/privacy.h"
#include "model/fields.h"
#include "model/snapshot.h"
#include "util/error.h"
#include "util/notes.h"

struct builder;

struct builder *builder_create(void);
void builder_destroy(struct builder *builder); /* accepts NULL */

/* Where the resources of records must come from. */
struct pool *builder_pool(struct builder *builder);

/* These become the snapshot's. */
struct notes *builder_warnings(struct builder *builder);

#define builder_warn(builder, ...) notes_add(builder_warnings(builder), __VA_ARGS__)

/* Add a copy of a record that record_init() began, with its text cleaned. A repeat of an
 * earlier record is dropped, and the cluster's attributes are merged. Returns -1 and fills
 * err if the record is one too many. One that is invalid, or contradicts an earlier one, goes to
 * builder_add_unreadable(). */
int builder_add(struct builder *builder, enum kind kind, const void *record, struct error *err);

/* The same for a job, with what it holds as far as that is known. That counts only if
 * job_may_hold_resources(). */
int builder_add_job(struct builder *builder, const struct job *job,
                    const struct allocation_groups *groups, struct error *err);

/* For a record that makes no sense; err says why, and key may be NULL. Returns -1, unless records
 * of the kind are dispensable. Then only the key is kept, with a warning, and the listing counts as
 * unknown; snapshot_require() refuses the commands that need it. */
int builder_add_unreadable(struct builder *builder, enum kind kind, const char *key,
                           struct error *err);

/* Add a copy of a cable, with its ends in any order. Its switches may be added later. */
void builder_add_cable(struct builder *builder, const struct cable *cable);

/* What has been added so far, in that order. A record is on loan until the next is added. */
int builder_count(const struct builder *builder, enum kind kind);
const void *builder_record(const struct builder *builder, enum kind kind, int index);

/* How many hosts the lists of jobs and switches have named so far, repeats included. */
int64_t builder_mentions(const struct builder *builder);

/* To set an attribute, whatever it was. Text must come from the pool, or be a constant. */
struct cluster *builder_cluster(struct builder *builder);

/* Forget the switches, physical ones and their cables too. */
void builder_drop_switches(struct builder *builder);

/* Add the switches and warnings of another builder. Fails as builder_add() does. */
int builder_take_switches(struct builder *builder, const struct builder *from, struct error *err);

/* Replace what jobs hold by what another builder knows of the same run of the same job. */
void builder_take_allocations(struct builder *builder, const struct builder *from);

/* Declare that the jobs added so far are current, and are all that owner has. An older record of
 * one of them that is added later gives only what the job holds, if it is of the same run. Other
 * jobs of the owner are then dropped, since Slurm has forgotten them. */
void builder_mark_jobs_current(struct builder *builder, const char *owner);

/* Have the snapshot hold only what this audience may see. The builder borrows the user's name. */
void builder_set_audience(struct builder *builder, struct audience audience);

/* Sort and link the records. Without node records, the nodes are those that the switches and jobs
 * name, which may be none. Unless aliases is NULL, the snapshot is anonymous.
 *
 * Free the result with snapshot_destroy(). Returns NULL and fills err if the switches do not form
 * a hierarchy, or the cluster is past a limit. Either way, the builder is then good only for
 * builder_destroy(). */
struct snapshot *builder_finish(struct builder *builder, struct aliases *aliases,
                                struct error *err);

#endif
