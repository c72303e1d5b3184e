/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A greedy pass gives a first answer, and a bound. Then the groups fall into components that
 * share no victim. Each component is searched for its best way to free 1, 2, ... nodes, and a
 * knapsack combines those. Where jobs have whole nodes, every component is one job and the
 * answer is exact at any size that the knapsack can hold. */
#include "analyse/placement/victim_search.h"

#include <stdlib.h>

#include "util/heap.h"
#include "util/unionfind.h"
#include "util/xalloc.h"

enum {
    MAX_KNAPSACK_CELLS = 8 << 20,
    MAX_SEARCH_DEPTH = 4096
};

struct price {
    int victims;
    double cost;
};

/* The best way found in one component to free so many nodes. */
struct offer {
    int nodes;
    struct price price;
    struct ints victims;
};

struct offers VEC_OF(struct offer);

struct search {
    const struct cover *cover;
    int64_t budget;
    struct ints *groups_of; /* each victim */
    int most;               /* victims in the best answer so far */
    int *fewest;            /* further victims that it takes to free 0, 1, ... need more nodes */

    /* The choice at hand: */
    struct ints taken;
    bool *is_taken;
    int *missing; /* for each group, its victims not taken */
    int freed;

    /* The component at hand: */
    struct ints members;
    struct offers *offers;
    int *offer_of; /* for each count of nodes, or -1 */
};

static bool is_cheaper(struct price a, struct price b)
{
    return a.victims != b.victims ? a.victims < b.victims : a.cost < b.cost;
}

static struct price price_of(const struct cover *cover, const struct ints *victims)
{
    struct price price = { victims->n, 0 };

    for (int i = 0; i < victims->n; i++)
        price.cost += cover->costs.v[victims->v[i]];
    return price;
}

/* Returns the lowest group whose state this changes, or INT32_MAX. */
static int set_taken(struct search *search, int victim, bool taken)
{
    const struct ints *groups = &search->groups_of[victim];
    int lowest = INT32_MAX;

    search->is_taken[victim] = taken;
    search->budget -= groups->n;
    for (int i = groups->n - 1; i >= 0; i--) {
        int group = groups->v[i], nodes = search->cover->groups.v[group].nodes;

        if ((taken ? --search->missing[group] : search->missing[group]++) == 0) {
            search->freed += taken ? nodes : -nodes;
            lowest = group;
        }
    }
    return lowest;
}

/* Returns the lowest group that this frees. */
static int take(struct search *search, const struct ints *victims)
{
    int lowest = INT32_MAX;

    for (int i = 0; i < victims->n; i++) {
        if (!search->is_taken[victims->v[i]]) {
            int freed = set_taken(search, victims->v[i], true);

            vec_push(&search->taken, victims->v[i]);
            lowest = freed < lowest ? freed : lowest;
        }
    }
    return lowest;
}

static void give_back(struct search *search, int keep)
{
    while (search->taken.n > keep)
        set_taken(search, search->taken.v[--search->taken.n], false);
}

/* Move the choice at hand into victims, less those that it can do without. */
static void harvest(struct search *search, struct ints *victims)
{
    int kept = 0;

    for (int i = 0; i < search->taken.n; i++) {
        set_taken(search, search->taken.v[i], false);
        if (search->freed < search->cover->need) {
            set_taken(search, search->taken.v[i], true);
            search->taken.v[kept++] = search->taken.v[i];
        }
    }
    search->taken.n = kept;
    ints_copy(victims, &search->taken);
    give_back(search, 0);
}

/* What a node of the group costs, with each victim spread over the nodes it helps to free. */
static struct heap_entry rate(const struct search *search, const double *worth, int group)
{
    const struct ints *victims = &search->cover->groups.v[group].victims;
    struct heap_entry entry = { .item = group };

    for (int i = 0; i < victims->n; i++) {
        if (!search->is_taken[victims->v[i]]) {
            entry.rank += 1 / worth[victims->v[i]];
            entry.tie += search->cover->costs.v[victims->v[i]] / worth[victims->v[i]];
        }
    }
    return entry;
}

