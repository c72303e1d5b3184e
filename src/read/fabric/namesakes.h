/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Adapters that are taken for one host's, but look like those of several. */
#ifndef LML_READ_FABRIC_NAMESAKES_H
#define LML_READ_FABRIC_NAMESAKES_H

#include "read/fabric/fabric_hosts.h"

/* Warn of hosts that have the same port of the same adapter on two switches. */
void namesakes_warn(const struct fabric *fabric, const struct fabric_hosts *hosts,
                    struct notes *warnings);

#endif
