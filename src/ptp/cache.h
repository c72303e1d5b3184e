/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A snapshot that a site keeps fresh for all its users. */
#ifndef LML_PTP_CACHE_H
#define LML_PTP_CACHE_H

#include "read/load.h"
#include "util/notes.h"
#include "util/outfile.h"

/* As load_snapshot(), with the file at path in place of the source's state. The file must be at
 * most max_age_s old, owned by root, the SlurmUser or the caller, and writable by nobody else. */
struct snapshot *cache_load(const char *path, double max_age_s, const struct source *source,
                            struct error *err);

/* Warn if the snapshot that is being written to path keeps a mode that cache_load() refuses. */
void cache_warn_if_distrusted(const struct outfile *out, const char *path, struct notes *notes);

#endif
