/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Changing the switches of a topology.conf, while all else in it stays as it was written. */
#ifndef LML_READ_SLURM_TOPOLOGY_EDIT_H
#define LML_READ_SLURM_TOPOLOGY_EDIT_H

#include "util/error.h"
#include "util/hostlist.h"
#include "util/strbuf.h"

struct topology_edit;

/* Borrows bytes, the text of the file at path. Returns NULL and fills err unless the file is a
 * topology.conf for topology/tree. */
struct topology_edit *topology_edit_create(const char *path, const char *bytes, struct error *err);
void topology_edit_destroy(struct topology_edit *edit); /* accepts NULL */

bool topology_edit_has_include(const struct topology_edit *edit);

/* Whether the file itself defines the switch. A switch of an included file does not count. */
bool topology_edit_defines(const struct topology_edit *edit, const char *name);

/* The next two take a switch that the file itself defines, and each switch at most once. */

/* Change the switch's Nodes, or without of_nodes its Switches. */
void topology_edit_change_list(struct topology_edit *edit, const char *name, bool of_nodes,
                               const struct hostlist_change *change);

/* Turn the switch's entry into a comment. */
void topology_edit_remove(struct topology_edit *edit, const char *name);

/* As conf_text_format(). */
void topology_edit_format(struct topology_edit *edit, const char *new_lines, struct strbuf *out);

#endif
