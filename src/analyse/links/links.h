/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A list of cables that are slow or missing. link_check.h fills one. */
#ifndef LML_ANALYSE_LINKS_LINKS_H
#define LML_ANALYSE_LINKS_LINKS_H

#include "model/snapshot.h"

enum link_problem_kind {
    LINK_SLOW, /* or narrow */
    LINK_MISSING
};

struct link_problem {
    enum link_problem_kind kind;

    /* The host or the leaf comes first. Of a missing cable these are where its like have one, and
     * ports may be unknown; if the like do not agree, there is only the first end. */
    struct cable_end ends[2];
    int end_count;

    const struct cable *cable; /* NULL if it is missing */
    int leaf;                  /* of the snapshot's network, whose nodes suffer; else -1 */
    const char *text;          /* one line, with both ends and without the kind */
};

/* A zeroed one is empty. It borrows from its snapshot. */
struct link_problems {
    struct VEC_OF(struct link_problem) list;
    struct strtab texts; /* private */
};

void link_problems_release(struct link_problems *problems);

/* Its text becomes its ends, a colon, and this explanation. */
void link_problems_add(struct link_problems *problems, const struct snapshot *snap,
                       struct link_problem problem, const char *format, ...) PRINTF_LIKE(4, 5);

/* "slow" or "missing". */
const char *link_problem_kind_name(enum link_problem_kind kind);

/* What is wrong with the cables of a fabric. "Faulty cables" in doc/fabric.md gives the rules. */

/* Fill the zeroed problems: slow cables, then missing uplinks, then missing adapters. A snapshot
 * without cables has none, which shows nothing: see whether snap->cables.n is 0. */
void link_check(struct link_problems *problems, const struct snapshot *snap);

/* What is plugged into each physical switch. */

/* The lists are of indices into the snapshot's cables, in rising order. */
struct switch_cables {
    struct ints to_adapters; /* of any host, be it a node or not */
    struct ints to_leaves, to_spines;
    bool is_leaf;  /* it has adapters, and not just the few strays that a spine may have */
    int tree_leaf; /* the leaf of the network that has most of its nodes; -1 if it has none */
};

/* One for each physical switch. The second call accepts NULL. */
struct switch_cables *switch_cables_find(const struct snapshot *snap);
void switch_cables_destroy(struct switch_cables *switches, const struct snapshot *snap);

/* Of a cable with an end on the physical switch sw: that end, and the other. */
const struct cable_end *switch_cables_near_end(const struct cable *cable, int sw);
const struct cable_end *switch_cables_far_end(const struct cable *cable, int sw);

/* A leaf's way to other hosts: its cables to spines, or without those, to other leaves. */
const struct ints *switch_cables_uplinks(const struct switch_cables *sw);

/* What these cables carry together; NONE if the rate of one is unknown. */
int64_t switch_cables_mbps(const struct snapshot *snap, const struct ints *cables);

/* What a leaf's adapters carry, divided by what its uplinks do; 0 if a rate is unknown, or it has
 * no uplink. */
double switch_cables_oversubscription(const struct snapshot *snap,
                                      const struct switch_cables *leaf);

/* Cables in words, for someone who has to find them in a rack. */

/* Append "n1 mlx5_0", or the name of a switch. Its description follows if that says more, as it
 * does of the chips of a director. */
void cable_text_device(struct strbuf *out, const struct snapshot *snap,
                       const struct cable_end *end);

/* The same with " port 3", if that is known. */
void cable_text_end(struct strbuf *out, const struct snapshot *snap, const struct cable_end *end);

/* Append "END to END". */
void cable_text_ends(struct strbuf *out, const struct snapshot *snap, const struct cable_end *from,
                     const struct cable_end *to);

/* The same for a cable, from its adapter if it has one. */
void cable_text(struct strbuf *out, const struct snapshot *snap, const struct cable *cable);

/* Cables that carry less than their peers. */

void slow_cables_find(struct link_problems *problems, const struct snapshot *snap,
                      const struct switch_cables *switches);

/* Leaves with fewer cables to the spines than their like. */

void missing_uplinks_find(struct link_problems *problems, const struct snapshot *snap,
                          const struct switch_cables *switches);

/* Nodes with fewer cables than their like. One with none may just be off, and is passed over. */

void missing_adapters_find(struct link_problems *problems, const struct snapshot *snap,
                           const struct switch_cables *switches);

#endif
