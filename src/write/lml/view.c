/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/view.h"

#include <stdlib.h>

void view_release(struct view *view)
{
    for (int t = 0; t < TABLE_COUNT; t++) {
        for (int i = 0; i < view->tables[t].n; i++)
            free(view->tables[t].v[i].filters.v);
        free(view->tables[t].v);
    }
    strtab_release(&view->strings);
    *view = (struct view){ 0 };
}

const char *view_table_id(enum view_table table)
{
    return table == TABLE_ACTIVE ? "org.eclipse.ptp.rm.lml.ui.ActiveJobsView"
                                 : "org.eclipse.ptp.rm.lml.ui.InactiveJobsView";
}
