/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A snapshot that a site keeps fresh for all its users. */
#ifndef LML_PTP_CACHE_H
#define LML_PTP_CACHE_H

#include "read/load.h"
#include "util/notes.h"
#include "util/outfile.h"

struct cache_facts {
    int64_t age_s;       /* since the file was written */
    bool lacks_own_jobs; /* the controller has not told of the caller's jobs */
};

/* As load_snapshot(), with the file at path in place of the source's state. The file must be at
 * most max_age_s old, owned by root, the SlurmUser or the caller, and writable by nobody else.
 *
 * PTP takes a job that it has submitted, and does not find, for finished. So if the source is the
 * controller, the controller is asked for the caller's own jobs. If that query fails, the snapshot
 * has a warning and lacks_own_jobs is set; a cache that lists no jobs is then refused.
 *
 * The snapshot holds nothing that PrivateData keeps from the caller, whatever the file holds. */
struct snapshot *cache_load(const char *path, double max_age_s, const struct source *source,
                            struct cache_facts *facts, struct error *err);

/* Warn if the snapshot that is being written to path keeps a mode that cache_load() refuses. */
void cache_warn_if_distrusted(const struct outfile *out, const char *path, struct notes *notes);

#endif
