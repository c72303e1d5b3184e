/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches as a topology.conf. */
#include "write/text/topology/topology.h"

#include <inttypes.h>
#include <string.h>

#include "util/text.h"

static bool can_write(const char *value)
{
    return !value || !strpbrk(value, "\"\\");
}

int topology_check_conf(const struct topology_report *report, struct error *err)
{
    for (int i = 0; i < report->tree->switches.n; i++) {
        const struct slurm_tree_switch *sw = &report->tree->switches.v[i];

        if (!can_write(sw->name) || !can_write(sw->nodes))
            return error_set(err,
                             "switch \"%s\": topology.conf cannot hold a name with a quote or "
                             "a backslash; try --format yaml",
                             sw->name);
    }
    return 0;
}

static void write_setting(FILE *stream, const char *key, const char *value)
{
    const char *quote = strpbrk(value, " =") ? "\"" : "";

    fprintf(stream, "%s=%s", key, quote);
    for (; *value; value++) {
        if (*value == '#')
            putc('\\', stream);
        putc(*value, stream);
    }
    fputs(quote, stream);
}

static void write_heading(FILE *stream, const struct cluster *cluster)
{
    fputs("# topology.conf for topology/tree, written by lml_slurm\n", stream);
    if (cluster->fabric_gaps)
        fprintf(stream, "# The fabric was incomplete (%s)\n", cluster->fabric_gaps);
}

static void write_description(FILE *stream, const struct netswitch *sw)
{
    if (sw->description || sw->guid)
        fprintf(stream, "# %s (GUID %s)\n", text_or(sw->description, "no description"),
                text_or(sw->guid, "unknown"));
}

void topology_write_conf_switch(FILE *stream, const struct slurm_tree_switch *sw, bool with_comment)
{
    if (with_comment)
        write_description(stream, sw->source);
    write_setting(stream, "SwitchName", sw->name);
    putc(' ', stream);
    if (sw->nodes)
        write_setting(stream, "Nodes", sw->nodes);
    else
        write_setting(stream, "Switches", sw->children);
    if (sw->source->link_speed > 0)
        fprintf(stream, " LinkSpeed=%" PRId64, sw->source->link_speed);
    putc('\n', stream);
}

void topology_write_conf(FILE *stream, const struct topology_report *report)
{
    if (report->comments)
        write_heading(stream, &report->snap->cluster);
    for (int i = 0; i < report->tree->switches.n; i++)
        topology_write_conf_switch(stream, &report->tree->switches.v[i], report->comments);
}
