/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Those hosts of a switch that a filter has chosen. */
#ifndef LML_ANALYSE_NETWORK_SELECTED_HOSTS_H
#define LML_ANALYSE_NETWORK_SELECTED_HOSTS_H

#include "model/filter.h"

/* Replace *hosts by the chosen nodes that are cabled to sw, in rising order. */
void selected_hosts_find(const struct netswitch *sw, const struct selection *selection,
                         struct ints *hosts);

/* Whether there are any. */
bool selected_hosts_exist(const struct netswitch *sw, const struct selection *selection);

#endif
