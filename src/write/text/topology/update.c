/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The report of "topology --update". */
#include "write/text/topology/topology.h"

#include "util/hostlist.h"
#include "write/text/table/json.h"

static const char *const verbs[] = {
    [TOPOLOGY_ADD] = "add",
    [TOPOLOGY_MOVE] = "move",
    [TOPOLOGY_REMOVE] = "remove",
};

static void format_names(struct strbuf *out, const struct topology_change *change)
{
    if (change->is_of_switches)
        slurm_tree_format_switches(out, &change->names);
    else
        hostlist_format(out, &change->names);
}

static void write_change(FILE *stream, const struct topology_change *change)
{
    struct strbuf names = { 0 };

    format_names(&names, change);
    fputs(verbs[change->verb], stream);
    if (change->is_of_switches)
        fputs(change->names.n == 1 ? " switch" : " switches", stream);
    fprintf(stream, " %s", strbuf_str(&names));
    if (change->from)
        fprintf(stream, " from %s", change->from);
    if (change->to)
        fprintf(stream, " to %s", change->to);
    else if (change->verb != TOPOLOGY_REMOVE)
        fputs(" with no parent", stream);
    else if (change->is_of_switches)
        fputs(", left empty", stream);
    putc('\n', stream);
    strbuf_release(&names);
}

void topology_changes_write_text(FILE *stream, const struct topology_changes *changes)
{
    for (int i = 0; i < changes->list.n; i++)
        write_change(stream, &changes->list.v[i]);
}

static json_t *change_json(const struct topology_change *change)
{
    struct strbuf names = { 0 };
    json_t *object;

    format_names(&names, change);
    object = json_pack("{ss ss ss? ss?}", "change", verbs[change->verb],
                       change->is_of_switches ? "switches" : "nodes", strbuf_str(&names), "from",
                       change->from, "to", change->to);
    strbuf_release(&names);
    return object;
}

void topology_changes_write_json(FILE *stream, const struct topology_changes *changes)
{
    struct jsonout out = jsonout_begin(stream, JSONOUT_INDENTED);

    jsonout_open_array(&out, "changes");
    for (int i = 0; i < changes->list.n; i++)
        jsonout_put(&out, NULL, change_json(&changes->list.v[i]));
    jsonout_close_array(&out);
    jsonout_end(&out);
}
