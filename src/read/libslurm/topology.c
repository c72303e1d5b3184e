/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/libslurm/topology.h"

#include "read/libslurm/compat.h"

#if SLURM_SINCE(23, 11)

/* The records are opaque now, and the plugins that print them do not load, or crash. */
int topology_send(struct pipe_writer *pipe)
{
    pipe_put_note(pipe, PIPE_NO_TOPOLOGY, NULL);
    return 0;
}

#else

int topology_send(struct pipe_writer *pipe)
{
    topo_info_response_msg_t *topology;

    if (slurm_load_topo(&topology) != SLURM_SUCCESS)
        return -1;
    for (uint32_t i = 0; i < topology->record_count; i++) {
        const topo_info_t *info = &topology->topo_array[i];
        struct netswitch sw;

        record_init(KIND_SWITCH, &sw);
        sw.name = info->name;
        sw.switchlist = info->switches;
        if (!info->switches) /* else these are the nodes of its children */
            sw.nodelist = info->nodes;
        if (info->link_speed > 1) /* 0 or 1 if none is configured */
            sw.link_speed = info->link_speed;
        sw.origin = "slurmctld's topology";
        pipe_put(pipe, KIND_SWITCH, &sw);
    }
    return 0;
}

#endif
