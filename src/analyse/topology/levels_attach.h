/* SPDX-License-Identifier: GPL-2.0-or-later */
/* New parents for the listed groups that are detached or new. */
#ifndef LML_ANALYSE_TOPOLOGY_LEVELS_ATTACH_H
#define LML_ANALYSE_TOPOLOGY_LEVELS_ATTACH_H

#include "analyse/topology/levels.h"

/* Put each beside its nearest relatives in the real network, under a new group where the file has
 * none that fits. Roots that the file leaves unjoined stay so, as that may be on purpose, and what
 * lies between them gets no parent either. */
void levels_attach(struct levels *levels);

#endif
