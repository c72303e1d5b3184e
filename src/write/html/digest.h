/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The digest: what the page shows of a snapshot, as the document that the stylesheets are given.
 * doc/html.md describes it. */
#ifndef LML_WRITE_HTML_DIGEST_H
#define LML_WRITE_HTML_DIGEST_H

#include <libxml/tree.h>

#include "model/filter.h"

/* Free the result with xmlFreeDoc(). */
xmlDoc *digest_create(const struct snapshot *snap, const struct selection *selection);

/* For digest_create(): add the jobs; add the map, with its boxes, their nodes and their totals. */
void digest_add_jobs(xmlNode *digest, const struct snapshot *snap,
                     const struct selection *selection);
void digest_add_map(xmlNode *digest, const struct snapshot *snap,
                    const struct selection *selection);

#endif
