/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/route.h"

#include <stdlib.h>
#include <string.h>

#include "analyse/network/slurm_order.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    REVERSE_WIDTH = 7,
    NEWEST_VERSION = 2605
};

/* A sender, and the hosts that it is to reach: a slice of planner.list. */
struct errand {
    int sender, first, end, depth;
};

struct planner {
    const struct snapshot *snap;
    struct route *route;
    int *list; /* places in route->nodes; cuts only ever reorder it within an errand */
    struct VEC_OF(struct errand) errands;

    /* For routing by switch: */
    const struct ints *uplinks;
    struct ints by_level;
    struct ints *below; /* for each switch, all switches under it */
    bool *marks;
    int *branch_of; /* for each switch, the first branch whose hosts it holds, or -1 */
};

/* A host of an errand, while they are being sorted into branches. */
struct member {
    int branch, place;
};

/* The first host of a branch gets the message, and the errand of reaching the rest. */
static void add_branch(struct planner *planner, const struct errand *errand, int first, int end)
{
    int head = planner->list[first];

    planner->route->parents[head] = errand->sender;
    if (errand->depth > planner->route->depth)
        planner->route->depth = errand->depth;
    if (end - first > 1)
        vec_push(&planner->errands, (struct errand){ head, first + 1, end, errand->depth + 1 });
}

/* The size of branch i of count hosts; left of them are not in earlier branches. */
static int64_t branch_size(const struct route_rules *rules, int64_t count, int64_t i, int64_t left)
{
    int64_t width = rules->width, extra = count - width * (width + 1), last_round;

    if (rules->even)
        return count / width + (i < count % width);
    if (extra <= 0)
        return left <= width - i ? 1 : left < width + 1 ? left : width + 1;
    /* After a first round of width + 1 each, further rounds deal out width at a time. */
    last_round = extra % (width * width) - i * width;
    return width + 1 + extra / (width * width) * width +
           (last_round < 0       ? 0
            : last_round < width ? last_round
                                 : width);
}

static void cut_by_width(struct planner *planner, const struct errand *errand, int first, int end)
{
    for (int i = 0, at = first; at < end; i++) {
        int size = (int)branch_size(&planner->route->rules, end - first, i, end - at);

        add_branch(planner, errand, at, at + size);
        at += size;
    }
}

static int compare_members(const void *a, const void *b)
{
    const struct member *x = a, *y = b;

    return x->branch != y->branch ? ORDER(x->branch, y->branch) : ORDER(x->place, y->place);
}

/* Sort the errand's hosts by the branch that members gives each, and call cut for each branch. */
static void deal(struct planner *planner, const struct errand *errand, struct member *members,
                 void (*cut)(struct planner *, const struct errand *, int first, int end))
{
    int count = errand->end - errand->first;

    vec_qsort(members, count, sizeof *members, compare_members);
    for (int first = 0, end = 0; first < count; first = end) {
        for (; end < count && members[end].branch == members[first].branch; end++)
            planner->list[errand->first + end] = members[end].place;
        cut(planner, errand, errand->first + first, errand->first + end);
    }
}

static void cut_by_partition(struct planner *planner, const struct errand *errand)
{
    struct member *members = xcalloc((size_t)(errand->end - errand->first), sizeof *members);
    struct strtab partitions = { 0 };

    for (int i = errand->first; i < errand->end; i++) {
        int node = planner->route->nodes.v[planner->list[i]];
        const char *all = text_or(planner->snap->nodes.v[node].partitions, "");
        char *first = xcheck(strndup(all, strcspn(all, ",")));

        members[i - errand->first] =
            (struct member){ strtab_add(&partitions, first), planner->list[i] };
        free(first);
    }
    deal(planner, errand, members, cut_by_width);
    strtab_release(&partitions);
    free(members);
}

static const struct ints *uplinks_at(const struct planner *planner, int i)
{
    return &planner->uplinks[planner->route->nodes.v[planner->list[i]]];
}

