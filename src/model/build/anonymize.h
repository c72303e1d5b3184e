/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Replacing what identifies people and their work. */
#ifndef LML_MODEL_BUILD_ANONYMIZE_H
#define LML_MODEL_BUILD_ANONYMIZE_H

#include "util/strtab.h"
#include "util/vec.h"

struct job;
struct pool;
struct store;

/* The replacements made so far. Zero it to start; share it among snapshots to be compared. */
struct aliases {
    struct strtab originals; /* each with its stem before it */
    struct ints numbers;     /* of each original */
    struct strtab stems;
    struct ints counts; /* of the originals with each stem */
};

void aliases_release(struct aliases *aliases);

/* For the builder: replace each field that has an alias by user1, user2, ... in order of first
 * appearance. A hash would be steadier, but could be undone by trying a site's login names. */
void anonymize(struct store *store, struct aliases *aliases);

/* For what a command line says about an anonymous snapshot, once that is loaded. A name gets the
 * alias that it has there. A name that is such an alias, and no original, stays. */
void anonymize_given_job(struct job *job, struct aliases *aliases, struct pool *pool);
char *anonymize_given_users(const char *list, struct aliases *aliases); /* the caller frees it */

#endif
