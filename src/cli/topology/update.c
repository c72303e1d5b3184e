/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/topology/update.h"

#include <stdlib.h>

#include "cli/topology/check.h"
#include "cli/topology/draft.h"
#include "cli/topology/source.h"
#include "util/hostlist.h"
#include "write/text/topology/topology.h"

/* The edited text is read back and planned for anew, until nothing is left to do. That proves the
 * edit. A further round is rare: moving a multi-rail host can change which leaves are partners. */
enum {
    MAX_ROUNDS = 8
};

struct update {
    struct run *run;
    const struct update_options *options;
    struct topology_draft draft;
    struct topology_changes changes;
    bool is_settled;
};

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
    if (topology_draft_check_includes(&update->draft, plan, err) == 0)
        return topology_draft_apply(&update->draft, plan, update->options->with_comments, err);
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

static int settle(struct update *update, struct error *err)
{
    for (int round = 0; round < MAX_ROUNDS; round++) {
        if (run_round(update, err) < 0)
            return -1;
        if (update->is_settled)
            return 0;
    }
    return error_set(err,
                     "%s: no edit was found that makes it right, so nothing is changed; --check "
                     "lists its faults",
                     update->options->path);
}

/* Warn of what --check would still find. */
static int warn_of_what_stays(struct update *update, struct error *err)
{
    struct findings findings = { 0 };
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
    findings_release(&findings);
    return rc;
}

/* Nodes that are only inferred from switches have no state. */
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
    const struct update_options *options = update->options;
    FILE *stream;

    if (update->changes.list.n > 0 && !options->dry_run) {
        if (topology_draft_save(&update->draft, err) < 0)
            return -1;
    }
    stream = run_output(update->run, err);
    if (!stream)
        return -1;
    if (options->as_json)
        topology_changes_write_json(stream, &update->changes);
    else
        topology_changes_write_text(stream, &update->changes);
    return EXIT_DONE;
}

static int run_update(struct update *update, struct error *err)
{
    struct run *run = update->run;
    struct topology_source wanted = {
        .is_for_update = true,
        .allow_partial = update->options->allow_partial,
    };

    if (topology_draft_load(&update->draft, update->options->path, err) < 0)
        return -1;
    wanted.file = update->draft.snap;
    if (topology_source_load(run, &wanted, err) < 0)
        return -1;
    if (topology_source_select(run, run->snap, &run->selection, err) < 0)
        return -1;
    if (settle(update, err) < 0)
        return -1;
    if (topology_edit_has_include(update->draft.edit))
        run_note(run, "the files of Include are read, but never changed");
    if (!knows_nodes(run))
        warn_of_added_hosts(update);
    if (warn_of_what_stays(update, err) < 0)
        return -1;
    return save_and_report(update, err);
}

int topology_update_file(struct run *run, const struct update_options *options, struct error *err)
{
    struct update update = { .run = run, .options = options };
    int status = run_update(&update, err);

    topology_changes_release(&update.changes);
    topology_draft_release(&update.draft);
    return status;
}
