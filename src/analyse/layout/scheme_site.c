/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The scheme that a site has written, from the <schemehint> of a request. */
#include "analyse/layout/scheme.h"

#include <stdlib.h>
#include <string.h>

#include "util/bounds.h"
#include "util/digits.h"
#include "util/text.h"
#include "util/vec.h"
#include "util/xalloc.h"

void schemehint_release(struct schemehint *hint)
{
    for (int i = 0; i < hint->children.n; i++)
        schemehint_release(&hint->children.v[i]);
    free(hint->children.v);
    free(hint->list.v);
    free(hint->map.v);
    *hint = (struct schemehint){ 0 };
}

int schemehint_count(const struct schemehint *hint)
{
    if (hint->list.n > 0)
        return hint->list.n;
    return (hint->max - hint->min) / hint->step + 1;
}

static int schemehint_index(const struct schemehint *hint, int position)
{
    if (hint->list.n > 0)
        return hint->list.v[position];
    return hint->min + position * hint->step;
}

/* --- Masks, such as "rack%02d", which name items by their index */

/* The "%02d" in a mask. */
struct conversion {
    const char *start, *end;
    bool has_zeros;
    int64_t width; /* -1 if the mask gives none */
};

static bool find_conversion(const char *mask, struct conversion *found)
{
    const char *at = strchr(mask, '%');

    if (!at)
        return false;
    found->start = at++;
    found->has_zeros = *at == '0';
    found->width = text_scan_number(&at);
    found->end = at + 1;
    return *at == 'd' && found->width <= MAX_NAME_BYTES;
}

/* Append the name for an index. A mask with no number in it is the name itself. */
static void mask_format(struct strbuf *out, const char *mask, int index)
{
    struct conversion number;

    if (!find_conversion(mask, &number)) {
        strbuf_puts(out, mask);
        return;
    }
    strbuf_add(out, mask, (size_t)(number.start - mask));
    strbuf_printf(out, "%0*d", number.has_zeros ? (int)MAX(number.width, 0) : 0, index);
    strbuf_puts(out, number.end);
}

/* PTP makes a regular expression of the text around the number. */
static bool is_literal(const char *text, const char *end)
{
    for (; text < end; text++) {
        if (!text_is_alnum(*text) && !strchr("-_./", *text))
            return false;
    }
    return true;
}

/* Whether LML's schema allows the mask, and PTP can get the index back from the name, as it must to
 * zoom. */
static bool mask_suits_ptp(const char *mask, int index)
{
    struct conversion number;

    if (!find_conversion(mask, &number))
        return false;
    if (!is_literal(mask, number.start) || !is_literal(number.end, strchr(number.end, '\0')))
        return false;
    if (number.start[1] == 'd') /* the number has any width, so a non-digit must end it */
        return *number.end && !strpbrk(number.end, "0123456789");
    return (number.has_zeros || number.width == 1) && digits_count((uint64_t)index) <= number.width;
}

/* --- Expanding a hint */

#define OTHERS_NAME "(other nodes)"

enum {
    MAX_INDEX = 1000000000 /* the box of the other nodes needs a higher index */
};

struct expansion {
    const struct snapshot *snap;
    bool hint_has_cores;

    struct scheme *scheme;
    bool *is_placed; /* for each node */
    int item_count;
    struct strbuf full_name; /* of the item at hand */
};

static bool stands_for_hosts(const struct expansion *expansion, const struct schemehint *hint)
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
static struct scheme_cells planned_cells(const struct schemehint *host)
{
    const struct schemehint *cores = host->children.v;
    struct scheme_cells cells = { 0 };

    if (host->children.n == 0)
        return (struct scheme_cells){ .cores = 1 };
    cells.first_index =
        schemehint_index(cores, 0) == 1 ? 1 : 0; /* the site's layout may start at 1 */
    if (cores->map.n == 0 && mask_suits_ptp(cores->mask, 0))
        cells.mask = cores->mask;
    for (int i = 0; i < host->children.n; i++)
        cells.cores = MIN(cells.cores + schemehint_count(&host->children.v[i]), MAX_CPUS);
    return cells;
}

/* A node that is named twice is shown where it is first named. */
static void fill_host(struct expansion *expansion, struct scheme_item *item,
                      struct scheme_cells planned)
{
    int found = snapshot_find(expansion->snap, KIND_NODE, strbuf_str(&expansion->full_name));
    struct scheme_item real;

    item->kind = ITEM_VACANT;
    item->cells = planned;
    if (found < 0 || expansion->is_placed[found])
        return;
    expansion->is_placed[found] = true;
    real = scheme_item_of_node(&expansion->snap->nodes.v[found], item->index);
    item->kind = ITEM_NODE;
    item->node = real.node;
    item->node_count = 1;
    item->cells.cores = real.cells.cores;
    item->cells.gpus = real.cells.gpus;
}

