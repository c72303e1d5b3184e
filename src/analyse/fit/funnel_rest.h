/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The end of a funnel: why the nodes that could each take a part do not take the whole job. */
#ifndef LML_ANALYSE_FIT_FUNNEL_REST_H
#define LML_ANALYSE_FIT_FUNNEL_REST_H

#include "analyse/fit/funnel.h"

/* The result takes over the nodes that are left. */
struct reason funnel_rest(struct placer *placer, struct component *component, struct ints left);

#endif
