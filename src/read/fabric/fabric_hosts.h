/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which host each adapter of a fabric belongs to. "Hosts" in doc/fabric.md gives the rule. */
#ifndef LML_READ_FABRIC_FABRIC_HOSTS_H
#define LML_READ_FABRIC_FABRIC_HOSTS_H

#include "model/build/builder.h"
#include "read/fabric/fabric.h"

/* What a device is to us, unless it is a switch. */
struct adapter {
    int host;              /* -1 unless it counts as a host's adapter */
    const char *host_name; /* also of a host that is no node; NULL if its label names none */
    const char *name;      /* what its label says beside that, such as "mlx5_0"; never NULL */
    bool is_ignored;       /* it is a part of a switch, or --adapter does not match it */
};

struct fabric_hosts {
    struct strtab names;      /* a host is known by its number in here */
    struct adapter *adapters; /* numbered like the devices */

    /* For each host, its nodes. It has the name of the first, and seldom any other. */
    struct VEC_OF(struct names) nodes;

    struct strtab strings; /* private */
};

/* Fill the zeroed hosts, which borrow from fabric.
 *
 * If builder has nodes, only those count. If it has none, every host counts, and spelt_as, a host
 * list or NULL, says which names keep their domains. If there are adapter_patterns, only adapters
 * that match one count. What is skipped goes into the warnings of builder. */
void fabric_hosts_match(struct fabric_hosts *hosts, const struct fabric *fabric,
                        const struct names *adapter_patterns, const char *spelt_as,
                        struct builder *builder);

void fabric_hosts_release(struct fabric_hosts *hosts);

static inline int fabric_hosts_count(const struct fabric_hosts *hosts)
{
    return hosts->names.strings.n;
}

static inline const char *fabric_hosts_name(const struct fabric_hosts *hosts, int host)
{
    return hosts->names.strings.v[host];
}

#endif
