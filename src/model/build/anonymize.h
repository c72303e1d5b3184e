/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Replacing what identifies people and their work. */
#ifndef LML_MODEL_BUILD_ANONYMIZE_H
#define LML_MODEL_BUILD_ANONYMIZE_H

#include "util/strtab.h"
#include "util/vec.h"

struct job;
struct pool;
struct store;

/* The replacements made so far. Start with a zeroed struct, and use the same struct for snapshots
 * that are to be compared. */
struct aliases {
    struct strtab originals; /* each behind the stem of its alias: "user alice" */
    struct ints numbers;     /* for each original, the number in its alias */
    struct strtab stems;
    struct ints counts; /* for each stem, how many originals have that stem */
    char *mcs_plugin;   /* of the last snapshot, as in struct scheduling; the stem for MCS labels */
};

void aliases_release(struct aliases *aliases);

/* For the builder: replace each field that has an alias by user1, user2, ... in order of first
 * appearance. A hash would be steadier, but could be undone by trying a site's login names. */
void anonymize(struct store *store, struct aliases *aliases);

/* For the names on a command line, once the anonymous snapshot is loaded. A name gets the alias
 * that it has in the snapshot. A name that is already an alias, such as user3, stays, unless it is
 * also an original name. */
void anonymize_given_job(struct job *job, struct aliases *aliases, struct pool *pool);

/* The same for lists with commas. The caller frees the text. */
char *anonymize_given_users(const char *list, struct aliases *aliases);
char *anonymize_given_accounts(const char *list, struct aliases *aliases);

#endif
