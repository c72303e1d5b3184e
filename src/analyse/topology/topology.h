/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What "lml_slurm topology" works out: the lines of a new topology.conf (slurm_tree.c), where an
 * existing file is wrong (check.c), and how to mend that file (update.c).
 *
 * A check and an update compare two snapshots: "file", made from the topology file, and "source",
 * which has the cables. */
#ifndef LML_ANALYSE_TOPOLOGY_TOPOLOGY_H
#define LML_ANALYSE_TOPOLOGY_TOPOLOGY_H

#include "model/filter.h"

/* One line of a topology.conf. */
struct slurm_tree_switch {
    const char *name;
    const struct netswitch *source; /* a switch with both hosts and children gives two lines */
    const char *nodes, *children;   /* host lists, of which one is NULL */
    int level;
    int first_node; /* the lowest index of a node under the switch */
};

/* The switches as a topology.conf can have them: each has either nodes or child switches. */
struct slurm_tree {
    struct VEC_OF(struct slurm_tree_switch) switches; /* by level, then by first node */
    struct names left_out; /* the snapshot's other switches, physical ones too */
    int root_count;
    struct strtab strings; /* private */
};

/* Fill the zeroed tree with the switches that have selected nodes under them. Borrows snap. */
void slurm_tree_fill(struct slurm_tree *tree, const struct snapshot *snap,
                     const struct selection *selection);
void slurm_tree_release(struct slurm_tree *tree);

/* Replace *hosts by the selected nodes that are cabled to sw, in rising order. */
void slurm_tree_selected_hosts(const struct netswitch *sw, const struct selection *selection,
                               struct ints *hosts);

/* Append the names of switches as a host list, but without ranges if any name has a GUID. A range
 * would cut the GUID in two, and then nobody could search for the GUID. */
void slurm_tree_format_switches(struct strbuf *out, const struct names *names);

enum finding_kind {
    FINDING_MISCABLED, /* hosts that are listed under one switch and cabled to another */
    FINDING_MISSING,   /* hosts that are cabled, but not in the file */
    FINDING_EXTRA,     /* hosts that are in the file, but not cabled */
    FINDING_MISPLACED, /* a switch under the wrong parent */
    FINDING_UNJOINED   /* children of one switch that no cable joins */
};

/* Hosts or switches with the same fault. Parallel switches are named by a host list. */
struct finding {
    enum finding_kind kind;
    const char *switches; /* the file's switches that have the fault; NULL for a fault of hosts */
    const char *listed;   /* their parent in the file, or NULL */
    const char *cabled;   /* their parent in the source, or NULL */
    const char *belongs;  /* the file's name for the parent in the source, or NULL */
    struct names hosts;
};

struct conf_findings {
    struct VEC_OF(struct finding) list;
    struct names unjoined_roots; /* roots of the file that cables join; this is no fault */
    struct strtab strings;       /* private */
};

/* Fill the zeroed findings with where the file contradicts the source. What counts is which hosts
 * share a switch, not the names of switches. Only selected hosts are reported, and the switches
 * above selected hosts. The result borrows both snapshots. */
void conf_findings_fill(struct conf_findings *findings, const struct snapshot *file,
                        const struct selection *in_file, const struct snapshot *source,
                        const struct selection *in_source);
void conf_findings_release(struct conf_findings *findings);

/* A line of an update's report: hosts or switches that are added, moved or removed alike. Parallel
 * switches are named by a host list. */
struct topology_change {
    enum topology_verb {
        TOPOLOGY_ADD,
        TOPOLOGY_MOVE,
        TOPOLOGY_REMOVE
    } verb;
    bool is_of_switches;
    const char *from, *to; /* the old and the new parent; NULL for none */
    struct names names;
};

/* A zeroed list is empty. The list owns its text, and so outlasts the snapshots. */
struct topology_changes {
    struct VEC_OF(struct topology_change) list;
    struct strtab keys, strings; /* private */
};

void topology_changes_release(struct topology_changes *changes);

/* A switch of the file, or a new switch. A leaf lists hosts, and other switches list switches. */
struct planned_switch {
    const char *name;
    const struct netswitch *listed; /* in the file; NULL for a new switch */
    const struct netswitch *real;   /* for a new switch, its counterpart in the source */
    bool is_leaf;
    struct names added;    /* to the switch's list */
    struct strtab removed; /* from the switch's list */
    bool is_removed;       /* because the list has become empty */
};

bool planned_switch_changes(const struct planned_switch *sw);

/* The smallest edit that brings a topology file into line with the source. Hosts that the source
 * does not know are kept. So is a switch that joins fabrics, as a scan may not see that switch. */
struct topology_plan {
    struct VEC_OF(struct planned_switch) switches; /* the file's by index, then the new switches */
    struct strtab names;                           /* private */
};

/* Fill the zeroed plan, and add what the plan does to changes. Only selected hosts count. No switch
 * of the file may have both hosts and children. The plan borrows both snapshots. */
void topology_plan_fill(struct topology_plan *plan, struct topology_changes *changes,
                        const struct snapshot *file, const struct selection *in_file,
                        const struct snapshot *source, const struct selection *in_source);
void topology_plan_release(struct topology_plan *plan);

#endif
