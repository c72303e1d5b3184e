/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/tree/row.h"

unsigned tree_conditions(const struct tree_report *report)
{
    unsigned conditions = report->selection->jobs.n > 0 ? FOR_JOB : NOT_FOR_JOB;

    if (report->usage->total.amounts[RESOURCE_GPU].total > 0)
        conditions |= WITH_GPUS;
    return conditions;
}

static json_t *amounts_json(const struct amounts *amounts)
{
    json_t *object = json_object();

    json_object_set_new(object, "total", json_integer(amounts->total));
    for (enum amount_part part = 0; part < AMOUNT_PART_COUNT; part++)
        json_object_set_new(object, amount_part_name(part),
                            json_integer(amounts_part(amounts, part)));
    return object;
}

static json_t *gpu_types_json(const struct usage *usage)
{
    json_t *types = json_object();

    for (int i = 0; i < usage->gpu_types.n; i++) {
        const struct gpu_usage *gpus = &usage->gpu_types.v[i];

        json_object_set_new(types, gpu_usage_type_name(gpus), amounts_json(&gpus->amounts));
    }
    return types;
}

struct cell tree_amounts_cell(const void *data, enum resource_kind kind)
{
    const struct tree_row *row = data;
    const struct amounts *amounts = &row->usage->amounts[kind];
    json_t *object = amounts_json(amounts);

    if (row->report->selection->jobs.n > 0)
        json_object_set_new(object, "job", json_integer(amounts->of_job));
    if (kind == RESOURCE_GPU)
        json_object_set_new(object, "types", gpu_types_json(row->usage));
    return cell_json(object);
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
