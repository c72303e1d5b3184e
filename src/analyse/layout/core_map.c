/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/layout/core_map.h"

#include <stdlib.h>

/* The cells of one kind on one node. A holder here is an index into the node's allocations. */
struct canvas {
    const struct node *node;
    enum resource_kind kind;
    int *cells; /* the holder of each */
    int count;
    int *shown;    /* how many cells each holder has */
    int next_free; /* no cell before it is free */
    int lendable;  /* no cell from here on can be borrowed */
    int used;
};

static const struct resource *held_by(const struct canvas *canvas, int holder)
{
    return resources_find(canvas->node->allocations.v[holder].resources, canvas->kind);
}

/* Take the cell if it is free, or if that evens out the shares of the two holders. */
static void claim(struct canvas *canvas, int cell, int holder)
{
    int rival = canvas->cells[cell];

    if (rival == HELD_BY_NOBODY)
        canvas->used++;
    else if (canvas->shown[holder] + 1 < canvas->shown[rival])
        canvas->shown[rival]--;
    else
        return;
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

/* For a holder with no cell yet: a free one, or else one from a holder that has several. */
static void borrow_cell(struct canvas *canvas, int holder)
{
    if (take_free(canvas, 1, holder) > 0)
        return;
    while (canvas->lendable > 0 && canvas->shown[holder] == 0) {
        canvas->lendable--;
        if (canvas->cells[canvas->lendable] >= 0)
            claim(canvas, canvas->lendable, holder);
    }
}

static void paint(struct canvas *canvas)
{
    int holders = canvas->node->allocations.n;
    int64_t hidden = resources_at_least(canvas->node->hidden, canvas->kind);

    for (int holder = 0; holder < holders; holder++) {
        if (held_by(canvas, holder)->ids)
            claim_ids(canvas, held_by(canvas, holder)->ids, holder);
    }
    for (int holder = 0; holder < holders; holder++) {
        if (held_by(canvas, holder)->ids)
            continue;
        canvas->shown[holder] = take_free(canvas, held_by(canvas, holder)->count, holder);
        canvas->used += canvas->shown[holder];
    }
    canvas->used += take_free(canvas, hidden, HELD_BY_HIDDEN);
    for (int holder = 0; holder < holders; holder++) {
        if (held_by(canvas, holder)->count > 0 && canvas->shown[holder] == 0)
            borrow_cell(canvas, holder);
    }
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

void core_map_fill(struct core_map *map, const struct node *node)
{
    bool is_in_use = node->allocations.n > 0 || node->hidden;
    int offset = 0;

    map->runs.n = 0;
    for (enum resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++) {
        int count = (int)node_total(node, kind);
        struct canvas canvas = { .node = node, .kind = kind, .count = count, .lendable = count };

        if (is_in_use && count > 0) {
            canvas.cells = ints_reset(&map->cells, count, HELD_BY_NOBODY);
            canvas.shown = ints_reset(&map->shown, node->allocations.n, 0);
            paint(&canvas);
            add_runs(map, &canvas, offset);
        }
        map->used[kind] = canvas.used;
        offset += count;
    }
}

void core_map_release(struct core_map *map)
{
    free(map->runs.v);
    free(map->cells.v);
    free(map->shown.v);
}
