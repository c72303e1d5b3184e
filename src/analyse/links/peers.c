/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/links/peers.h"

#include <limits.h>

void peers_add(struct peers *peers, struct peer_key key, int value, int item)
{
    vec_push(peers, (struct peer){ key, value, item });
}

static int compare_peers(const void *a, const void *b)
{
    const struct peer *x = a, *y = b;

    if (x->key.first != y->key.first)
        return ORDER(x->key.first, y->key.first);
    if (x->key.second != y->key.second)
        return ORDER(x->key.second, y->key.second);
    return x->value != y->value ? ORDER(x->value, y->value) : ORDER(x->item, y->item);
}

void peers_sort(struct peers *peers)
{
    vec_sort(peers, compare_peers);
}

static int count_before(struct peer_group sorted, struct peer bound)
{
    int low = 0, high = sorted.n;

    while (low < high) {
        int middle = low + (high - low) / 2;

        if (compare_peers(&sorted.v[middle], &bound) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Those with this key whose values are from lowest to highest. */
static struct peer_group part_of(struct peer_group sorted, struct peer_key key, int lowest,
                                 int highest)
{
    int first = count_before(sorted, (struct peer){ key, lowest, INT_MIN });
    int count = count_before(sorted, (struct peer){ key, highest, INT_MAX }) - first;

    return (struct peer_group){ count > 0 ? sorted.v + first : NULL, count };
}

struct peer_group peers_group(const struct peers *peers, struct peer_key key)
{
    return part_of((struct peer_group){ peers->v, peers->n }, key, INT_MIN, INT_MAX);
}

struct peer_group peers_above(struct peer_group group, int value)
{
    return group.n == 0 ? group : part_of(group, group.v[0].key, value + 1, INT_MAX);
}

struct peer_group peers_equal(struct peer_group group, int value)
{
    return group.n == 0 ? group : part_of(group, group.v[0].key, value, value);
}

const struct peer *peers_usual(struct peer_group group)
{
    return &group.v[group.n == 2 ? 1 : (group.n - 1) / 2];
}
