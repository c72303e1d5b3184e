/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The edit that brings a topology file into line with the cables: hosts move to their leaves,
 * switches move to their parents, and switches that are left empty are removed. */
#include "analyse/topology/topology.h"

#include <stdlib.h>

#include "analyse/network/spanning_tree.h"
#include "analyse/topology/levels.h"
#include "util/text.h"
#include "util/xalloc.h"

static const char *keep_text(struct topology_changes *changes, const char *text)
{
    return text ? strtab_intern(&changes->strings, text) : NULL;
}

/* Add a name to the change with the same verb and parents. If there is none yet, add the change. */
static void record_change(struct topology_changes *changes, struct topology_change change,
                          const char *name)
{
    char *key = xasprintf("%d %d\n%s\n%s", (int)change.verb, change.is_of_switches,
                          text_or(change.from, ""), text_or(change.to, ""));
    int index = strtab_add(&changes->keys, key);

    if (index == changes->list.n) {
        change.from = keep_text(changes, change.from);
        change.to = keep_text(changes, change.to);
        vec_push(&changes->list, change);
    }
    vec_push(&changes->list.v[index].names, keep_text(changes, name));
    free(key);
}

void topology_changes_release(struct topology_changes *changes)
{
    for (int i = 0; i < changes->list.n; i++)
        free(changes->list.v[i].names.v);
    free(changes->list.v);
    strtab_release(&changes->keys);
    strtab_release(&changes->strings);
}

struct planner {
    struct topology_plan *plan;
    struct topology_changes *changes;
    struct leaf_pairing *pairing;
    struct levels *levels; /* listed groups have planned switches as members */
    int *new_leaf_of;      /* the new planned leaf for each leaf of source->network, or NO_SWITCH */
};

static struct planned_switch *switch_at(const struct planner *planner, int index)
{
    return &planner->plan->switches.v[index];
}

static struct switch_group *group_at(const struct planner *planner, int group)
{
    return &planner->levels->listed.list.v[group];
}

/* The file may have given the name to another switch. */
static const char *unused_name(struct topology_plan *plan, const char *wanted)
{
    struct strbuf name = { 0 };
    const char *kept;

    strbuf_puts(&name, wanted);
    for (int number = 2; strtab_find(&plan->names, name.data) >= 0; number++) {
        strbuf_truncate(&name, 0);
        strbuf_printf(&name, "%s-%d", wanted, number);
    }
    kept = strtab_intern(&plan->names, name.data);
    strbuf_release(&name);
    return kept;
}

/* Add the planned switch for a new group, and return its index. */
static int add_switch(struct planner *planner, int group)
{
    const struct switch_group *real =
        &planner->levels->real.list.v[planner->levels->states.v[group].real];
    struct planned_switch sw = {
        .real = &planner->pairing->source->network.switches.v[real->switches.v[0]],
        .is_leaf = real->is_leaf,
    };

    sw.name = unused_name(planner->plan, sw.real->name);
    vec_push(&group_at(planner, group)->switches, planner->plan->switches.n);
    vec_push(&planner->plan->switches, sw);
    return planner->plan->switches.n - 1;
}

/* The planned leaf for a cabled node of the source. A leaf is added if the file has no fitting
 * one. */
static int leaf_for(struct planner *planner, int node)
{
    const struct snapshot *source = planner->pairing->source;
    int real = leaf_pairing_best_real(planner->pairing, source->nodes.v[node].name);
    int primary = spanning_tree_primary_leaf(&source->network, node);

    if (planner->pairing->listed_of[real] != NO_SWITCH)
        return planner->pairing->listed_of[real];
    if (planner->new_leaf_of[primary] == NO_SWITCH) {
        int group = levels_add(planner->levels, planner->levels->real.leaf_of[primary]);

        planner->new_leaf_of[primary] = add_switch(planner, group);
    }
    return planner->new_leaf_of[primary];
}

