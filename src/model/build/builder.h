/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Takes records from readers, in any order, and makes a snapshot of the records. */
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

/* The pool that the resources of added records must come from. */
struct pool *builder_pool(struct builder *builder);

/* The warnings become the snapshot's. */
struct notes *builder_warnings(struct builder *builder);

#define builder_warn(builder, ...) notes_add(builder_warnings(builder), __VA_ARGS__)

/* Add a copy of a record that record_init() began, with its text cleaned. A repeat of an earlier
 * record is dropped, and the cluster's attributes are merged. A record that is invalid, over a
 * limit, or contradicts an earlier record goes to builder_add_unreadable(), whose result is
 * returned. */
int builder_add(struct builder *builder, enum kind kind, const void *record, struct error *err);

/* The same for a job, with its allocations as far as they are known. The groups count only if
 * job_may_hold_resources(). */
int builder_add_job(struct builder *builder, const struct job *job,
                    const struct allocation_groups *groups, struct error *err);

/* The id of a core in allocation_group.cores; NONE if no node can have such a core. Slurm's JSON
 * names a core by its socket and its number on that socket. Only the node's record turns those
 * numbers into CPU ids, and the nodes may be read after the jobs. */
int cores_id(int64_t socket, int64_t core);

/* For a record that makes no sense; err says why, and key may be NULL. Returns -1, unless records
 * of the kind are dispensable. Of a dispensable record only the key is kept, with a warning. The
 * listing then counts as unknown, and snapshot_require() refuses the commands that need the
 * listing. */
int builder_add_unreadable(struct builder *builder, enum kind kind, const char *key,
                           struct error *err);

/* Unless the limits are wanted, a reader skips Slurm's listings of associations and QOS limits. A
 * snapshot is always read whole. */
void builder_want_limits(struct builder *builder);
bool builder_wants_limits(const struct builder *builder);

/* Say of which kinds, by KIND_BIT(), the command needs no record: jobs or switches. An unreadable
 * record of such a kind gets a warning, and all records of the kind are then left out. */
void builder_do_without(struct builder *builder, unsigned kinds);

/* Add a copy of a cable, with its ends in any order. The cable's switches may be added later. */
void builder_add_cable(struct builder *builder, const struct cable *cable);

/* The records added so far, in the order of adding. A record is on loan until the next is added. */
int builder_count(const struct builder *builder, enum kind kind);
const void *builder_record(const struct builder *builder, enum kind kind, int index);

/* How many hosts the lists of jobs and switches have named so far, repeats included. */
int64_t builder_mentions(const struct builder *builder);

/* For overwriting an attribute of the cluster. Text must come from the pool, or be a constant. */
struct cluster *builder_cluster(struct builder *builder);

/* Forget the switches, the physical switches and the cables. */
void builder_drop_switches(struct builder *builder);

/* Add the switches and warnings of another builder. Fails as builder_add() does. */
int builder_take_switches(struct builder *builder, const struct builder *from, struct error *err);

/* Replace what jobs hold by what another builder knows of the same run of the same job. */
void builder_take_allocations(struct builder *builder, const struct builder *from);

/* Declare that the jobs added so far are current, and are all of owner's jobs. If an older record
 * of such a job is added later, only its allocations are taken, and only if it is of the same run.
 * The owner's other jobs are dropped when they are added, since Slurm has forgotten those jobs. */
void builder_mark_jobs_current(struct builder *builder, const char *owner);

/* Once the state is read: where the state does not tell the cluster's PrivateData, go by who can
 * read the inputs. */
void builder_presume_privacy(struct builder *builder, struct input_access access);

/* Have the snapshot hold only what this audience may see. The builder borrows the user's name. */
void builder_set_audience(struct builder *builder, struct audience audience);

/* Sort and link the records. Without node records, the nodes are the hosts that the switches and
 * jobs name, which may be none. Unless aliases is NULL, the snapshot is anonymous.
 *
 * Free the result with snapshot_destroy(). Returns NULL and fills err if the switches do not form a
 * hierarchy, or the cluster is past a limit. Either way, the builder is then good only for
 * builder_destroy(). */
struct snapshot *builder_finish(struct builder *builder, struct aliases *aliases,
                                struct error *err);

#endif