static bool is_on_one_leaf(const struct planner *planner, const struct errand *errand)
{
    for (int i = errand->first; i < errand->end; i++) {
        if (uplinks_at(planner, i)->n != 1 ||
            uplinks_at(planner, i)->v[0] != uplinks_at(planner, errand->first)->v[0])
            return false;
    }
    return true;
}

/* Mark the hosts' leaves. Then, from the bottom up, a switch with two or more marks under it
 * takes them over. */
static void mark_switches(struct planner *planner, const struct errand *errand)
{
    memset(planner->marks, 0, (size_t)planner->snap->network.switches.n * sizeof(bool));
    for (int i = errand->first; i < errand->end; i++) {
        for (int u = 0; u < uplinks_at(planner, i)->n; u++)
            planner->marks[uplinks_at(planner, i)->v[u]] = true;
    }
    for (int i = 0; i < planner->by_level.n; i++) {
        const struct ints *below = &planner->below[planner->by_level.v[i]];
        int marked = 0;

        for (int b = 0; b < below->n && marked < 2; b++)
            marked += planner->marks[below->v[b]];
        for (int b = 0; b < below->n && marked == 2; b++)
            planner->marks[below->v[b]] = false;
        planner->marks[planner->by_level.v[i]] |= marked == 2;
    }
}

/* Each child of a marked switch is a branch. Returns how many there are. */
static int number_branches(struct planner *planner)
{
    const struct network *network = &planner->snap->network;
    int branches = 0;

    memset(planner->branch_of, -1, (size_t)network->switches.n * sizeof(int));
    for (int sw = 0; sw < network->switches.n; sw++) {
        for (int c = 0; planner->marks[sw] && c < network->switches.v[sw].children.n;
             c++, branches++) {
            int child = network->switches.v[sw].children.v[c];

            for (int b = -1; b < planner->below[child].n; b++) {
                int *branch = &planner->branch_of[b < 0 ? child : planner->below[child].v[b]];

                *branch = *branch < 0 ? branches : *branch;
            }
        }
    }
    return branches;
}

static void cut_by_switch(struct planner *planner, const struct errand *errand)
{
    struct member *members = xcalloc((size_t)(errand->end - errand->first), sizeof *members);
    int branches;

    mark_switches(planner, errand);
    branches = number_branches(planner);
    for (int i = errand->first; i < errand->end; i++) {
        struct member member = { branches + i, planner->list[i] }; /* alone, if in no branch */

        for (int u = 0; u < uplinks_at(planner, i)->n; u++) {
            int branch = planner->branch_of[uplinks_at(planner, i)->v[u]];

            if (branch >= 0 && branch < member.branch)
                member.branch = branch;
        }
        members[i - errand->first] = member;
    }
    deal(planner, errand, members, add_branch);
    free(members);
}

static void study_switches(struct planner *planner)
{
    const struct network *network = &planner->snap->network;

    struct network_walk walk = network_walk_begin(network);

    planner->uplinks = network->uplinks;
    planner->by_level = network->by_level;
    planner->below = xcalloc((size_t)network->switches.n, sizeof *planner->below);
    planner->marks = xcalloc((size_t)network->switches.n, sizeof *planner->marks);
    planner->branch_of = ints_filled(network->switches.n, -1);
    for (int i = 0; i < network->switches.n; i++)
        network_switches_under(&walk, i, &planner->below[i]);
    network_walk_end(&walk);
}