static void choose_greedily(struct search *search)
{
    const struct cover *cover = search->cover;
    double *worth = xcalloc((size_t)cover->costs.n, sizeof *worth);
    struct heap queue = { 0 };
    struct heap_entry next;

    for (int v = 0; v < cover->costs.n; v++) {
        for (int i = 0; i < search->groups_of[v].n; i++) {
            const struct cover_group *group = &cover->groups.v[search->groups_of[v].v[i]];

            worth[v] += (double)group->nodes / group->victims.n;
        }
        worth[v] = worth[v] < cover->need ? worth[v] : cover->need;
    }
    for (int g = 0; g < cover->groups.n; g++)
        heap_push(&queue, rate(search, worth, g));
    while (search->freed < cover->need && heap_pop(&queue, &next)) {
        int before = search->taken.n;

        take(search, &cover->groups.v[next.item].victims);
        for (int t = before; t < search->taken.n; t++) {
            const struct ints *groups = &search->groups_of[search->taken.v[t]];

            for (int i = 0; i < groups->n; i++) {
                if (search->missing[groups->v[i]])
                    heap_push(&queue, rate(search, worth, groups->v[i]));
            }
        }
    }
    free(queue.v);
    free(worth);
}

/* A lower bound: a victim that stands in the way of one group alone helps no other. */
static void estimate_fewest(struct search *search)
{
    const struct cover *cover = search->cover;
    int *own = ints_filled(cover->groups.n, 0), nodes = 0, before = 0;
    struct heap queue = { 0 };
    struct heap_entry next;

    for (int v = 0; v < cover->costs.n; v++) {
        if (search->groups_of[v].n == 1)
            own[search->groups_of[v].v[0]]++;
    }
    for (int g = 0; g < cover->groups.n; g++)
        heap_push(&queue,
                  (struct heap_entry){ (double)own[g] / cover->groups.v[g].nodes, .item = g });
    while (nodes < cover->need && heap_pop(&queue, &next)) {
        int64_t size = cover->groups.v[next.item].nodes;

        for (int64_t i = 1; i <= size && nodes < cover->need; i++)
            search->fewest[++nodes] = before + (int)((own[next.item] * i + size - 1) / size);
        before += own[next.item];
    }
    free(queue.v);
    free(own);
}

/* Whether the choice at hand may be part of an answer as good as the best so far. */
static bool is_promising(const struct search *search)
{
    int lacking = search->cover->need - search->freed;

    return search->taken.n + search->fewest[lacking > 0 ? lacking : 0] <= search->most;
}

static void record_offer(struct search *search)
{
    int nodes = search->freed < search->cover->need ? search->freed : search->cover->need;
    struct price price = price_of(search->cover, &search->taken);
    struct offer *offer;

    search->budget -= search->taken.n;
    if (search->offer_of[nodes] < 0) {
        search->offer_of[nodes] = search->offers->n;
        vec_push(search->offers, (struct offer){ .nodes = nodes, .price = { INT32_MAX, 0 } });
    }
    offer = &search->offers->v[search->offer_of[nodes]];
    if (is_cheaper(price, offer->price)) {
        offer->price = price;
        ints_copy(&offer->victims, &search->taken);
    }
    if (nodes == search->cover->need && price.victims < search->most)
        search->most = price.victims;
}

/* Visit every union of the component's groups once: a step that also frees an earlier group
 * leads to a union that the branch of that group has been to. */
static void explore(struct search *search, int from)
{
    int depth = search->taken.n;

    if (depth > MAX_SEARCH_DEPTH)
        search->budget = -1;
    for (int i = from; i < search->members.n && --search->budget >= 0; i++) {
        int group = search->members.v[i];

        if (search->missing[group] == 0 || depth + search->missing[group] > search->most)
            continue;
        if (take(search, &search->cover->groups.v[group].victims) == group &&
            is_promising(search)) {
            record_offer(search);
            if (search->freed < search->cover->need && search->taken.n < search->most)
                explore(search, i + 1);
        }
        give_back(search, depth);
    }
}

/* Fill offers, which has room for each group, for each component under its first group. */
static void explore_components(struct search *search, struct offers *offers)
{
    const struct cover *cover = search->cover;
    int *sets = unionfind_create(cover->groups.n), *next = ints_filled(cover->groups.n, -1);

    for (int v = 0; v < cover->costs.n; v++) {
        for (int i = 1; i < search->groups_of[v].n; i++)
            unionfind_join(sets, search->groups_of[v].v[0], search->groups_of[v].v[i]);
    }
    for (int g = cover->groups.n - 1; g >= 0; g--) {
        int root = unionfind_root(sets, g);

        if (g != root) {
            next[g] = next[root];
            next[root] = g;
            continue;
        }
        search->members.n = 0;
        for (int member = g; member >= 0; member = next[member])
            vec_push(&search->members, member);
        search->offers = &offers[g];
        explore(search, 0);
        for (int i = 0; i < offers[g].n; i++)
            search->offer_of[offers[g].v[i].nodes] = -1;
    }
    free(next);
    free(sets);
}

