/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The rules that Slurm's release and settings give, the reverse tree, and the size of a tree. */
#include "analyse/route/route.h"

#include <stdlib.h>

#include "util/text.h"

/* Releases of Slurm, as parse_release() numbers them. */
enum {
    NARROW_DEFAULT_SINCE = 231100,
    EVEN_CUT_SINCE = 241100,
    CUTS_PARTITIONS_SINCE = 241100,
    CLIENT_CUTS_BY_WIDTH_SINCE = 250500,
    LONE_LEAF_FORWARDS_SINCE = 260502,
    NEWEST_RELEASE = 260599
};

enum {
    LAST_UPDATE = 99, /* the highest last part of a release's number */
    WIDE_DEFAULT_WIDTH = 50,
    NARROW_DEFAULT_WIDTH = 16,
    REVERSE_WIDTH = 7,     /* whatever TreeWidth is */
    MAX_WIDTH = UINT16_MAX /* Slurm holds TreeWidth in 16 bits */
};

/* "24.11.5" is 241105. "24.11" stands for the last update of that release, 241199. Returns -1 if
 * version is NULL or has another form. */
static int parse_release(const char *version)
{
    const char *at = text_or(version, "");
    int64_t year = text_scan_number(&at);
    int64_t month, update;

    if (year < 0 || year > 99 || *at != '.')
        return -1;
    at++;
    month = text_scan_number(&at);
    if (month < 1 || month > 12)
        return -1;
    if (*at == '.')
        at++;
    else if (*at != '\0')
        return -1;
    update = text_scan_number(&at);
    if (update < 0 || update > LAST_UPDATE)
        update = LAST_UPDATE;
    return (int)(year * 10000 + month * 100 + update);
}

static int choose_width(const struct cluster *cluster, const struct route_overrides *overrides,
                        int release)
{
    int64_t width = overrides->width > 0 ? overrides->width : cluster->tree_width;

    if (width > 0)
        return (int)MIN(width, MAX_WIDTH);
    return release >= NARROW_DEFAULT_SINCE ? NARROW_DEFAULT_WIDTH : WIDE_DEFAULT_WIDTH;
}

/* Only topology/tree follows RouteTree. Blocks, rings and tori have a kind; switches have none. */
static bool is_tree(const struct network *network)
{
    return network->switches.n > 0 && !network->switches.v[0].kind;
}

static struct route_rules forwarding_rules(const struct snapshot *snap,
                                           const struct route_overrides *overrides)
{
    const struct cluster *cluster = &snap->cluster;
    int release = parse_release(text_or(overrides->version, cluster->slurm_version));
    bool wants_switches = overrides->by_switch || text_in_list(cluster->routing, ',', "switch");
    bool wants_partitions = text_in_list(cluster->routing, ',', "partition");

    if (release < 0)
        release = NEWEST_RELEASE;
    return (struct route_rules){
        .cut = release >= EVEN_CUT_SINCE ? ROUTE_CUT_EVEN : ROUTE_CUT_GREEDY,
        .width = choose_width(cluster, overrides, release),
        .by_switch = wants_switches && is_tree(&snap->network),
        .by_partition = wants_partitions && !overrides->from_client,
        .first_cut_by_width = overrides->from_client && release >= CLIENT_CUTS_BY_WIDTH_SINCE,
        .cuts_partitions = release >= CUTS_PARTITIONS_SINCE,
        .lone_leaf_forwards = release >= LONE_LEAF_FORWARDS_SINCE,
    };
}

/* root heads a full subtree of size ranks, root included. Only ranks below count exist. */
static void link_subtree(int root, int size, int count, int *parents)
{
    int child_size = (size - 1) / REVERSE_WIDTH;
    int end = MIN(root + size, count);

    for (int child = root + 1; child < end; child += child_size) {
        parents[child] = root;
        link_subtree(child, child_size, count, parents);
    }
}

/* Slurm takes the smallest full tree that can hold count ranks, numbers that tree depth first, and
 * drops the surplus ranks. parents stays as it is for the ranks that report to the controller. */
static void link_reverse_tree(int count, int *parents)
{
    int size = 1;

    if (count < REVERSE_WIDTH)
        return; /* so few nodes form no tree */
    while (size < count)
        size = size * REVERSE_WIDTH + 1;
    link_subtree(0, size, count, parents);
}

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
    if (overrides->version && parse_release(overrides->version) < 0)
        return error_set(err, "--slurm-version: \"%s\" is not a release, such as 24.11",
                         overrides->version);
    if (overrides->by_switch && snap->network.switches.n == 0)
        return error_set(err, "--by-switch: there are no switches; give them with -t FILE");
    ints_copy(&route->nodes, nodes);
    route_sort_nodes(snap, &route->nodes);
    route->parents = ints_filled(nodes->n, -1);
    if (overrides->reverse) {
        route->rules = (struct route_rules){ .cut = ROUTE_CUT_REVERSE, .width = REVERSE_WIDTH };
        link_reverse_tree(nodes->n, route->parents);
    } else {
        route->rules = forwarding_rules(snap, overrides);
        route_forward(route, snap);
    }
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
