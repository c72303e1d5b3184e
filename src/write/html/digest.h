/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The digest: what the page shows of a snapshot, as the document that the stylesheets are given.
 * doc/html.md describes it. */
#ifndef LML_WRITE_HTML_DIGEST_H
#define LML_WRITE_HTML_DIGEST_H

#include <libxml/tree.h>

#include "analyse/placement/timeline.h"
#include "model/filter.h"

/* Free the result with xmlFreeDoc(). */
xmlDoc *digest_create(const struct snapshot *snap, const struct selection *selection);

/* --- For digest_create() */

/* digest_map.c: add the map, with its boxes, their nodes and their totals. */
void digest_add_map(xmlNode *digest, const struct snapshot *snap,
                    const struct selection *selection);

/* "block", "ring" or "torus" where the topology has those, and else "switch". */
const char *digest_switch_word(const struct snapshot *snap);

/* digest_jobs.c: add the jobs, and fit's answers for the first waiting jobs. */
void digest_add_jobs(xmlNode *digest, const struct timeline *timeline,
                     const struct selection *selection);

/* Append "START END", in seconds from now. A span that has no known end has only its start. */
void digest_format_span(struct strbuf *out, struct span span);

/* digest_answers.c: add fit's answers. Returns fit's one line for each job of the snapshot, or NULL
 * for a job without an answer. The caller frees the lines and the array. */
char **digest_add_answers(xmlNode *digest, const struct snapshot *snap,
                          const struct selection *selection);

#endif