static bool has_a_right_leaf(const struct leaf_pairing *pairing, const char *host)
{
    const struct ints *listed = leaf_pairing_listed(pairing, host);

    for (int i = 0; i < listed->n; i++) {
        if (leaf_pairing_is_listed_rightly(pairing, host, listed->v[i]))
            return true;
    }
    return false;
}

static void plan_host(struct planner *planner, int node)
{
    const char *host = planner->pairing->source->nodes.v[node].name;
    const struct ints *listed = leaf_pairing_listed(planner->pairing, host);
    struct topology_change change = { .verb = TOPOLOGY_REMOVE };

    if (leaf_pairing_real(planner->pairing, host)->n == 0)
        return;
    if (!has_a_right_leaf(planner->pairing, host)) {
        struct planned_switch *leaf = switch_at(planner, leaf_for(planner, node));

        vec_push(&leaf->added, host);
        change.verb = listed->n > 0 ? TOPOLOGY_MOVE : TOPOLOGY_ADD;
        change.to = leaf->name;
    }
    if (listed->n == 0)
        record_change(planner->changes, change, host);
    for (int i = 0; i < listed->n; i++) {
        struct planned_switch *leaf = switch_at(planner, listed->v[i]);

        if (leaf_pairing_is_listed_rightly(planner->pairing, host, listed->v[i]))
            continue;
        strtab_add(&leaf->removed, host);
        change.from = leaf->name;
        record_change(planner->changes, change, host);
    }
}

/* Take a switch off the list of a parent. */
static void unlist(struct planner *planner, int parent, int child)
{
    strtab_add(&switch_at(planner, parent)->removed, switch_at(planner, child)->name);
}

/* Take a group off the lists of its old parents. A parent may list any switch under the group, and
 * not only the group's members. */
static void leave_parent(struct planner *planner, int group)
{
    const struct network *network = &planner->pairing->file->network;
    const struct ints *old_parents = &group_at(planner, group_at(planner, group)->parent)->switches;
    const struct ints *members = &group_at(planner, group)->switches;
    struct network_walk walk = network_walk_begin(network);
    struct ints leaving = { 0 };

    for (int m = 0; m < members->n; m++) {
        network_switches_under(&walk, members->v[m], &leaving);
        vec_push(&leaving, members->v[m]);
        for (int i = 0; i < leaving.n; i++) {
            const struct ints *parents = &network->switches.v[leaving.v[i]].parents;

            for (int p = 0; p < parents->n; p++) {
                if (ints_contain(old_parents, parents->v[p]))
                    unlist(planner, parents->v[p], leaving.v[i]);
            }
        }
    }
    network_walk_end(&walk);
    free(leaving.v);
}

static void add_member_names(const struct planner *planner, int group, struct names *names)
{
    const struct ints *members = &group_at(planner, group)->switches;

    for (int i = 0; i < members->n; i++)
        vec_push(names, switch_at(planner, members->v[i])->name);
}

static void join_parent(struct planner *planner, int group, int parent)
{
    const struct ints *parents = &group_at(planner, parent)->switches;

    for (int i = 0; i < parents->n; i++)
        add_member_names(planner, group, &switch_at(planner, parents->v[i])->added);
}

static bool is_new(const struct planner *planner, int group)
{
    return !switch_at(planner, group_at(planner, group)->switches.v[0])->listed;
}

/* For a group that is new, or whose parents have changed. */
static void record_group_change(struct planner *planner, int group)
{
    const struct ints *new_parents = &planner->levels->states.v[group].new_parents;
    int old_parent = group_at(planner, group)->parent;
    struct topology_change change = {
        .verb = is_new(planner, group) ? TOPOLOGY_ADD : TOPOLOGY_MOVE,
        .is_of_switches = true,
    };
    struct names members = { 0 }, from = { 0 }, to = { 0 };
    struct strbuf from_list = { 0 }, to_list = { 0 };

    add_member_names(planner, group, &members);
    if (old_parent != NO_GROUP)
        add_member_names(planner, old_parent, &from);
    for (int i = 0; i < new_parents->n; i++)
        add_member_names(planner, new_parents->v[i], &to);
    slurm_tree_format_switches(&from_list, &from);
    slurm_tree_format_switches(&to_list, &to);
    change.from = from_list.data;
    change.to = to_list.data;
    for (int i = 0; i < members.n; i++)
        record_change(planner->changes, change, members.v[i]);
    strbuf_release(&from_list);
    strbuf_release(&to_list);
    free(members.v);
    free(from.v);
    free(to.v);
}

