/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The words for nodes that a cause rules out. They follow a number, and so have no verb:
 * "with fewer than 4 free GPUs". */
#ifndef LML_ANALYSE_FIT_FUNNEL_NODES_H
#define LML_ANALYSE_FIT_FUNNEL_NODES_H

#include "analyse/fit/funnel.h"

/* The caller frees the result. On an idle cluster it tells of what nodes have at all. */
char *funnel_nodes_text(const struct reason *reason, const struct placer *placer,
                        const struct needs *needs);

#endif
