/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/layout/core_map.h"

#include <stdlib.h>

#include "model/usage.h"
#include "util/idset.h"

/* Here a cell holds a tenant of the node, not yet a job. */
struct canvas {
    int *cells, count;
    int *shown; /* how many cells each tenant has */
    int next_free, used;
};

static void claim(struct canvas *canvas, int cell, int tenant)
{
    int holder = canvas->cells[cell];

    if (holder == HELD_BY_NOBODY)
        canvas->used++;
    else if (canvas->shown[tenant] + 1 < canvas->shown[holder])
        canvas->shown[holder]--;
    else
        return;
    canvas->cells[cell] = tenant;
    canvas->shown[tenant]++;
}

static void claim_ids(struct canvas *canvas, const char *ids, int ids_per_cell, int tenant)
{
    struct idrange range;

    while (idset_next(&ids, &range)) {
        for (int cell = range.first / ids_per_cell;
             cell <= range.last / ids_per_cell && cell < canvas->count; cell++)
            claim(canvas, cell, tenant);
    }
}

/* Returns how many it got. */
static int take_free(struct canvas *canvas, int64_t wanted, int holder)
{
    int got = 0;

    for (; got < wanted && canvas->next_free < canvas->count; canvas->next_free++) {
        if (canvas->cells[canvas->next_free] == HELD_BY_NOBODY) {
            canvas->cells[canvas->next_free] = holder;
            got++;
        }
    }
    return got;
}

/* For a tenant with no cell yet: a free one, or else one from a tenant that has several. */
static void squeeze_in(struct canvas *canvas, int tenant, int *next_spare)
{
    if (take_free(canvas, 1, tenant))
        return;
    while (*next_spare > 0 && !canvas->shown[tenant]) {
        if (canvas->cells[--*next_spare] >= 0)
            claim(canvas, *next_spare, tenant);
    }
}

static const struct hold *hold_of(const struct snapshot *snap, const struct node *node, int tenant,
                                  bool gpus)
{
    const struct share *share = snapshot_tenant(snap, node, tenant);

    return gpus ? &share->gpus : &share->cpus;
}

static void paint(struct canvas *canvas, const struct snapshot *snap, const struct node *node,
                  bool gpus)
{
    int next_spare = canvas->count;

    for (int t = 0; t < node->tenant_count; t++) {
        const char *ids = hold_of(snap, node, t, gpus)->ids;

        if (ids)
            claim_ids(canvas, ids, gpus ? 1 : usage_ids_per_cpu(node), t);
    }
    for (int t = 0; t < node->tenant_count; t++) {
        const struct hold *hold = hold_of(snap, node, t, gpus);

        if (!hold->ids)
            canvas->used += canvas->shown[t] = take_free(canvas, hold->count, t);
    }
    canvas->used += take_free(canvas, gpus ? node->hidden_gpus : node->hidden_cpus, HELD_BY_HIDDEN);
    for (int t = 0; t < node->tenant_count; t++) {
        if (hold_of(snap, node, t, gpus)->count && !canvas->shown[t])
            squeeze_in(canvas, t, &next_spare);
    }
}

/* Add the runs of the node's CPUs or GPUs. Returns how many are in use. */
static int fill_part(struct core_map *core_map, const struct snapshot *snap,
                     const struct node *node, bool gpus)
{
    int offset = gpus ? (int)node->cpus : 0;
    struct canvas canvas = { .count = (int)(gpus ? node->gpus : node->cpus) };

    if (canvas.count <= 0 ||
        (!node->tenant_count && (gpus ? node->hidden_gpus : node->hidden_cpus) <= 0))
        return 0;
    canvas.cells = ints_reset(&core_map->cells, canvas.count, HELD_BY_NOBODY);
    canvas.shown = ints_reset(&core_map->shown, node->tenant_count, 0);
    paint(&canvas, snap, node, gpus);
    for (int first = 0, end = 0; first < canvas.count; first = end) {
        int holder = canvas.cells[first];

        while (end < canvas.count && canvas.cells[end] == holder)
            end++;
        if (holder >= 0)
            holder = snapshot_tenant(snap, node, holder)->job;
        if (holder != HELD_BY_NOBODY)
            vec_push(&core_map->runs,
                     (struct cell_run){ offset + first, offset + end - 1, holder, gpus });
    }
    return canvas.used;
}

void core_map_fill(struct core_map *core_map, const struct snapshot *snap, int node)
{
    core_map->runs.n = 0;
    core_map->used_cpus = fill_part(core_map, snap, &snap->nodes.v[node], false);
    core_map->used_gpus = fill_part(core_map, snap, &snap->nodes.v[node], true);
}

void core_map_release(struct core_map *core_map)
{
    free(core_map->runs.v);
    free(core_map->cells.v);
    free(core_map->shown.v);
}
