/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The parts of "lml_slurm topology". The source is the run's snapshot: the switches that are
 * written, or with which a file is compared. All functions return -1 and fill err on failure. */
#ifndef LML_CLI_TOPOLOGY_TOPOLOGY_H
#define LML_CLI_TOPOLOGY_TOPOLOGY_H

#include "analyse/topology/topology.h"
#include "cli/run.h"

struct topology_options {
    const char *format;
    const char *check, *update; /* the path of the file, or NULL */
    bool no_comments, allow_partial, dry_run;
};

/* Load the run's snapshot, and fail if it has no switches. file is the topology file that will be
 * compared, so that the hosts of a fabric get the file's spelling; it may be NULL. */
int topology_source_load(struct run *run, const struct topology_options *options,
                         const struct snapshot *file, struct error *err);

/* Fill the zeroed selection with the hosts of snap that -w names, or with all hosts. Release the
 * selection even after a failure. */
int topology_source_select(const struct run *run, const struct snapshot *snap,
                           struct selection *selection, struct error *err);

/* Fill the zeroed findings with where file contradicts the run's snapshot and selection, and add
 * the warnings that go with the findings. */
int topology_check_find(struct run *run, const struct snapshot *file,
                        struct conf_findings *findings, struct error *err);

/* Carry out --check and --update. Both return the exit status. */
int topology_check_file(struct run *run, const struct topology_options *options, bool as_json,
                        struct error *err);
int topology_update_file(struct run *run, const struct topology_options *options, bool as_json,
                         struct error *err);

#endif
