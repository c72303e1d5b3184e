/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which leaf of a topology file is which switch of the source, going by hosts and not by names.
 *
 * The file's switches are called listed, and the switches of snapshot_cabling(source) are called
 * real. A listed leaf and the real switch that is paired with it are partners. */
#ifndef LML_ANALYSE_TOPOLOGY_LEAF_PAIRING_H
#define LML_ANALYSE_TOPOLOGY_LEAF_PAIRING_H

#include "model/snapshot.h"

enum {
    NO_SWITCH = -1
};

/* Callers may read the members. */
struct leaf_pairing {
    const struct snapshot *file, *source;
    const struct network *real;
    int *real_of;              /* the partner of each listed switch, or NO_SWITCH */
    int *listed_of;            /* the partner of each real switch, or NO_SWITCH */
    struct ints *real_uplinks; /* the real switches of each node of the source */
};

/* Borrows both snapshots. */
struct leaf_pairing *leaf_pairing_create(const struct snapshot *file,
                                         const struct snapshot *source);
void leaf_pairing_destroy(struct leaf_pairing *pairing);

/* The listed leaves that have a host, and the host's real switches. Either list may be empty. */
const struct ints *leaf_pairing_listed(const struct leaf_pairing *pairing, const char *host);
const struct ints *leaf_pairing_real(const struct leaf_pairing *pairing, const char *host);

/* Whether the partner of the listed leaf is one of the host's real switches. */
bool leaf_pairing_is_listed_rightly(const struct leaf_pairing *pairing, const char *host,
                                    int listed);

/* One real switch of a host, if possible one with a partner; NO_SWITCH if the host is not
 * cabled. */
int leaf_pairing_best_real(const struct leaf_pairing *pairing, const char *host);

/* The switch of source->network that a listed leaf stands for, or NO_SWITCH. Where a fabric was
 * read, that is the primary leaf of the hosts, whichever rail the partner is on. */
int leaf_pairing_network_leaf(const struct leaf_pairing *pairing, int listed);

#endif
