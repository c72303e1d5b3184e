/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/json/job_nodes.h"

#include <stdlib.h>

#include "model/build/cores.h"
#include "read/json/values.h"
#include "read/slurm/gres.h"
#include "util/bounds.h"
#include "util/hostlist.h"
#include "util/text.h"

/* Returns false if no node has such a core. */
static bool add_core(struct idranges *cores, int64_t socket, int64_t core)
{
    int id = cores_id(socket, core);

    if (id == NONE)
        return false;
    if (cores->n > 0 && cores->v[cores->n - 1].last == id - 1)
        cores->v[cores->n - 1].last = id;
    else
        vec_push(cores, (struct idrange){ id, id });
    return true;
}

/* [{"index": 0, "cores": [{"index": 0, "status": ["ALLOCATED"]}, ...]}, ...] */
static bool add_listed_cores(struct idranges *cores, json_t *sockets)
{
    for (size_t s = 0; s < json_array_size(sockets); s++) {
        json_t *socket = json_array_get(sockets, s);
        json_t *listed = json_object_get(socket, "cores");
        int64_t socket_index = values_number(json_object_get(socket, "index"));

        for (size_t c = 0; c < json_array_size(listed); c++) {
            json_t *core = json_array_get(listed, c);

            if (!values_have(json_object_get(core, "status"), "ALLOCATED"))
                continue;
            if (!add_core(cores, socket_index, values_number(json_object_get(core, "index"))))
                return false;
        }
    }
    return true;
}

/* {"0": {"cores": {"0": "allocated", ...}}, ...}, with the job's own cores alone. */
static bool add_keyed_cores(struct idranges *cores, json_t *sockets)
{
    const char *socket_key, *core_key;
    json_t *socket, *status;

    json_object_foreach (sockets, socket_key, socket) {
        json_object_foreach (json_object_get(socket, "cores"), core_key, status) {
            if (!text_after(values_text(status), "allocated"))
                continue;
            if (!add_core(cores, text_number(socket_key), text_number(core_key)))
                return false;
        }
    }
    return true;
}

/* sockets is a list or an object, by version, and the reader of the other form finds nothing. */
static bool read_cores(struct allocation_group *group, json_t *sockets, struct pool *pool)
{
    struct idranges cores = { 0 };
    bool is_sound = add_listed_cores(&cores, sockets) && add_keyed_cores(&cores, sockets);

    if (is_sound && cores.n > 0)
        group->cores = pool_idset(pool, &cores);
    free(cores.v);
    return is_sound;
}

int job_nodes_add(struct allocation_groups *groups, json_t *node, struct pool *pool,
                  struct error *err)
{
    struct allocation_group group = {
        .hosts = pool_text(pool, values_text(values_find(node, "name|nodename"))),
    };

    if (!group.hosts || !hostlist_is_name(group.hosts))
        return error_set(err, "a node in a job's job_resources has no host name");
    if (groups->n == MAX_NODES)
        return error_set(err, "a job is on more than the limit of %d nodes", MAX_NODES);
    if (!read_cores(&group, json_object_get(node, "sockets"), pool))
        return error_set(err, "a job has a socket or core on %s whose index is out of range",
                         group.hosts);
    resources_put_count(pool, &group.resources, RESOURCE_CPU,
                        values_number(values_find(node, "cpus/count")));
    resources_put_count(pool, &group.resources, RESOURCE_MEMORY,
                        values_number(values_find(node, "memory/allocated|memory_allocated")));
    vec_push(groups, group);
    return 0;
}

int job_nodes_add_gres(struct allocation_groups *groups, json_t *gres_detail, struct pool *pool,
                       struct error *err)
{
    for (int i = 0; i < groups->n; i++) {
        const char *held = values_text(json_array_get(gres_detail, (size_t)i));

        if (gres_read_held(pool, &groups->v[i].resources, held, err) < 0)
            return -1;
    }
    return 0;
}
