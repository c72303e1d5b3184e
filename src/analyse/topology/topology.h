/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches as a topology.conf can have them: each has either nodes or child switches. */
#ifndef LML_ANALYSE_TOPOLOGY_TOPOLOGY_H
#define LML_ANALYSE_TOPOLOGY_TOPOLOGY_H

#include "model/filter.h"
#include "util/strtab.h"

/* One line of a topology.conf. */
struct slurm_tree_switch {
    const char *name;
    const struct netswitch *source; /* one that has both hosts and children gives two lines */
    const char *nodes, *children;   /* host lists; one is NULL */
    int level;
    int first_node; /* the lowest index of a node under it */
};

/* A zeroed one is empty. It borrows the snapshot. */
struct slurm_tree {
    struct VEC_OF(struct slurm_tree_switch) switches; /* by level, then by first node */
    struct names left_out; /* the switches, physical ones too, that are not among those */
    int root_count;
    struct strtab strings; /* private */
};

/* Fill the zeroed tree with the switches that have selected nodes under them. */
void slurm_tree_fill(struct slurm_tree *tree, const struct snapshot *snap,
                     const struct selection *selection);
void slurm_tree_release(struct slurm_tree *tree);

/* Replace *hosts by the selected nodes that are cabled to sw, in rising order. */
void slurm_tree_selected_hosts(const struct netswitch *sw, const struct selection *selection,
                               struct ints *hosts);

/* Append the names of switches as a host list, but without ranges if any has a GUID. A range would
 * cut that in two, and then nobody could search for it. */
void slurm_tree_format_switches(struct strbuf *out, const struct names *names);

/* Whether a topology file matches the cables: by which hosts share a switch, not by names. */

enum finding_kind {
    FINDING_MISCABLED,
    FINDING_MISSING,   /* cabled, but not in the file */
    FINDING_EXTRA,     /* in the file, but not cabled */
    FINDING_MISPLACED, /* a switch under the wrong parent */
    FINDING_UNJOINED   /* the children of a switch, which no cable joins */
};

/* Hosts or switches with the same fault. Parallel switches are named by a host list. */
struct finding {
    enum finding_kind kind;
    const char *switches; /* of the file, as a host list; NULL if the fault is the hosts' own */
    const char *listed;   /* the switch above them in the file, or NULL */
    const char *cabled;   /* that in the source, or NULL */
    const char *belongs;  /* the file's name for that, or NULL */
    struct names hosts;
};

/* A zeroed one is empty. It borrows both snapshots. */
struct findings {
    struct VEC_OF(struct finding) list;
    struct names unjoined_roots; /* that cables join, but no listed switch; this is no fault */
    struct strtab strings;       /* private */
};

/* Fill the zeroed findings with what file says and the cables of source do not. Only the hosts
 * that each selection has of its snapshot are reported, and the switches above them. */
void cabling_check(struct findings *findings, const struct snapshot *file,
                   const struct selection *in_file, const struct snapshot *source,
                   const struct selection *in_source);
void findings_release(struct findings *findings);

/* What an update does to a topology file, as it is told to the user. */

/* Hosts or switches that go the same way. Parallel switches are named by a host list. */
struct topology_change {
    enum topology_verb {
        TOPOLOGY_ADD,
        TOPOLOGY_MOVE,
        TOPOLOGY_REMOVE
    } verb;
    bool is_of_switches;
    const char *from, *to; /* switches; NULL for none */
    struct names names;
};

/* A zeroed one is empty. It owns its text. */
struct topology_changes {
    struct VEC_OF(struct topology_change) list;
    struct strtab keys, strings; /* private */
};

/* Add a name to the change that is like this one but for its names, which is added if it is new. */
void topology_changes_add(struct topology_changes *changes, struct topology_change like,
                          const char *name);
void topology_changes_release(struct topology_changes *changes);

/* The least that brings a topology file into line with the cables. What the source does not know
 * stays, and so does a switch that joins fabrics, as it may be one that no scan sees. */

/* A switch of the file, or a new one. Its list is of hosts if it is a leaf, else of switches. */
struct planned_switch {
    const char *name;
    const struct netswitch *listed; /* NULL if it is new */
    const struct netswitch *real;   /* what a new one stands for */
    bool is_leaf;
    struct names added;    /* to its list */
    struct strtab removed; /* from its list */
    bool is_removed;       /* as its list has become empty */
};

/* A zeroed one is empty. It borrows both snapshots. */
struct topology_plan {
    struct VEC_OF(struct planned_switch) switches; /* those of the file by index, then the new */
    struct strtab names;                           /* private */
};

/* Fill the zeroed plan, and add what it does to changes. Only the hosts that each selection has of
 * its snapshot count. No switch of file may have both hosts and children. */
void topology_plan_fill(struct topology_plan *plan, struct topology_changes *changes,
                        const struct snapshot *file, const struct selection *in_file,
                        const struct snapshot *source, const struct selection *in_source);
void topology_plan_release(struct topology_plan *plan);

bool planned_switch_changes(const struct planned_switch *sw);

#endif
