/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/totals.h"

#include "analyse/network/usage.h"

static void write_part(struct xmlout *out, const char *name, int64_t count)
{
    if (count == 0)
        return;
    xmlout_start(out, "part");
    xmlout_text(out, "name", name);
    xmlout_number(out, "count", count);
    xmlout_end(out, "part");
}

static void write_amounts(struct xmlout *out, const char *element, const struct amounts *amounts)
{
    xmlout_start(out, element);
    xmlout_number(out, "total", amounts->total);
    xmlout_number(out, "used", amounts->used);
    for (enum amount_part part = PART_FREE; part < AMOUNT_PART_COUNT; part++)
        write_part(out, amount_part_name(part), amounts_part(amounts, part));
    xmlout_end(out, element);
}

void totals_write(struct document *doc)
{
    struct usage total = { 0 };

    for (int i = 0; i < doc->display->node_count; i++) {
        struct usage usage = usage_of_node(doc->snap, &doc->snap->nodes.v[doc->display->order[i]]);

        usage_add(&total, &usage);
        usage_release(&usage);
    }
    xmlout_start(doc->out, "totals");
    xmlout_number(doc->out, "idle", total.idle);
    write_amounts(doc->out, "cpu", &total.amounts[RESOURCE_CPU]);
    write_amounts(doc->out, "gpu", &total.amounts[RESOURCE_GPU]);
    write_amounts(doc->out, "memory", &total.amounts[RESOURCE_MEMORY]);
    xmlout_end(doc->out, "totals");
    usage_release(&total);
}
