/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/layout/core_map.h"

#include <stdlib.h>

/* The cells of one kind on one node. A holder here is an index into the node's allocations. */
struct canvas {
    const struct node *node;
    enum resource_kind kind;
    int *cells; /* the holder of each cell */
    int count;
    int *shown;    /* how many cells each holder has */
    int next_free; /* no cell before this one is free */
    int lendable;  /* no cell from here on can be borrowed */
};

/* A GPU is shown as held by a job that has a share of it. */
static bool is_drawn(const struct canvas *canvas, const struct resource *resource)
{
    if (resource->kind == canvas->kind)
        return resource->count > 0 || resource->ids;
    return canvas->kind == RESOURCE_GPU && resource_is_share(resource) && resource->ids;
}

/* Take the cell if it is free, or if that evens out the shares of the two holders. */
static void claim(struct canvas *canvas, int cell, int holder)
{
    int rival = canvas->cells[cell];

    if (rival != HELD_BY_NOBODY) {
        if (canvas->shown[holder] + 1 >= canvas->shown[rival])
            return;
        canvas->shown[rival]--;
    }
    canvas->cells[cell] = holder;
    canvas->shown[holder]++;
}

static void claim_ids(struct canvas *canvas, const struct idset *ids, int holder)
{
    int ids_per_cell = node_ids_per_unit(canvas->node, canvas->kind);

    for (int i = 0; i < ids->range_count; i++) {
        int first = ids->ranges[i].first / ids_per_cell;
        int last = MIN(ids->ranges[i].last / ids_per_cell, canvas->count - 1);

        for (int cell = first; cell <= last; cell++)
            claim(canvas, cell, holder);
    }
}

/* Returns how many cells the holder got. */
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

/* For a holder with no cell yet: take a free cell, or else a hidden job's, or one from a holder
 * that has several. */
static void borrow_cell(struct canvas *canvas, int holder)
{
    if (take_free(canvas, 1, holder) > 0)
        return;
    while (canvas->lendable > 0 && canvas->shown[holder] == 0) {
        canvas->lendable--;
        if (canvas->cells[canvas->lendable] >= 0) {
            claim(canvas, canvas->lendable, holder);
        } else if (canvas->cells[canvas->lendable] == HELD_BY_HIDDEN) {
            canvas->cells[canvas->lendable] = holder;
            canvas->shown[holder]++;
        }
    }
}

static void paint_placed(struct canvas *canvas, int holder)
{
    FOR_EACH_RESOURCE (held, canvas->node->allocations.v[holder].resources) {
        if (is_drawn(canvas, held) && held->ids)
            claim_ids(canvas, held->ids, holder);
    }
}

static void paint_counted(struct canvas *canvas, int holder)
{
    FOR_EACH_RESOURCE (held, canvas->node->allocations.v[holder].resources) {
        if (is_drawn(canvas, held) && !held->ids)
            canvas->shown[holder] += take_free(canvas, held->count, holder);
    }
}

static void paint(struct canvas *canvas)
{
    const struct allocations *allocations = &canvas->node->allocations;
    int64_t hidden = resources_at_least(canvas->node->hidden, canvas->kind);

    for (int holder = 0; holder < allocations->n; holder++)
        paint_placed(canvas, holder);
    for (int holder = 0; holder < allocations->n; holder++)
        paint_counted(canvas, holder);
    take_free(canvas, hidden, HELD_BY_HIDDEN);
    for (int holder = 0; holder < allocations->n; holder++) {
        int64_t held = resources_at_least(allocations->v[holder].resources, canvas->kind);

        if (held > 0 && canvas->shown[holder] == 0)
            borrow_cell(canvas, holder);
    }
}

/* Unavailable cells come last, where Slurm sets cores aside unless it is told which. */
static void paint_not_free(struct canvas *canvas, const struct amounts *amounts)
{
    int64_t unavailable = amounts->unavailable;

    for (int cell = canvas->count - 1; cell >= 0 && unavailable > 0; cell--) {
        if (canvas->cells[cell] == HELD_BY_NOBODY) {
            canvas->cells[cell] = CELL_UNAVAILABLE;
            unavailable--;
        }
    }
    take_free(canvas, amounts->unknown, CELL_UNKNOWN);
    take_free(canvas, amounts->stranded, CELL_STRANDED);
}

/* offset is the number of the canvas's first cell on the node. */
static void add_runs(struct core_map *map, const struct canvas *canvas, int offset)
{
    for (int next = 0; next < canvas->count;) {
        struct cell_run run = { .first = offset + next, .kind = canvas->kind };
        int holder = canvas->cells[next];

        while (next < canvas->count && canvas->cells[next] == holder)
            next++;
        if (holder == HELD_BY_NOBODY)
            continue;
        run.last = offset + next - 1;
        run.holder = holder >= 0 ? canvas->node->allocations.v[holder].job : holder;
        vec_push(&map->runs, run);
    }
}

void core_map_fill(struct core_map *map, const struct node *node, const struct amounts *amounts)
{
    bool is_in_use = node->allocations.n > 0 || node->hidden;
    int offset = 0;

    map->runs.n = 0;
    for (enum resource_kind kind = RESOURCE_CPU; kind <= RESOURCE_GPU; kind++) {
        int count = (int)node_total(node, kind);
        struct canvas canvas = { .node = node, .kind = kind, .count = count, .lendable = count };
        bool is_all_free = !amounts || amounts[kind].free == count;

        if (count > 0 && (is_in_use || !is_all_free)) {
            canvas.cells = ints_reset(&map->cells, count, HELD_BY_NOBODY);
            canvas.shown = ints_reset(&map->shown, node->allocations.n, 0);
            paint(&canvas);
            if (amounts)
                paint_not_free(&canvas, &amounts[kind]);
            add_runs(map, &canvas, offset);
        }
        offset += count;
    }
}

void core_map_release(struct core_map *map)
{
    free(map->runs.v);
    free(map->cells.v);
    free(map->shown.v);
}
