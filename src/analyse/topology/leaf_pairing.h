/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which leaf of a topology file is which real switch, by their hosts and not by their names.
 *
 * The file's switches are called listed, and those of snapshot_cabling() of the source real. A host
 * is in its place if the partner of the leaf that lists it is among its real switches. */
#ifndef LML_ANALYSE_TOPOLOGY_LEAF_PAIRING_H
#define LML_ANALYSE_TOPOLOGY_LEAF_PAIRING_H

#include "model/snapshot.h"

enum {
    NO_SWITCH = -1
};

/* The members are for reading. */
struct leaf_pairing {
    const struct snapshot *file, *source;
    const struct network *real;
    int *real_of;              /* the partner of each listed switch, or NO_SWITCH */
    int *listed_of;            /* the partner of each real switch, or NO_SWITCH */
    struct ints *real_uplinks; /* for each node of the source */
};

/* Borrows both snapshots. */
struct leaf_pairing *leaf_pairing_create(const struct snapshot *file,
                                         const struct snapshot *source);
void leaf_pairing_destroy(struct leaf_pairing *pairing);

/* The listed leaves that have a host, and its real switches. There may be none. */
const struct ints *leaf_pairing_listed(const struct leaf_pairing *pairing, const char *host);
const struct ints *leaf_pairing_real(const struct leaf_pairing *pairing, const char *host);

bool leaf_pairing_is_in_place(const struct leaf_pairing *pairing, const char *host, int listed);

/* One real switch of a host, if possible one with a partner; NO_SWITCH if it has none. */
int leaf_pairing_best_real(const struct leaf_pairing *pairing, const char *host);

/* The switch of the source's network that a listed leaf stands for, or NO_SWITCH. For a fabric,
 * that is the leaf that its tree gives the hosts, whichever rail the partner is on. */
int leaf_pairing_network_leaf(const struct leaf_pairing *pairing, int listed);

#endif