/* Let best[n], the price of at least n nodes, use one of the offers, and note which. */
static void add_to_knapsack(struct price *best, int need, const struct offers *offers, int *chosen)
{
    for (int n = need; n > 0; n--) {
        for (int i = 0; i < offers->n; i++) {
            const struct offer *offer = &offers->v[i];
            struct price price = best[n > offer->nodes ? n - offer->nodes : 0];

            price.victims += offer->price.victims;
            price.cost += offer->price.cost;
            if (is_cheaper(price, best[n])) {
                best[n] = price;
                chosen[n] = i + 1;
            }
        }
    }
}

/* Take the best combination of offers, if there is one. Returns false if it is too much work. */
static bool combine(struct search *search, const struct offers *offers)
{
    int need = search->cover->need;
    size_t width = (size_t)need + 1;
    struct ints rows = { 0 };
    struct price *best;
    int64_t steps = 0;
    int *chosen;

    for (int g = 0; g < search->cover->groups.n; g++) {
        if (offers[g].n)
            vec_push(&rows, g);
        steps += (int64_t)offers[g].n * need;
    }
    if (steps > search->budget || (size_t)rows.n * width > MAX_KNAPSACK_CELLS) {
        free(rows.v);
        return false;
    }
    search->budget -= steps;
    best = xcalloc(width, sizeof *best);
    chosen = xcalloc((size_t)rows.n * width, sizeof *chosen);
    for (int n = 1; n <= need; n++)
        best[n].victims = INT32_MAX / 2;
    for (int r = 0; r < rows.n; r++)
        add_to_knapsack(best, need, &offers[rows.v[r]], chosen + (size_t)r * width);
    for (int r = rows.n - 1, n = need; r >= 0 && n > 0; r--) {
        int choice = chosen[(size_t)r * width + (size_t)n];

        if (choice) {
            take(search, &offers[rows.v[r]].v[choice - 1].victims);
            n -= offers[rows.v[r]].v[choice - 1].nodes;
        }
    }
    free(chosen);
    free(best);
    free(rows.v);
    return true;
}

static bool search_exactly(struct search *search, struct ints *victims)
{
    const struct cover *cover = search->cover;
    struct offers *offers = xcalloc((size_t)cover->groups.n, sizeof *offers);
    int64_t reserve = search->budget / 2; /* for the knapsack, even if the search runs dry */
    struct ints rival = { 0 };
    bool proven;

    search->most = victims->n;
    estimate_fewest(search);
    search->budget -= reserve;
    explore_components(search, offers);
    proven = search->budget >= 0;
    search->budget += reserve;
    proven = combine(search, offers) && proven;
    if (search->freed >= cover->need) {
        harvest(search, &rival);
        if (is_cheaper(price_of(cover, &rival), price_of(cover, victims)))
            ints_copy(victims, &rival);
    }
    for (int g = 0; g < cover->groups.n; g++) {
        for (int i = 0; i < offers[g].n; i++)
            free(offers[g].v[i].victims.v);
        free(offers[g].v);
    }
    free(offers);
    free(rival.v);
    return proven;
}

bool cover_solve(const struct cover *cover, int64_t *budget, struct ints *victims)
{
    struct search search = { .cover = cover,
                             .groups_of = xcalloc((size_t)cover->costs.n, sizeof(struct ints)),
                             .is_taken = xcalloc((size_t)cover->costs.n, sizeof(bool)),
                             .missing = ints_filled(cover->groups.n, 0),
                             .fewest = ints_filled(cover->need + 1, 0),
                             .offer_of = ints_filled(cover->need + 1, -1) };
    bool proven;

    for (int g = 0; g < cover->groups.n; g++) {
        search.missing[g] = cover->groups.v[g].victims.n;
        for (int i = 0; i < search.missing[g]; i++)
            vec_push(&search.groups_of[cover->groups.v[g].victims.v[i]], g);
    }
    choose_greedily(&search);
    harvest(&search, victims);
    search.budget = *budget;
    proven = search_exactly(&search, victims);
    *budget = search.budget > 0 ? search.budget : 0;

    ints_free_each(search.groups_of, cover->costs.n);
    free(search.taken.v);
    free(search.is_taken);
    free(search.missing);
    free(search.fewest);
    free(search.members.v);
    free(search.offer_of);
    return proven;
}
