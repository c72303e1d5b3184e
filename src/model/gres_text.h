/* SPDX-License-Identifier: GPL-2.0-or-later */
/* GPUs and other GRES as Slurm spells them, for snapshots and for messages. */
#ifndef LML_MODEL_GRES_TEXT_H
#define LML_MODEL_GRES_TEXT_H

#include "model/resource.h"
#include "util/strbuf.h"

/* Append "gpu:a100", or just "gpu". */
void gres_format_name(struct strbuf *out, const struct resource *resource);

/* Append those of a list that have a count, as "gpu:a100:2(IDX:0-1),nic:1". */
void gres_format(struct strbuf *out, const struct resources *list);

#endif
