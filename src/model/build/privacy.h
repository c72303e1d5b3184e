/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's PrivateData, applied to a state that was read with more rights than its audience has. */
#ifndef LML_MODEL_BUILD_PRIVACY_H
#define LML_MODEL_BUILD_PRIVACY_H

#include "model/snapshot.h"

/* Who will see a snapshot. A zeroed audience may see everything. */
struct audience {
    unsigned barred;  /* the bits of enum private_data that apply, if the cluster sets them */
    const char *user; /* the user whose jobs the audience may see all the same; or NULL */
    bool sees_groups; /* what the groups of the display tell is barred too */
};

/* Who can read the files that a state came from. */
struct input_access {
    bool has_closed_file; /* a file that not everybody can read */
    bool has_pipe;        /* or any other input whose readers are unknown */
};

/* For builder_presume_privacy(). */
void privacy_presume(struct store *store, struct input_access access);

/* For the builder: take out of a linked store what the audience may not see. The resources of the
 * removed jobs become hidden use of their nodes. Returns the kinds of private data that were
 * removed. */
unsigned privacy_withhold(struct store *store, const struct audience *audience);

/* The kinds of private data that a snapshot holds. */
unsigned privacy_kinds_held(const struct snapshot *snap);

/* The kinds of data that the names of the display's groups tell. */
unsigned privacy_kinds_in_groups(const struct cluster *cluster);

/* Whether the snapshot has jobs of which neither a config nor a file's mode tells who may see them.
 * A new file with such jobs is for its owner alone. */
bool privacy_of_jobs_is_unknown(const struct snapshot *snap);

/* Append the kinds for a message: "jobs and reservations". */
void privacy_format_kinds(struct strbuf *out, unsigned kinds);

#endif
