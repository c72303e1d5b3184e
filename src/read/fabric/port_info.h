/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a port says of its link, in InfiniBand's PortInfo. Only in a build with libibnetdisc. */
#ifndef LML_READ_FABRIC_PORT_INFO_H
#define LML_READ_FABRIC_PORT_INFO_H

#include <stdbool.h>

#include "model/link_rate.h"

struct ibnd_port;

bool port_info_is_up(struct ibnd_port *port);

/* The one at which it runs, which may be less than it could. */
struct link_rate port_info_rate(struct ibnd_port *port);

#endif
