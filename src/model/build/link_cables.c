/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/build/link_cables.h"

#include "util/text.h"

void link_cables_add(struct store *store, const struct cable *cable)
{
    struct cable copy = *cable;

    for (int i = 0; i < 2; i++) {
        struct cable_end *end = &copy.ends[i];

        end->name = pool_text(&store->pool, end->name);
        if (end->adapter)
            end->adapter = text_or(pool_text(&store->pool, end->adapter), "");
    }
    vec_push(&store->cables, copy);
}

static int link_end(const struct store *store, struct cable_end *end, struct error *err)
{
    enum kind kind = cable_end_is_switch(end) ? KIND_PHYSICAL_SWITCH : KIND_NODE;

    end->index = record_table_find(&store->tables[kind], end->name);
    if (end->index < 0 && kind == KIND_PHYSICAL_SWITCH)
        return error_set(err, "a cable leads to the undefined chip \"%.80s\"",
                         text_or(end->name, ""));
    return 0;
}

static void order_ends(struct cable *cable)
{
    struct cable_end first = cable->ends[0];

    if (cable_end_compare(&first, &cable->ends[1]) <= 0)
        return;
    cable->ends[0] = cable->ends[1];
    cable->ends[1] = first;
}

static int compare_cables(const void *a, const void *b)
{
    const struct cable *x = a, *y = b;
    int order = cable_end_compare(&x->ends[0], &y->ends[0]);

    return order != 0 ? order : cable_end_compare(&x->ends[1], &y->ends[1]);
}

static void merge_repeats(struct store *store)
{
    struct cable *cables = store->cables.v;
    int kept = 0;

    for (int i = 0; i < store->cables.n; i++) {
        if (kept > 0 && compare_cables(&cables[kept - 1], &cables[i]) == 0)
            cables[kept - 1].rate = link_rate_merge(cables[kept - 1].rate, cables[i].rate);
        else
            cables[kept++] = cables[i];
    }
    store->cables.n = kept;
}

int link_cables(struct store *store, struct error *err)
{
    for (int i = 0; i < store->cables.n; i++) {
        struct cable *cable = &store->cables.v[i];

        if (link_end(store, &cable->ends[0], err) < 0 || link_end(store, &cable->ends[1], err) < 0)
            return -1;
        order_ends(cable);
    }
    vec_sort(&store->cables, compare_cables);
    merge_repeats(store);
    return 0;
}
