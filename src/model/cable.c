/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/cable.h"

#include <limits.h>

#include "util/natsort.h"
#include "util/text.h"

enum {
    NO_SWITCH = INT_MAX - 1 /* as an index, it sorts after all real ones */
};

static int switch_of(const struct cable_end *end)
{
    return cable_end_is_switch(end) ? end->index : NO_SWITCH;
}

int cable_end_compare(const struct cable_end *a, const struct cable_end *b)
{
    int order = ORDER(switch_of(a), switch_of(b));

    if (order == 0 && !cable_end_is_switch(a)) {
        order = natsort_compare(text_or(a->name, ""), text_or(b->name, ""));
        if (order == 0)
            order = natsort_compare(a->adapter, b->adapter);
    }
    return order != 0 ? order : ORDER(a->port, b->port);
}

/* How many start at a switch with a lower index. */
static int count_before(struct cables all, int sw)
{
    int low = 0, high = all.n;

    while (low < high) {
        int middle = low + (high - low) / 2;

        if (switch_of(&all.v[middle].ends[0]) < sw)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct cables cables_from(struct cables all, int sw)
{
    int wanted = sw < 0 ? NO_SWITCH : sw;
    int first = count_before(all, wanted);
    int count = count_before(all, wanted + 1) - first;

    return (struct cables){ count > 0 ? all.v + first : NULL, count };
}
