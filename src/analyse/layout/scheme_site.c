/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/layout/scheme_site.h"

#include <stdlib.h>

#include "analyse/layout/scheme_mask.h"
#include "util/bounds.h"
#include "util/xalloc.h"

#define OTHERS_NAME "(other nodes)"

enum {
    MAX_INDEX = 1000000000 /* the box of the other nodes needs a higher one */
};

struct expansion {
    const struct snapshot *snap;
    bool hint_has_cores;

    struct scheme *scheme;
    bool *is_placed; /* for each node */
    int place_count;
    struct strbuf full_name; /* of the place at hand */
};

static bool stands_for_hosts(const struct expansion *expansion, const struct hint *hint)
{
    if (hint->children.n > 0 && !expansion->hint_has_cores)
        return false;
    for (int i = 0; i < hint->children.n; i++) {
        if (hint->children.v[i].children.n > 0)
            return false;
    }
    return true;
}

/* The cells that the site has drawn for a host. */
static struct place_cells planned_cells(const struct hint *host)
{
    const struct hint *cores = host->children.v;
    struct place_cells cells = { 0 };

    if (host->children.n == 0)
        return (struct place_cells){ .cores = 1 };
    cells.first_index = hint_index(cores, 0) == 1 ? 1 : 0; /* its layout may count on that */
    if (cores->map.n == 0 && scheme_mask_suits_ptp(cores->mask, 0))
        cells.mask = cores->mask;
    for (int i = 0; i < host->children.n; i++)
        cells.cores = MIN(cells.cores + hint_count(&host->children.v[i]), MAX_CPUS);
    return cells;
}

/* A node that is named twice stays in its first place. */
static void fill_host(struct expansion *expansion, struct place *place, struct place_cells planned)
{
    int found = snapshot_find(expansion->snap, KIND_NODE, strbuf_str(&expansion->full_name));
    struct place real;

    place->kind = PLACE_VACANT;
    place->cells = planned;
    if (found < 0 || expansion->is_placed[found])
        return;
    expansion->is_placed[found] = true;
    real = place_of_node(&expansion->snap->nodes.v[found], place->index);
    place->kind = PLACE_NODE;
    place->node = real.node;
    place->node_count = 1;
    place->cells.cores = real.cells.cores;
    place->cells.gpus = real.cells.gpus;
}

/* The place at this position of the hint, as an empty box. Its name is added to the full name. */
static struct place name_place(struct expansion *expansion, const struct hint *hint, int position)
{
    struct place place = { .kind = PLACE_SITE_BOX,
                           .index = hint_index(hint, position),
                           .tagname = hint->tagname };
    struct strbuf *full_name = &expansion->full_name;
    size_t parent_len = full_name->len;

    if (hint->map.n == 0) {
        scheme_mask_format(full_name, hint->mask, place.index);
        if (scheme_mask_suits_ptp(hint->mask, place.index))
            place.mask = hint->mask;
    } else if (position < hint->map.n) {
        strbuf_puts(full_name, hint->map.v[position]);
    }
    place.name = strtab_intern(&expansion->scheme->names, strbuf_str(full_name) + parent_len);
    return place;
}

static int check_limits(const struct expansion *expansion, int index, int level, struct error *err)
{
    if (index > MAX_INDEX)
        return error_set(err, "an index in it is over the limit of %d", MAX_INDEX);
    if (expansion->place_count > MAX_NODES)
        return error_set(err, "it is over the limit of %d places", MAX_NODES);
    if (expansion->full_name.len > MAX_NAME_BYTES)
        return error_set(err, "a name in it is over the limit of %d bytes", MAX_NAME_BYTES);
    if (level == LML_LEVELS)
        return error_set(err, "it leaves no level for the cores");
    return 0;
}

/* PTP can show only one of the siblings that have the same index. */
static bool is_new_index(struct strtab *taken, int index)
{
    int known = taken->strings.n;

    return strtab_add_bytes(taken, &index, sizeof index) == known;
}

