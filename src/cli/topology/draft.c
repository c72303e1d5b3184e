/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/topology/draft.h"

#include <stdio.h>
#include <stdlib.h>

#include "read/load.h"
#include "read/text/conf_text.h"
#include "util/hostlist.h"
#include "util/outfile.h"
#include "util/xalloc.h"
#include "write/text/topology/topology.h"

static void forget_meaning(struct topology_draft *draft)
{
    topology_edit_destroy(draft->edit);
    snapshot_destroy(draft->snap);
    draft->edit = NULL;
    draft->snap = NULL;
}

/* The included files have not been through topology_edit_create(). */
static int check_switches(const struct network *network, struct error *err)
{
    for (int i = 0; i < network->switches.n; i++) {
        const struct netswitch *sw = &network->switches.v[i];

        if (sw->kind || (sw->hosts.n > 0 && sw->children.n > 0))
            return error_set(err, "%s: --update takes only switches with either Nodes or Switches",
                             sw->origin);
    }
    return 0;
}

static int parse(struct topology_draft *draft, struct error *err)
{
    const char *bytes = strbuf_str(&draft->bytes);
    struct source source = { .may_lack_nodes = true };

    draft->edit = topology_edit_create(draft->path, bytes, err);
    if (!draft->edit)
        return -1;
    source.opened = input_from_memory(draft->path, bytes, draft->bytes.len, err);
    if (!source.opened)
        return -1;
    draft->snap = load_snapshot(&source, err);
    input_close(source.opened);
    return draft->snap ? check_switches(&draft->snap->network, err) : -1;
}

int topology_draft_load(struct topology_draft *draft, const char *path, struct error *err)
{
    draft->path = path;
    if (conf_text_read_file(&draft->bytes, path, err) < 0)
        return -1;
    draft->bytes_as_read = xstrdup(strbuf_str(&draft->bytes));
    return parse(draft, err);
}

int topology_draft_check_includes(const struct topology_draft *draft,
                                  const struct topology_plan *plan, struct error *err)
{
    for (int i = 0; i < plan->switches.n; i++) {
        const struct planned_switch *sw = &plan->switches.v[i];

        if (!sw->listed || !planned_switch_changes(sw))
            continue;
        if (!topology_edit_defines(draft->edit, sw->name))
            return error_set(
                err,
                "%s: switch \"%s\" must change, but --update does not write to a file of Include",
                sw->listed->origin, sw->name);
    }
    return 0;
}

static void change_switch(struct topology_edit *edit, const struct planned_switch *sw)
{
    struct hostlist_change change = { .removed = &sw->removed,
                                      .added = &sw->added,
                                      .may_fold = sw->is_leaf };

    if (sw->is_removed)
        topology_edit_remove(edit, sw->name);
    else
        topology_edit_change_list(edit, sw->name, sw->is_leaf, &change);
}

static void write_new_switch(FILE *stream, const struct planned_switch *sw, bool with_comment)
{
    struct slurm_tree_switch line = { .name = sw->name, .source = sw->real };
    struct strbuf list = { 0 };

    if (sw->is_leaf) {
        hostlist_format(&list, &sw->added);
        line.nodes = list.data;
    } else {
        slurm_tree_format_switches(&list, &sw->added);
        line.children = list.data;
    }
    topology_write_conf_switch(stream, &line, with_comment);
    strbuf_release(&list);
}

/* The lines of the new switches, below a blank one. The caller frees them. */
static char *format_new_switches(const struct topology_plan *plan, bool with_comments)
{
    char *lines = NULL;
    size_t len;
    FILE *stream = xcheck(open_memstream(&lines, &len));

    for (int i = 0; i < plan->switches.n; i++) {
        if (plan->switches.v[i].listed)
            continue;
        if (i > 0 && plan->switches.v[i - 1].listed)
            putc('\n', stream);
        write_new_switch(stream, &plan->switches.v[i], with_comments);
    }
    fclose(stream);
    return xcheck(lines);
}

int topology_draft_apply(struct topology_draft *draft, const struct topology_plan *plan,
                         bool with_comments, struct error *err)
{
    char *new_lines = format_new_switches(plan, with_comments);
    struct strbuf bytes = { 0 };

    for (int i = 0; i < plan->switches.n; i++) {
        if (plan->switches.v[i].listed && planned_switch_changes(&plan->switches.v[i]))
            change_switch(draft->edit, &plan->switches.v[i]);
    }
    topology_edit_format(draft->edit, new_lines, &bytes);
    free(new_lines);
    forget_meaning(draft);
    strbuf_release(&draft->bytes);
    draft->bytes = bytes;
    if (parse(draft, err) < 0)
        return error_at(err, "nothing is written, as the result would be faulty");
    return 0;
}

int topology_draft_save(const struct topology_draft *draft, struct error *err)
{
    return outfile_save(draft->path, draft->bytes_as_read, draft->bytes.data, err);
}

void topology_draft_release(struct topology_draft *draft)
{
    forget_meaning(draft);
    free(draft->bytes_as_read);
    strbuf_release(&draft->bytes);
}
