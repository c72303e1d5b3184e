/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/tree/tree.h"

#include <inttypes.h>

#include "util/text.h"
#include "write/text/table/json.h"
#include "write/text/table/terminal.h"
#include "write/text/tree/nodes.h"
#include "write/text/tree/switches.h"

static void write_locality(FILE *stream, const struct job_locality *locality)
{
    fprintf(stream, "Lowest common switch: %s\n", text_or(locality->common, "none"));
    fprintf(stream, "Leaves spanned: %d (the fewest that could hold %d node%s: %d)\n",
            locality->leaves, locality->nodes, text_plural(locality->nodes), locality->fewest);
}

/* The table has no column for them, and a reader would miss them. */
static void write_other_gpus(FILE *stream, const struct amounts *gpus)
{
    if (gpus->stranded > 0)
        fprintf(stream,
                "%" PRId64
                " more GPU%s stranded: idle, but with no CPU or memory left. See --gpus.\n",
                gpus->stranded, gpus->stranded == 1 ? " is" : "s are");
    if (gpus->unknown > 0)
        fprintf(stream,
                "The use of %" PRId64
                " GPU%s is unknown. \"scontrol -d show node\" would tell it.\n",
                gpus->unknown, text_plural(gpus->unknown));
}

/* For a reader at a terminal. A script gets only the table. */
static void write_hints(FILE *stream, const struct tree_report *report)
{
    if (report->selection->jobs.n == 0)
        write_other_gpus(stream, &report->usage->total.amounts[RESOURCE_GPU]);
    if (report->display->roots.n == 0)
        fputs("There are no switches. For racks, try --group-by name or feature:GLOB.\n", stream);
}

void tree_write_text(FILE *stream, const struct tree_report *report)
{
    tree_switches_write_text(stream, report);
    if (terminal_of(stream).is_tty)
        write_hints(stream, report);
    if (report->with_nodes) {
        putc('\n', stream);
        tree_nodes_write_text(stream, report);
    }
    if (report->locality && report->locality->leaves > 0) {
        putc('\n', stream);
        write_locality(stream, report->locality);
    }
}

static void put_locality(struct jsonout *out, const struct job_locality *locality)
{
    jsonout_put(out, "node_count", json_integer(locality->nodes));
    jsonout_put(out, "leaves", json_integer(locality->leaves));
    jsonout_put(out, "fewest_leaves", json_integer(locality->fewest));
    jsonout_put(out, "common_switch", jsonout_text(locality->common));
}

void tree_write_json(FILE *stream, const struct tree_report *report)
{
    const struct ints *jobs = &report->selection->jobs;
    struct jsonout out = jsonout_begin(stream, JSONOUT_INDENTED);

    if (report->locality)
        put_locality(&out, report->locality);
    if (jobs->n > 0)
        jsonout_put(&out, "jobs", jsonout_jobs(report->snap, jobs));
    tree_switches_write_json(&out, report);
    jsonout_end(&out);
}
