/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The formats and reports of "lml_slurm topology", each in a file of its own. Write errors show on
 * the stream. */
#ifndef LML_WRITE_TEXT_TOPOLOGY_TOPOLOGY_H
#define LML_WRITE_TEXT_TOPOLOGY_TOPOLOGY_H

#include <stdio.h>

#include "analyse/links/links.h"
#include "analyse/topology/topology.h"

struct topology_report {
    const struct snapshot *snap;
    const struct selection *selection;
    const struct slurm_tree *tree;      /* of the selected nodes */
    const struct link_problems *faults; /* only for Graphviz */
    bool comments;                      /* whether a topology.conf gets comments */
};

/* Returns -1 and fills err if a name cannot be written in a topology.conf. */
int topology_check_conf(const struct topology_report *report, struct error *err);

/* topology_check_conf() must have accepted the report. */
void topology_write_conf(FILE *stream, const struct topology_report *report);

/* One line of a topology.conf, after a comment with the switch's description and GUID if wanted. */
void topology_write_conf_switch(FILE *stream, const struct slurm_tree_switch *sw,
                                bool with_comment);

void topology_write_yaml(FILE *stream, const struct topology_report *report);
void topology_write_json(FILE *stream, const struct topology_report *report);

/* For Graphviz: every switch, with the faulty cables in red. Where a fabric was read, the physical
 * switches are drawn. report->tree is not used. */
void topology_write_dot(FILE *stream, const struct topology_report *report);

/* The report of --check. */
void findings_write_text(FILE *stream, const struct conf_findings *findings);
void findings_write_json(FILE *stream, const struct conf_findings *findings);

/* The report of --update. */
void topology_changes_write_text(FILE *stream, const struct topology_changes *changes);
void topology_changes_write_json(FILE *stream, const struct topology_changes *changes);

#endif