static void plan_forwarding(struct route *route, const struct snapshot *snap)
{
    struct planner planner = { snap, route, .list = ints_filled(route->nodes.n, 0) };
    const struct route_rules *rules = &route->rules;

    for (int i = 0; i < route->nodes.n; i++)
        planner.list[i] = i;
    study_switches(&planner);
    vec_push(&planner.errands, (struct errand){ -1, 0, route->nodes.n, 1 });
    while (planner.errands.n > 0) {
        struct errand errand = planner.errands.v[--planner.errands.n];

        if (rules->by_switch && !(errand.sender < 0 && rules->first_cut_by_width) &&
            !is_on_one_leaf(&planner, &errand))
            cut_by_switch(&planner, &errand);
        else if (rules->by_partition && errand.sender < 0)
            cut_by_partition(&planner, &errand);
        else
            cut_by_width(&planner, &errand, errand.first, errand.end);
    }
    ints_free_each(planner.below, snap->network.switches.n);
    free(planner.marks);
    free(planner.branch_of);
    free(planner.errands.v);
    free(planner.list);
}

/* Number a full tree of this size depth first from rank, as far as there are ranks. */
static void plan_subtree(struct route *route, int rank, int size, int depth)
{
    int each = (size - 1) / REVERSE_WIDTH;

    route->depth = depth > route->depth ? depth : route->depth;
    for (int child = rank + 1; child < rank + size && child < route->nodes.n; child += each) {
        route->parents[child] = rank;
        plan_subtree(route, child, each, depth + 1);
    }
}

static void plan_completion(struct route *route)
{
    int size = 1;

    while (size < route->nodes.n && route->nodes.n >= REVERSE_WIDTH)
        size = size * REVERSE_WIDTH + 1;
    plan_subtree(route, 0, size, 1);
}

/* "24.11.5" is 2411; -1 if text is no version. */
static int parse_version(const char *text)
{
    int64_t year = text_scan_number(&text), month;

    if (year < 0 || year > 99 || *text++ != '.')
        return -1;
    month = text_scan_number(&text);
    return month < 1 || month > 12 || (*text && *text != '.') ? -1 : (int)(year * 100 + month);
}

static int choose_rules(struct route_rules *rules, const struct snapshot *snap,
                        const struct route_overrides *overrides, struct error *err)
{
    const struct cluster *cluster = &snap->cluster;
    int version = parse_version(text_or(overrides->version, text_or(cluster->slurm_version, "")));
    int64_t width = overrides->width > 0 ? overrides->width : cluster->tree_width;

    if (overrides->version && version < 0)
        return error_set(err, "--slurm-version: \"%s\" is not a release, such as 24.11",
                         overrides->version);
    if (overrides->by_switch && snap->network.switches.n == 0)
        return error_set(err, "--by-switch: there are no switches; give them with -t FILE");
    if (version < 0)
        version = NEWEST_VERSION;
    if (width <= 0)
        width = version < 2311 ? 50 : 16;
    *rules = (struct route_rules){
        .width = width > UINT16_MAX ? UINT16_MAX : (int)width,
        .even = version >= 2411,
        .by_switch = overrides->by_switch ||
                     (snap->network.switches.n && text_in_list(cluster->routing, ',', "switch")),
        .by_partition = !overrides->from_client && text_in_list(cluster->routing, ',', "partition"),
        .first_cut_by_width = overrides->from_client && version >= 2505,
    };
    if (overrides->reverse)
        *rules = (struct route_rules){ .width = REVERSE_WIDTH, .reverse = true };
    return 0;
}

int route_plan(struct route *route, const struct snapshot *snap, const struct ints *nodes,
               const struct route_overrides *overrides, struct error *err)
{
    if (choose_rules(&route->rules, snap, overrides, err) < 0)
        return -1;
    ints_copy(&route->nodes, nodes);
    slurm_order_sort(snap, &route->nodes);
    route->parents = ints_filled(nodes->n, -1);
    if (route->rules.reverse)
        plan_completion(route);
    else
        plan_forwarding(route, snap);
    return 0;
}

struct ints route_inner_nodes(const struct route *route)
{
    struct ints inner = { 0 };

    for (int i = 0; i < route->nodes.n; i++) {
        if (route->parents[i] >= 0)
            vec_push(&inner, route->nodes.v[route->parents[i]]);
    }
    ints_sort_unique(&inner);
    return inner;
}

void route_release(struct route *route)
{
    free(route->nodes.v);
    free(route->parents);
}
