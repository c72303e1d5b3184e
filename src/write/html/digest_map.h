/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The map of a digest: its boxes, the nodes in them, and the totals of those. */
#ifndef LML_WRITE_HTML_DIGEST_MAP_H
#define LML_WRITE_HTML_DIGEST_MAP_H

#include <libxml/tree.h>

#include "model/filter.h"

void digest_add_map(xmlNode *digest, const struct snapshot *snap,
                    const struct selection *selection);

#endif
