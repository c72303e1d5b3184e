/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A YAML document from libyaml, read as Slurm reads YAML. A "node" here is a node of YAML.
 *
 * Functions that take err return -1, or NULL, and fill err with file and line on failure. */
#ifndef LML_READ_SLURM_YAMLDOC_H
#define LML_READ_SLURM_YAMLDOC_H

#include <stddef.h>
#include <yaml.h>

#include "util/error.h"
#include "util/strbuf.h"

struct yamldoc;

/* Parse the first document in text. file is the name for messages. Both file and text must outlast
 * the result, which is for yamldoc_destroy(). */
struct yamldoc *yamldoc_load(const char *file, const struct strbuf *text, struct error *err);
void yamldoc_destroy(struct yamldoc *doc); /* accepts NULL */

/* NULL if the document is empty. */
const yaml_node_t *yamldoc_root(struct yamldoc *doc);

/* The text of a string; NULL for any other node, and for NULL. */
const char *yamldoc_text(const yaml_node_t *node);

/* For the next two, NULL is an empty list, and any other node that is no list is a list of one. */
int yamldoc_item_count(const yaml_node_t *list);
const yaml_node_t *yamldoc_item(struct yamldoc *doc, const yaml_node_t *list, int index);

/* The value of key. NULL if map is no mapping or lacks the key, or if the value is empty, null or
 * false. */
const yaml_node_t *yamldoc_member(struct yamldoc *doc, const yaml_node_t *map, const char *key);

/* The text of that value, or NULL. */
const char *yamldoc_member_text(struct yamldoc *doc, const yaml_node_t *map, const char *key);

/* Counted from 1. */
size_t yamldoc_line(const yaml_node_t *node);

/* Put the file and the line of node before the text of err. Returns -1. */
int yamldoc_fail(const struct yamldoc *doc, const yaml_node_t *node, struct error *err);

/* Require that node has this type, or is NULL. what names the node in the message. */
int yamldoc_check_type(const struct yamldoc *doc, const yaml_node_t *node, yaml_node_type_t type,
                       const char *what, struct error *err);

/* Require a mapping in which each key occurs once and is in allowed, a list with blanks. */
int yamldoc_check_keys(struct yamldoc *doc, const yaml_node_t *map, const char *allowed,
                       const char *what, struct error *err);

/* Require that no second document follows. */
int yamldoc_check_end(struct yamldoc *doc, struct error *err);

#endif
