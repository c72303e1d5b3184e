/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The formats of "lml_slurm topology", each in a file of its own. Errors show on the stream. */
#ifndef LML_WRITE_TEXT_TOPOLOGY_TOPOLOGY_H
#define LML_WRITE_TEXT_TOPOLOGY_TOPOLOGY_H

#include <stdio.h>

#include "analyse/links/links.h"
#include "analyse/topology/topology.h"

struct topology_report {
    const struct snapshot *snap;
    const struct selection *selection;
    const struct slurm_tree *tree;      /* of that selection */
    const struct link_problems *faults; /* for Graphviz; the other formats do not use them */
    bool comments;                      /* in a topology.conf */
};

/* Returns -1 and fills err if a name cannot be written in a topology.conf. */
int topology_check_conf(const struct topology_report *report, struct error *err);

/* topology_check_conf() must have accepted the report. */
void topology_write_conf(FILE *stream, const struct topology_report *report);

/* One line of such a file, and above it a comment with what is known of the switch. */
void topology_write_conf_switch(FILE *stream, const struct slurm_tree_switch *sw,
                                bool with_comment);

void topology_write_yaml(FILE *stream, const struct topology_report *report);
void topology_write_json(FILE *stream, const struct topology_report *report);

/* For Graphviz: not the tree but every switch, and the physical ones where a fabric was read, with
 * the faulty cables in red. It does not use the report's tree. */
void topology_write_dot(FILE *stream, const struct topology_report *report);

/* The report of "lml_slurm topology --check". Errors show on the stream. */

void findings_write_text(FILE *stream, const struct findings *findings);
void findings_write_json(FILE *stream, const struct findings *findings);

/* The report of "lml_slurm topology --update". Errors show on the stream. */

void topology_changes_write_text(FILE *stream, const struct topology_changes *changes);
void topology_changes_write_json(FILE *stream, const struct topology_changes *changes);

#endif
