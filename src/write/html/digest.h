/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The digest: what the page shows of a snapshot, as the document that the stylesheets are given.
 * doc/html.md describes it. */
#ifndef LML_WRITE_HTML_DIGEST_H
#define LML_WRITE_HTML_DIGEST_H

#include <libxml/tree.h>

#include "model/filter.h"

/* Free it with xmlFreeDoc(). */
xmlDoc *digest_create(const struct snapshot *snap, const struct selection *selection);

#endif
