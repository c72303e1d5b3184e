/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/view.h"

#include <stdlib.h>

#include "util/text.h"

static void release_element(struct view_element *element)
{
    for (int i = 0; i < element->images.n; i++)
        free(element->images.v[i].v);
    for (int i = 0; i < element->children.n; i++)
        release_element(&element->children.v[i]);
    free(element->attributes.v);
    free(element->images.v);
    free(element->children.v);
}

void view_display_release(struct view_display *display)
{
    schemehint_release(&display->hint);
    release_element(&display->layout);
    release_element(&display->layout_of_others);
    *display = (struct view_display){ 0 };
}

void view_release(struct view *view)
{
    for (int t = 0; t < TABLE_COUNT; t++) {
        for (int i = 0; i < view->tables[t].n; i++)
            free(view->tables[t].v[i].filters.v);
        free(view->tables[t].v);
    }
    free(view->why_of_job);
    scheme_destroy(view->site_scheme);
    view_display_release(&view->display);
    strtab_release(&view->strings);
    *view = (struct view){ 0 };
}

const char *view_table_id(enum view_table table)
{
    return table == TABLE_ACTIVE ? "org.eclipse.ptp.rm.lml.ui.ActiveJobsView"
                                 : "org.eclipse.ptp.rm.lml.ui.InactiveJobsView";
}

const struct view_column *view_find_column(const struct view_columns *table, const char *key)
{
    for (int i = 0; i < table->n; i++) {
        if (text_equal(table->v[i].key, key))
            return &table->v[i];
    }
    return NULL;
}

bool view_is_callers(const struct view *view, const struct job *job)
{
    return view->caller && text_equal(job->owner, view->caller);
}

const char *view_attribute(const struct view_element *element, const char *name)
{
    for (int i = 0; i < element->attributes.n; i++) {
        if (text_equal(element->attributes.v[i].name, name))
            return element->attributes.v[i].value;
    }
    return NULL;
}