static int fill_box(struct expansion *expansion, struct place *box, const struct hint *hint,
                    int level, struct error *err);

/* Add the places of hint, which are on this level, to box. */
static int add_places(struct expansion *expansion, struct place *box, const struct hint *hint,
                      int level, struct strtab *taken, struct error *err)
{
    bool are_hosts = stands_for_hosts(expansion, hint);
    struct place_cells planned = planned_cells(hint);
    size_t box_name_len = expansion->full_name.len;
    int rc = 0;

    expansion->place_count += hint->children.n; /* looking through them has cost as much */
    for (int position = 0; position < hint_count(hint) && rc == 0; position++) {
        struct place place = name_place(expansion, hint, position);

        expansion->place_count++;
        rc = check_limits(expansion, place.index, level, err);
        if (rc == 0 && is_new_index(taken, place.index)) {
            if (are_hosts)
                fill_host(expansion, &place, planned);
            else
                rc = fill_box(expansion, &place, hint, level, err);
            place_add(box, place);
        }
        strbuf_truncate(&expansion->full_name, box_name_len);
    }
    return rc;
}

static int fill_box(struct expansion *expansion, struct place *box, const struct hint *hint,
                    int level, struct error *err)
{
    struct strtab taken = { 0 };
    int rc = 0;

    for (int i = 0; i < hint->children.n && rc == 0; i++)
        rc = add_places(expansion, box, &hint->children.v[i], level + 1, &taken, err);
    strtab_release(&taken);
    return rc;
}

static void add_others(struct expansion *expansion, const struct display *display)
{
    struct place *top = &expansion->scheme->top;
    struct place others = { .kind = PLACE_OTHERS, .name = OTHERS_NAME };

    for (int index = 0; index < expansion->snap->nodes.n; index++) {
        int node = display->order[index];

        if (!expansion->is_placed[node])
            place_add(&others, place_of_node(&expansion->snap->nodes.v[node], index));
    }
    if (others.node_count == 0)
        return;
    for (int i = 0; i < top->children.n; i++)
        others.index = MAX(others.index, top->children.v[i].index + 1);
    scheme_group_children(expansion->scheme, &others);
    place_add(top, others);
}

static struct scheme *expand(const struct hint *hint, bool hint_has_cores,
                             const struct snapshot *snap, const struct display *display,
                             struct error *err)
{
    struct expansion expansion = {
        .snap = snap,
        .hint_has_cores = hint_has_cores,
        .scheme = xcalloc(1, sizeof(struct scheme)),
        .is_placed = xcalloc((size_t)snap->nodes.n, sizeof(bool)),
    };

    if (fill_box(&expansion, &expansion.scheme->top, hint, 0, err) == 0) {
        add_others(&expansion, display);
    } else {
        scheme_destroy(expansion.scheme);
        expansion.scheme = NULL;
    }
    strbuf_release(&expansion.full_name);
    free(expansion.is_placed);
    return expansion.scheme;
}

const struct place *scheme_site_others(const struct scheme *scheme)
{
    const struct places *boxes = &scheme->top.children;
    const struct place *last = &boxes->v[boxes->n - 1];

    return last->kind == PLACE_OTHERS ? last : NULL;
}

bool scheme_site_names_a_node(const struct scheme *scheme)
{
    const struct place *others = scheme_site_others(scheme);

    return !others || others->node_count < scheme->top.node_count;
}

struct scheme *scheme_of_site(const struct hint *hint, const struct snapshot *snap,
                              const struct display *display, struct error *err)
{
    struct scheme *with_cores = expand(hint, true, snap, display, err);
    struct scheme *without_cores;
    struct error ignored;

    if (!with_cores || scheme_site_names_a_node(with_cores))
        return with_cores;
    without_cores = expand(hint, false, snap, display, &ignored);
    if (without_cores && scheme_site_names_a_node(without_cores)) {
        scheme_destroy(with_cores);
        return without_cores;
    }
    scheme_destroy(without_cores);
    return with_cores;
}