/* The item at this position of the hint, as an empty box. The item's name is appended to
 * full_name. */
static struct scheme_item name_item(struct expansion *expansion, const struct schemehint *hint,
                                    int position)
{
    struct scheme_item item = { .kind = ITEM_SITE_BOX,
                                .index = schemehint_index(hint, position),
                                .tagname = hint->tagname };
    struct strbuf *full_name = &expansion->full_name;
    size_t parent_len = full_name->len;

    if (hint->map.n == 0) {
        mask_format(full_name, hint->mask, item.index);
        if (mask_suits_ptp(hint->mask, item.index))
            item.mask = hint->mask;
    } else if (position < hint->map.n) {
        strbuf_puts(full_name, hint->map.v[position]);
    }
    item.name = strtab_intern(&expansion->scheme->names, strbuf_str(full_name) + parent_len);
    return item;
}

static int check_limits(const struct expansion *expansion, int index, int level, struct error *err)
{
    if (index > MAX_INDEX)
        return error_set(err, "an index in the scheme is over the limit of %d", MAX_INDEX);
    if (expansion->item_count > MAX_NODES)
        return error_set(err, "the scheme is over the limit of %d boxes and hosts", MAX_NODES);
    if (expansion->full_name.len > MAX_NAME_BYTES)
        return error_set(err, "a name in the scheme is over the limit of %d bytes", MAX_NAME_BYTES);
    if (level == LML_LEVELS)
        return error_set(err, "the scheme leaves no level for the cores");
    return 0;
}

/* PTP can show only one of the siblings that have the same index. */
static bool is_new_index(struct strtab *taken, int index)
{
    int known = taken->strings.n;

    return strtab_add_bytes(taken, &index, sizeof index) == known;
}

static int fill_box(struct expansion *expansion, struct scheme_item *box,
                    const struct schemehint *hint, int level, struct error *err);

/* Add the items of hint, which are on this level, to box. */
static int add_items(struct expansion *expansion, struct scheme_item *box,
                     const struct schemehint *hint, int level, struct strtab *taken,
                     struct error *err)
{
    bool are_hosts = stands_for_hosts(expansion, hint);
    struct scheme_cells planned = planned_cells(hint);
    size_t box_name_len = expansion->full_name.len;
    int rc = 0;

    expansion->item_count += hint->children.n; /* scanning the children costs as much */
    for (int position = 0; position < schemehint_count(hint) && rc == 0; position++) {
        struct scheme_item item = name_item(expansion, hint, position);

        expansion->item_count++;
        rc = check_limits(expansion, item.index, level, err);
        if (rc == 0 && is_new_index(taken, item.index)) {
            if (are_hosts)
                fill_host(expansion, &item, planned);
            else
                rc = fill_box(expansion, &item, hint, level, err);
            scheme_item_add(box, item);
        }
        strbuf_truncate(&expansion->full_name, box_name_len);
    }
    return rc;
}

static int fill_box(struct expansion *expansion, struct scheme_item *box,
                    const struct schemehint *hint, int level, struct error *err)
{
    struct strtab taken = { 0 };
    int rc = 0;

    for (int i = 0; i < hint->children.n && rc == 0; i++)
        rc = add_items(expansion, box, &hint->children.v[i], level + 1, &taken, err);
    strtab_release(&taken);
    return rc;
}

static void add_others(struct expansion *expansion, const struct display *display)
{
    struct scheme_item *top = &expansion->scheme->top;
    struct scheme_item others = { .kind = ITEM_OTHERS, .name = OTHERS_NAME };

    for (int index = 0; index < expansion->snap->nodes.n; index++) {
        int node = display->order[index];

        if (!expansion->is_placed[node])
            scheme_item_add(&others, scheme_item_of_node(&expansion->snap->nodes.v[node], index));
    }
    if (others.node_count == 0)
        return;
    for (int i = 0; i < top->children.n; i++)
        others.index = MAX(others.index, top->children.v[i].index + 1);
    scheme_group_children(expansion->scheme, &others);
    scheme_item_add(top, others);
}

static struct scheme *expand(const struct schemehint *hint, bool hint_has_cores,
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

const struct scheme_item *scheme_site_others(const struct scheme *scheme)
{
    const struct scheme_items *boxes = &scheme->top.children;
    const struct scheme_item *last = &boxes->v[boxes->n - 1];

    return last->kind == ITEM_OTHERS ? last : NULL;
}

bool scheme_site_names_a_node(const struct scheme *scheme)
{
    const struct scheme_item *others = scheme_site_others(scheme);

    return !others || others->node_count < scheme->top.node_count;
}

struct scheme *scheme_of_site(const struct schemehint *hint, const struct snapshot *snap,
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
