/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How a user has arranged PTP's monitor. The client sends it with each poll, and forgets
 * whatever the answer does not repeat. */
#ifndef LML_WRITE_LML_VIEW_H
#define LML_WRITE_LML_VIEW_H

#include <stdbool.h>

#include "analyse/layout/scheme.h"
#include "util/strtab.h"
#include "util/vec.h"

enum view_table {
    TABLE_ACTIVE,
    TABLE_INACTIVE,
    TABLE_COUNT
};

struct view_filter {
    const char *relation, *value;
};

struct view_column {
    const char *key;
    const char *width, *sorted; /* NULL for the default */
    bool active;
    int place;
    struct VEC_OF(struct view_filter) filters;
};

struct view_columns VEC_OF(struct view_column);

/* A zeroed view is the default one. */
struct view {
    struct view_columns tables[TABLE_COUNT]; /* from left to right */
    unsigned levels[LML_LEVELS + 1];         /* of the display that detail was chosen for */
    int detail[LML_LEVELS + 1]; /* the level shown when zoomed to each level; 0 for the default */
    bool may_have_newer_jobs;   /* the client may have submitted some since the snapshot */
    struct strtab strings;
};

void view_release(struct view *view);

/* The id under which PTP looks for a table. */
const char *view_table_id(enum view_table table);

#endif
