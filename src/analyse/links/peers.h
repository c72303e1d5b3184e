/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Things that ought to be alike, such as the cables between two switches, and what is usual among
 * them. */
#ifndef LML_ANALYSE_LINKS_PEERS_H
#define LML_ANALYSE_LINKS_PEERS_H

#include "util/vec.h"

/* Peers are in one group if both numbers are equal. */
struct peer_key {
    int first, second;
};

struct peer {
    struct peer_key key;
    int value;
    int item; /* what it stands for: the index of a cable, a switch or a node */
};

/* Add them all, sort them, and then ask for groups. free(peers.v) releases it. */
struct peers VEC_OF(struct peer);

/* In rising order of value. */
struct peer_group ARRAY_OF(struct peer);

void peers_add(struct peers *peers, struct peer_key key, int value, int item);
void peers_sort(struct peers *peers);
struct peer_group peers_group(const struct peers *peers, struct peer_key key);

/* A part of a group. */
struct peer_group peers_above(struct peer_group group, int value);
struct peer_group peers_equal(struct peer_group group, int value);

/* One with the highest value that more than half of them reach; of just two, the higher. The
 * group must not be empty. */
const struct peer *peers_usual(struct peer_group group);

#endif
