/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cables of a fabric: which are slow or missing, what each switch has plugged in, and how to
 * name a cable. "Faulty cables" in doc/fabric.md gives the rules. */
#ifndef LML_ANALYSE_LINKS_LINKS_H
#define LML_ANALYSE_LINKS_LINKS_H

#include "model/snapshot.h"

enum link_problem_kind {
    LINK_SLOW, /* or narrow */
    LINK_MISSING
};

struct link_problem {
    enum link_problem_kind kind;

    /* The host or the leaf comes first. The ends of a missing cable are inferred from a similar
     * host or leaf that has the cable. A port may then be unknown, and so may the second end. */
    struct cable_end ends[2];
    int end_count;

    const struct cable *cable; /* NULL if the cable is missing */
    int leaf;                  /* the switch of snap->network whose nodes are affected, or -1 */
    const char *text;          /* one line, with the ends and without the kind */
};

struct link_problems {
    struct VEC_OF(struct link_problem) list;
    struct strtab texts; /* private */
};

/* Fill the zeroed problems: slow cables, then missing uplinks, then missing adapters. The result
 * borrows from snap. An empty list shows a sound fabric only if snap has cables. */
void link_check(struct link_problems *problems, const struct snapshot *snap);
void link_problems_release(struct link_problems *problems);

/* For a faulty cable between two switches above the leaves, replace *nodes by the nodes under its
 * lower end, in rising order. For any other problem, *nodes becomes empty. */
void link_problem_nodes_below(const struct link_problem *problem, const struct snapshot *snap,
                              struct ints *nodes);

/* "slow" or "missing". */
const char *link_problem_kind_name(enum link_problem_kind kind);

/* What is plugged into one physical switch. The lists hold indices of snap->cables, rising. */
struct switch_cables {
    struct ints to_adapters; /* of any host, be it a node or not */
    struct ints to_leaves, to_spines;
    bool is_leaf;  /* the switch has adapters, and not just the few that a spine may have */
    int tree_leaf; /* the leaf of snap->network with most of the switch's nodes; -1 without nodes */
};

/* Returns an array with an element for each physical switch. Destroying accepts NULL. */
struct switch_cables *switch_cables_find(const struct snapshot *snap);
void switch_cables_destroy(struct switch_cables *switches, const struct snapshot *snap);

/* A leaf's cables to spines or, if there are none, its cables to other leaves. */
const struct ints *switch_cables_uplinks(const struct switch_cables *sw);

/* The sum of the rates of the cables; NONE if a rate is unknown. */
int64_t switch_cables_mbps(const struct snapshot *snap, const struct ints *cables);

/* The rate of a leaf's adapters, divided by the rate of its uplinks; 0 if a rate is unknown, or the
 * leaf has no uplink. */
double switch_cables_oversubscription(const struct snapshot *snap,
                                      const struct switch_cables *leaf);

/* Append "n1 mlx5_0", or the name of a switch. A switch's description follows if the name does not
 * start with it, which tells the chips of a director apart. */
void cable_text_device(struct strbuf *out, const struct snapshot *snap,
                       const struct cable_end *end);

/* Append the device, and " port 3" if the port is known. */
void cable_text_end(struct strbuf *out, const struct snapshot *snap, const struct cable_end *end);

/* Append "END to END", with the adapter first if the cable has one. */
void cable_text(struct strbuf *out, const struct snapshot *snap, const struct cable *cable);

/* The steps of link_check(), each in a file of its own: */

void slow_cables_find(struct link_problems *problems, const struct snapshot *snap,
                      const struct switch_cables *switches);
void missing_uplinks_find(struct link_problems *problems, const struct snapshot *snap,
                          const struct switch_cables *switches);
void missing_adapters_find(struct link_problems *problems, const struct snapshot *snap,
                           const struct switch_cables *switches);

/* Add a problem. Its text becomes its ends, a colon, and the formatted explanation. */
void link_problems_add(struct link_problems *problems, const struct snapshot *snap,
                       struct link_problem problem, const char *format, ...) PRINTF_LIKE(4, 5);

#endif
