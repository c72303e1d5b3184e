/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/tree_row.h"

unsigned tree_conditions(const struct tree_report *report)
{
    unsigned conditions = report->selection->jobs.n > 0 ? FOR_JOB : NOT_FOR_JOB;

    if (report->usage->total.amounts[RESOURCE_GPU].total > 0)
        conditions |= WITH_GPUS;
    if (report->with_nodes)
        conditions |= WITH_NODES;
    return conditions;
}

struct cell tree_total_cell(const void *data, enum resource_kind kind)
{
    const struct tree_row *row = data;

    return cell_number(row->usage->amounts[kind].total);
}

struct cell tree_used_cell(const void *data, enum resource_kind kind)
{
    const struct tree_row *row = data;

    return cell_number(row->usage->amounts[kind].used);
}

struct cell tree_free_cell(const void *data, enum resource_kind kind)
{
    const struct tree_row *row = data;

    return cell_number(row->usage->amounts[kind].free);
}

struct cell tree_of_job_cell(const void *data, enum resource_kind kind)
{
    const struct tree_row *row = data;

    return cell_number(row->usage->amounts[kind].of_job);
}
