/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The limits on YAML. libyaml has none, and takes time in the square of the nesting and of the
 * number of anchors. Both functions return -1 and fill err, with file and line, past a limit. */
#ifndef LML_READ_SLURM_YAML_LIMITS_H
#define LML_READ_SLURM_YAML_LIMITS_H

#include <yaml.h>

#include "util/error.h"
#include "util/strbuf.h"

/* Before the text is parsed. Bad syntax is left for the parser to report. */
int yaml_limits_check_text(const char *file, const struct strbuf *text, struct error *err);

/* Before the document is walked: its size once every alias is written out. */
int yaml_limits_check_aliases(const char *file, yaml_document_t *document, struct error *err);

#endif
