/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/route/route.h"

#include <stdlib.h>

#include "analyse/route/route_forward.h"
#include "analyse/route/route_reverse.h"
#include "analyse/route/slurm_order.h"

static int measure_depth(const struct route *route)
{
    int *depths = ints_filled(route->nodes.n, 1);
    int deepest = 0;

    for (int rank = 0; rank < route->nodes.n; rank++) {
        int parent = route->parents[rank];

        if (parent >= 0)
            depths[rank] = depths[parent] + 1;
        deepest = MAX(deepest, depths[rank]);
    }
    free(depths);
    return deepest;
}

int route_plan(struct route *route, const struct snapshot *snap, const struct ints *nodes,
               const struct route_overrides *overrides, struct error *err)
{
    if (route_rules_choose(&route->rules, snap, overrides, err) < 0)
        return -1;
    ints_copy(&route->nodes, nodes);
    slurm_order_sort(snap, &route->nodes);
    route->parents = ints_filled(nodes->n, -1);
    if (route->rules.cut == ROUTE_CUT_REVERSE)
        route_reverse(route->nodes.n, route->parents);
    else
        route_forward(snap, &route->rules, &route->nodes, route->parents);
    route->depth = measure_depth(route);
    return 0;
}

struct ints route_inner_nodes(const struct route *route)
{
    struct ints inner = { 0 };

    for (int rank = 0; rank < route->nodes.n; rank++) {
        int parent = route->parents[rank];

        if (parent >= 0)
            vec_push(&inner, route->nodes.v[parent]);
    }
    ints_sort_unique(&inner);
    return inner;
}

int *route_count_below(const struct route *route)
{
    int *below = ints_filled(route->nodes.n, 0);

    for (int rank = route->nodes.n - 1; rank >= 0; rank--) {
        int parent = route->parents[rank];

        if (parent >= 0)
            below[parent] += below[rank] + 1;
    }
    return below;
}

void route_release(struct route *route)
{
    free(route->nodes.v);
    free(route->parents);
}
