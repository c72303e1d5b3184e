/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's own descriptions of its switches: topology.conf, topology.yaml, and a node's Topology=.
 *
 * The functions that read return -1 and fill err, with file and line, on bad input. */
#ifndef LML_READ_SLURM_TOPOLOGY_H
#define LML_READ_SLURM_TOPOLOGY_H

#include <stdbool.h>

#include "model/build/builder.h"
#include "read/text/input.h"

/* --- topology.conf, and "scontrol show topology", whose lines resemble that file's */

/* Whether a line, less its indentation, starts with a key that only a topology has, such as
 * SwitchName, or is an Include. */
bool topology_conf_starts_entry(const char *line);

/* Whether a line starts with any key of an entry, such as Nodes, which jobs have too. */
bool topology_conf_starts_attribute(const char *line);

/* Read the entry that starts with line, which is the input's current line. depth counts the
 * Includes that led to the input. */
int topology_conf_read_entry(struct builder *builder, struct input *in, char *line, int depth,
                             struct error *err);

/* Read an entry whose lines the caller has collected, and that is no Include. origin is
 * FILE:LINE. */
int topology_conf_read_lines(struct builder *builder, const char *lines, const char *origin,
                             struct error *err);

/* --- topology.yaml, and "scontrol show topoconf" */

/* Whether a line, less its indentation, shows that its file is a topology.yaml. */
bool topology_yaml_recognizes(const char *line);

/* Add the switches of the topology with this name, or of the default topology if name is NULL. */
int topology_yaml_read(struct builder *builder, struct input *in, const char *name,
                       struct error *err);

/* --- The BlockSizes of topology/block, for the readers of both files */

/* Take a list as BlockSizes has it. A list that Slurm would refuse is ignored, with a warning that
 * starts with origin. */
void topology_blocks_set_sizes(struct builder *builder, const char *sizes, const char *origin);

/* Call this for each block of a configuration file that builder_add() has accepted. If the file
 * has no BlockSizes, its first block with nodes sets the sizes. */
void topology_blocks_default_sizes(struct builder *builder, const struct netswitch *block);

/* Take the BlockSize of one line of scontrol, which lists blocks by rising size. */
void topology_blocks_add_size(struct builder *builder, const char *size);

/* --- A node's own Topology=, which overrides both files */

/* Move each node to the leaf or block that its Topology= names for the builder's topology, as
 * slurmctld does. Warns if there is no such leaf or block. Fails as builder_add() does. */
int topology_move_nodes(struct builder *builder, struct error *err);

#endif