static void plan_group(struct planner *planner, int group)
{
    const struct ints *new_parents = &planner->levels->states.v[group].new_parents;
    bool had_parent = group_at(planner, group)->parent != NO_GROUP;

    if (had_parent && !levels_has_left_parent(planner->levels, group))
        return;
    if (had_parent)
        leave_parent(planner, group);
    for (int i = 0; i < new_parents->n; i++)
        join_parent(planner, group, new_parents->v[i]);
    if (had_parent || new_parents->n > 0 || is_new(planner, group))
        record_group_change(planner, group);
}

static void plan_levels(struct planner *planner)
{
    struct levels *levels = planner->levels;

    if (levels_are_comparable(planner->pairing))
        levels_detach_misplaced(levels);
    levels_attach(levels);
    for (int group = 0; group < levels->listed.list.n; group++) {
        if (group_at(planner, group)->switches.n == 0)
            add_switch(planner, group);
    }
    for (int group = 0; group < levels->listed.list.n; group++)
        plan_group(planner, group);
}

static bool has_become_empty(const struct planned_switch *sw)
{
    int removed = sw->removed.strings.n;

    return removed > 0 && removed == sw->listed->hosts.n + sw->listed->children.n &&
           sw->added.n == 0;
}

/* Slurm refuses a switch that lists nothing. Removing such a switch may empty its parents in
 * turn. */
static void remove_empty_switches(struct planner *planner)
{
    const struct ints *by_level = &planner->pairing->file->network.by_level;
    struct topology_change change = { TOPOLOGY_REMOVE, .is_of_switches = true };

    for (int i = 0; i < by_level->n; i++) {
        struct planned_switch *sw = switch_at(planner, by_level->v[i]);

        if (!has_become_empty(sw))
            continue;
        sw->is_removed = true;
        record_change(planner->changes, change, sw->name);
        for (int p = 0; p < sw->listed->parents.n; p++)
            unlist(planner, sw->listed->parents.v[p], by_level->v[i]);
    }
}

void topology_plan_fill(struct topology_plan *plan, struct topology_changes *changes,
                        const struct snapshot *file, const struct selection *in_file,
                        const struct snapshot *source, const struct selection *in_source)
{
    struct planner planner = {
        .plan = plan,
        .changes = changes,
        .pairing = leaf_pairing_create(file, source),
        .new_leaf_of = ints_filled(source->network.switches.n, NO_SWITCH),
    };

    planner.levels = levels_create(planner.pairing, in_file);
    for (int i = 0; i < file->network.switches.n; i++) {
        const struct netswitch *listed = &file->network.switches.v[i];

        strtab_add(&plan->names, listed->name);
        vec_push(&plan->switches,
                 (struct planned_switch){ listed->name, listed, .is_leaf = listed->level == 0 });
    }
    for (int i = 0; i < in_source->nodes.n; i++)
        plan_host(&planner, in_source->nodes.v[i]);
    plan_levels(&planner);
    remove_empty_switches(&planner);
    levels_destroy(planner.levels);
    leaf_pairing_destroy(planner.pairing);
    free(planner.new_leaf_of);
}

void topology_plan_release(struct topology_plan *plan)
{
    for (int i = 0; i < plan->switches.n; i++) {
        free(plan->switches.v[i].added.v);
        strtab_release(&plan->switches.v[i].removed);
    }
    free(plan->switches.v);
    strtab_release(&plan->names);
}

bool planned_switch_changes(const struct planned_switch *sw)
{
    return sw->added.n > 0 || sw->removed.strings.n > 0;
}
