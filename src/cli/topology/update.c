/* SPDX-License-Identifier: GPL-2.0-or-later */
/* "topology --update": bring a hand-written topology.conf into line with the source. */
#include "cli/topology/topology.h"

#include <stdio.h>
#include <stdlib.h>

#include "read/load.h"
#include "read/slurm/topology_edit.h"
#include "read/text/conf_text.h"
#include "util/hostlist.h"
#include "util/outfile.h"
#include "util/xalloc.h"
#include "write/text/topology/topology.h"

/* The edited text is read back and planned for again, until the plan is empty. That proves the edit
 * right. A second edit is rare, but moving a multi-rail host can change which leaves are paired. */
enum {
    MAX_ROUNDS = 8
};

/* The topology.conf in memory while it is being updated. After a failure, only release it. */
struct draft {
    const char *path;
    char *bytes_as_read;
    struct strbuf bytes;
    struct snapshot *snap; /* parsed from bytes, with the included files */
    struct topology_edit *edit;
};

struct update {
    struct run *run;
    const struct topology_options *options;
    bool as_json;
    struct draft draft;
    struct topology_changes changes;
    bool is_settled; /* no further round is needed */
};

static void drop_parsed(struct draft *draft)
{
    topology_edit_destroy(draft->edit);
    snapshot_destroy(draft->snap);
    draft->edit = NULL;
    draft->snap = NULL;
}

/* topology_edit_create() makes this check too, but does not see the included files. */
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

static int draft_parse(struct draft *draft, struct error *err)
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

static int draft_load(struct draft *draft, const char *path, struct error *err)
{
    draft->path = path;
    if (conf_text_read_file(&draft->bytes, path, err) < 0)
        return -1;
    draft->bytes_as_read = xstrdup(strbuf_str(&draft->bytes));
    return draft_parse(draft, err);
}

/* Fail if the plan would change a switch that an included file defines. */
static int draft_check_includes(const struct draft *draft, const struct topology_plan *plan,
                                struct error *err)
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

/* The lines of the new switches, after a blank line. The caller frees the text. */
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

/* Edit the text, and parse the result. That destroys the snapshot that the plan borrows. */
static int draft_apply(struct draft *draft, const struct topology_plan *plan, bool with_comments,
                       struct error *err)
{
    char *new_lines = format_new_switches(plan, with_comments);
    struct strbuf bytes = { 0 };

    for (int i = 0; i < plan->switches.n; i++) {
        if (plan->switches.v[i].listed && planned_switch_changes(&plan->switches.v[i]))
            change_switch(draft->edit, &plan->switches.v[i]);
    }
    topology_edit_format(draft->edit, new_lines, &bytes);
    free(new_lines);
    drop_parsed(draft);
    strbuf_release(&draft->bytes);
    draft->bytes = bytes;
    if (draft_parse(draft, err) < 0)
        return error_at(err, "nothing is written, as the result would be faulty");
    return 0;
}

static bool has_changes(const struct topology_plan *plan)
{
    for (int i = 0; i < plan->switches.n; i++) {
        if (planned_switch_changes(&plan->switches.v[i]))
            return true;
    }
    return false;
}

static int carry_out(struct update *update, const struct topology_plan *plan, struct error *err)
{
    if (draft_check_includes(&update->draft, plan, err) == 0)
        return draft_apply(&update->draft, plan, !update->options->no_comments, err);
    if (!update->options->dry_run) {
        struct error cause = *err;

        return error_set(err, "%s; nothing is changed, and --dry-run lists what to do by hand",
                         cause.text);
    }
    run_note(update->run, "warning: %s", err->text);
    update->is_settled = true;
    return 0;
}

static int run_round(struct update *update, struct error *err)
{
    const struct snapshot *file = update->draft.snap;
    struct selection in_file = { 0 };
    struct topology_plan plan = { 0 };
    int rc = topology_source_select(update->run, file, &in_file, err);

    if (rc == 0) {
        topology_plan_fill(&plan, &update->changes, file, &in_file, update->run->snap,
                           &update->run->selection);
        update->is_settled = !has_changes(&plan);
        if (!update->is_settled)
            rc = carry_out(update, &plan, err);
    }
    topology_plan_release(&plan);
    selection_release(&in_file);
    return rc;
}

