/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a record that only one of two states has may exist in the other too, and only be left out
 * of its listing: because the listing was cut short or filtered, or because of PrivateData. */
#ifndef LML_ANALYSE_DIFF_DIFF_OMISSIONS_H
#define LML_ANALYSE_DIFF_DIFF_OMISSIONS_H

#include "model/snapshot.h"

struct omissions;

/* What snap may have left out of the records that other has. Borrows both. */
struct omissions *omissions_create(const struct snapshot *snap, const struct snapshot *other);
void omissions_destroy(struct omissions *omissions);

/* For a record of the other state that snap lacks: why it may only be left out, in words for the
 * user. NULL if it does not exist in snap. */
const char *omissions_explain(const struct omissions *omissions, enum kind kind,
                              const void *record);

/* Whether a job that may be left out of snap is on this node of the other state. */
bool omissions_touch_node(const struct omissions *omissions, const struct node *node);

/* Whether nodes were listed. Otherwise they are only the hosts that switches and jobs name. */
bool omissions_lists_nodes(const struct omissions *omissions);

/* Whether the topology was saved. A cluster may have no switches, so a state without any counts as
 * lacking them only if it lacks another listing too. */
bool omissions_lists_switches(const struct omissions *omissions);

#endif
