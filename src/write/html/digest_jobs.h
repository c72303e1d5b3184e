/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The jobs of a digest. */
#ifndef LML_WRITE_HTML_DIGEST_JOBS_H
#define LML_WRITE_HTML_DIGEST_JOBS_H

#include <libxml/tree.h>

#include "model/filter.h"

void digest_add_jobs(xmlNode *digest, const struct snapshot *snap,
                     const struct selection *selection);

#endif
