/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The reports of "lml_slurm route". Errors show on the stream. */
#ifndef LML_WRITE_TEXT_ROUTE_H
#define LML_WRITE_TEXT_ROUTE_H

#include <stdio.h>

#include "analyse/route/route.h"

enum {
    ROUTE_MAX_DRAWN_DEPTH = 500
};

/* The route must not be deeper than ROUTE_MAX_DRAWN_DEPTH. */
void route_write_tree(FILE *stream, const struct snapshot *snap, const struct route *route);

/* A line "HOST PARENT" for each node. */
void route_write_parents(FILE *stream, const struct snapshot *snap, const struct route *route);

/* The nodes that forward, as a host list; nothing if no node forwards. */
void route_write_inner(FILE *stream, const struct snapshot *snap, const struct route *route);

void route_write_json(FILE *stream, const struct snapshot *snap, const struct route *route);

#endif