static int edit_until_settled(struct update *update, struct error *err)
{
    for (int round = 0; round < MAX_ROUNDS; round++) {
        if (run_round(update, err) < 0)
            return -1;
        if (update->is_settled)
            return 0;
    }
    return error_set(err,
                     "%s: no edit was found that makes the file match the cables, so nothing is "
                     "changed; --check lists the faults",
                     update->options->update);
}

/* Warn of what --check would still find. */
static int warn_of_what_stays(struct update *update, struct error *err)
{
    struct conf_findings findings = { 0 };
    struct strtab absent = { 0 };
    int rc = topology_check_find(update->run, update->draft.snap, &findings, err);

    for (int i = 0; i < findings.list.n; i++) {
        const struct finding *finding = &findings.list.v[i];

        if (finding->kind == FINDING_EXTRA) {
            for (int h = 0; h < finding->hosts.n; h++)
                strtab_add(&absent, finding->hosts.v[h]);
        } else if (finding->kind == FINDING_UNJOINED) {
            run_note(update->run,
                     "warning: switch %s is kept, although no cable joins its children %s",
                     finding->listed, finding->switches);
        }
    }
    run_warn_of_names(update->run, &absent.strings, "host", "not found, but kept");
    strtab_release(&absent);
    conf_findings_release(&findings);
    return rc;
}

/* Whether the run knows which hosts are Slurm's nodes. A node that is only inferred from a switch
 * has no state. */
static bool knows_nodes(const struct run *run)
{
    struct error unused;

    if (hostlist_count(run->shared->filter.hosts, &unused) > 0)
        return true;
    for (int i = 0; i < run->snap->nodes.n; i++) {
        if (run->snap->nodes.v[i].state.base != NODE_BASE_UNKNOWN)
            return true;
    }
    return false;
}

static void warn_of_added_hosts(struct update *update)
{
    struct names added = { 0 };

    for (int i = 0; i < update->changes.list.n; i++) {
        const struct topology_change *change = &update->changes.list.v[i];

        if (change->verb != TOPOLOGY_ADD || change->is_of_switches)
            continue;
        for (int n = 0; n < change->names.n; n++)
            vec_push(&added, change->names.v[n]);
    }
    run_warn_of_names(update->run, &added, "host",
                      "new; as neither slurmctld, -i nor -w gives the nodes, storage and service "
                      "hosts may be among them");
    free(added.v);
}

static int save_and_report(struct update *update, struct error *err)
{
    const struct draft *draft = &update->draft;
    FILE *stream;

    if (update->changes.list.n > 0 && !update->options->dry_run) {
        /* This fails if somebody has changed the file since it was read. */
        if (outfile_save(draft->path, draft->bytes_as_read, draft->bytes.data, err) < 0)
            return -1;
    }
    stream = run_output(update->run, err);
    if (!stream)
        return -1;
    if (update->as_json)
        topology_changes_write_json(stream, &update->changes);
    else
        topology_changes_write_text(stream, &update->changes);
    return EXIT_DONE;
}

static int run_update(struct update *update, struct error *err)
{
    struct run *run = update->run;

    if (draft_load(&update->draft, update->options->update, err) < 0)
        return -1;
    if (topology_source_load(run, update->options, update->draft.snap, err) < 0)
        return -1;
    if (topology_source_select(run, run->snap, &run->selection, err) < 0)
        return -1;
    if (edit_until_settled(update, err) < 0)
        return -1;
    if (topology_edit_has_include(update->draft.edit))
        run_note(run, "the files of Include are read, but never changed");
    if (!knows_nodes(run))
        warn_of_added_hosts(update);
    if (warn_of_what_stays(update, err) < 0)
        return -1;
    return save_and_report(update, err);
}

int topology_update_file(struct run *run, const struct topology_options *options, bool as_json,
                         struct error *err)
{
    struct update update = { .run = run, .options = options, .as_json = as_json };
    int status = run_update(&update, err);

    topology_changes_release(&update.changes);
    drop_parsed(&update.draft);
    free(update.draft.bytes_as_read);
    strbuf_release(&update.draft.bytes);
    return status;
}
