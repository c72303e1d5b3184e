/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How a user has arranged PTP's monitor. The client sends this view with each poll, and forgets
 * whatever the answer does not repeat. */
#ifndef LML_WRITE_LML_VIEW_H
#define LML_WRITE_LML_VIEW_H

#include <stdbool.h>

#include "analyse/layout/scheme.h"
#include "util/strtab.h"
#include "util/vec.h"

#define DISPLAY_ID "org.eclipse.ptp.rm.lml.ui.SystemMonitorView"

/* The marks by which we recognize our own layouts when PTP sends them back. */
#define LAYOUT_ID_SWITCHES "lml_slurm"
#define LAYOUT_ID_SITE "lml_slurm_site"
#define TAGNAME_OTHERS "lml_slurm_other"

#define COLUMN_WHY "why"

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
    int sort_key;
    struct VEC_OF(struct view_filter) filters;
};

struct view_columns VEC_OF(struct view_column);

struct view_attribute {
    const char *name, *value;
};

struct view_attributes VEC_OF(struct view_attribute);

/* An element of a <nodedisplaylayout>, with only what LML's schema allows. */
struct view_element {
    struct view_attributes attributes;
    struct VEC_OF(struct view_attributes) images;
    struct VEC_OF(struct view_element) children;
};

struct view_display {
    const char *id, *gid;       /* or NULL */
    struct schemehint hint;     /* its children are the first level; none without a <schemehint> */
    struct view_element layout; /* el0 */

    /* The layout of the box that we added to a site's scheme. hint and layout lack that box. */
    struct view_element layout_of_others;
};

/* A zeroed view is the default view. */
struct view {
    struct view_columns tables[TABLE_COUNT]; /* from left to right */
    struct view_display display;
    struct strtab strings;

    /* Not from the request: */
    struct scheme *site_scheme; /* made from the hint; NULL to show the switches */
    bool may_have_newer_jobs;   /* the client may have submitted jobs since the snapshot */
    const char *caller;         /* the user who polls, as the snapshot names users; or NULL */
    const char **why_of_job;    /* the cell of COLUMN_WHY for each job; NULL unless it is shown */
    bool is_from_cache;
    int64_t cache_age_s;
};

void view_release(struct view *view);
void view_display_release(struct view_display *display);

/* The id under which PTP looks for a table. */
const char *view_table_id(enum view_table table);

/* NULL if the table has no such column. */
const struct view_column *view_find_column(const struct view_columns *table, const char *key);

/* Whether the job is of the user who polls. */
bool view_is_callers(const struct view *view, const struct job *job);

/* NULL if the element has no such attribute. */
const char *view_attribute(const struct view_element *element, const char *name);

#endif
