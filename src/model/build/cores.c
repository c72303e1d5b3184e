/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/build/cores.h"

#include <stdlib.h>

#include "util/bounds.h"

enum {
    MAX_SOCKETS = 1 << 14,
    /* One more than a socket can have, so that no range of ids runs on into the next socket. */
    IDS_PER_SOCKET = MAX_CPUS + 1
};

int cores_id(int64_t socket, int64_t core)
{
    if (socket < 0 || socket >= MAX_SOCKETS || core < 0 || core >= MAX_CPUS)
        return NONE;
    return (int)(socket * IDS_PER_SOCKET + core);
}

static bool find_cpus(struct idranges *cpus, const struct idset *cores, const struct node *node)
{
    int cores_per_socket = (int)(node->cores / node->sockets);
    int threads = (int)node->threads;

    for (int i = 0; i < cores->range_count; i++) {
        int socket = cores->ranges[i].first / IDS_PER_SOCKET;
        int first = cores->ranges[i].first % IDS_PER_SOCKET;
        int last = cores->ranges[i].last % IDS_PER_SOCKET;
        int before;

        if (socket >= node->sockets || last >= cores_per_socket)
            return false;
        before = socket * cores_per_socket;
        vec_push(cpus,
                 (struct idrange){ (before + first) * threads, (before + last + 1) * threads - 1 });
    }
    return true;
}

void cores_put_cpus(struct pool *pool, const struct resources **held, const struct idset *cores,
                    const struct node *node)
{
    struct idranges cpus = { 0 };

    if (node->sockets <= 0 || node->cores <= 0 || node->threads <= 0)
        return;
    if (node->cores * node->threads > MAX_CPUS)
        return;
    if (find_cpus(&cpus, cores, node))
        resources_put(pool, held, resource_of_ids(pool, RESOURCE_CPU, &cpus));
    free(cpus.v);
}
