/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/filter_nodes.h"

#include <stdlib.h>

#include "model/state_names.h"
#include "util/guess.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

/* Append the nodes that an item of a list names. Returns -1 and fills err if it is unknown. */
typedef int add_nodes_fn(const struct snapshot *snap, const char *name, struct ints *nodes,
                         struct error *err);

void filter_nodes_keep(const struct snapshot *snap, bool *has_node, const struct ints *nodes)
{
    bool *is_listed = xcalloc((size_t)snap->nodes.n, sizeof *is_listed);

    for (int i = 0; i < nodes->n; i++)
        is_listed[nodes->v[i]] = true;
    for (int i = 0; i < snap->nodes.n; i++)
        has_node[i] &= is_listed[i];
    free(is_listed);
}

/* With the closest name that the snapshot has, or else with all of them. */
static int refuse_name(const struct snapshot *snap, enum kind kind, const char *name,
                       struct error *err)
{
    const struct record_type *type = &record_types[kind];
    struct guess guess = { .word = name };
    struct names names = { 0 };
    struct strbuf all = { 0 };

    for (int i = 0; i < snapshot_count(snap, kind); i++) {
        vec_push(&names, record_key(snapshot_record(snap, kind, i)));
        guess_consider(&guess, names.v[i]);
    }
    hostlist_format(&all, &names);
    if (guess.name)
        error_format(err, "unknown %s \"%.80s\"; did you mean \"%s\"?", type->noun, name,
                     guess.name);
    else if (names.n > 0)
        error_format(err, "unknown %s \"%.80s\"; there are %.200s", type->noun, name, all.data);
    else
        error_format(err, "unknown %s \"%.80s\"; the input has no %s", type->noun, name,
                     type->plural);
    free(names.v);
    strbuf_release(&all);
    return -1;
}

static int add_partition(const struct snapshot *snap, const char *name, struct ints *nodes,
                         struct error *err)
{
    bool *members = snapshot_partition_members(snap, name);
    int count_before = nodes->n;

    for (int i = 0; i < snap->nodes.n; i++) {
        if (members[i])
            vec_push(nodes, i);
    }
    free(members);
    if (nodes->n == count_before && snapshot_is_unreadable(snap, KIND_PARTITION, name))
        return snapshot_require(snap, KIND_PARTITION, err);
    if (nodes->n == count_before && !snapshot_lookup(snap, KIND_PARTITION, name))
        return refuse_name(snap, KIND_PARTITION, name, err);
    return 0;
}

static int add_state(const struct snapshot *snap, const char *name, struct ints *nodes,
                     struct error *err)
{
    const struct state_name *state = state_name_find(name, err);

    if (!state)
        return -1;
    for (int i = 0; i < snap->nodes.n; i++) {
        if (node_is_in_state(&snap->nodes.v[i], state))
            vec_push(nodes, i);
    }
    return 0;
}

/* A physical switch that is no switch of the tree has only the hosts that are cabled to it. */
static int add_switch(const struct snapshot *snap, const char *name, struct ints *nodes,
                      struct error *err)
{
    const struct netswitch *physical = snapshot_lookup(snap, KIND_PHYSICAL_SWITCH, name);
    int sw = snapshot_find(snap, KIND_SWITCH, name);
    struct ints under = { 0 };
    struct network_walk walk;

    if (sw < 0 && !physical)
        return refuse_name(snap, KIND_SWITCH, name, err);
    if (sw < 0) {
        ints_append(nodes, &physical->hosts);
        return 0;
    }
    walk = network_walk_begin(&snap->network);
    network_nodes_under(&walk, sw, &under);
    network_walk_end(&walk);
    ints_append(nodes, &under);
    ints_sort_unique(nodes);
    free(under.v);
    return 0;
}

static int keep_named(const struct snapshot *snap, bool *has_node, const struct strtab *names,
                      add_nodes_fn *add, struct error *err)
{
    struct ints nodes = { 0 };
    int rc = 0;

    for (int i = 0; i < names->strings.n && rc == 0; i++)
        rc = add(snap, names->strings.v[i], &nodes, err);
    filter_nodes_keep(snap, has_node, &nodes);
    free(nodes.v);
    return rc;
}

static int keep_listed(const struct snapshot *snap, bool *has_node, const char *list,
                       add_nodes_fn *add, struct error *err)
{
    struct strtab names = { 0 };
    int rc;

    strtab_add_items(&names, list);
    rc = list ? keep_named(snap, has_node, &names, add, err) : 0;
    strtab_release(&names);
    return rc;
}

static int keep_switches(const struct snapshot *snap, bool *has_node, const char *list,
                         struct error *err)
{
    struct strtab names = { 0 };
    int rc;

    if (hostlist_count(list, err) < 0)
        return -1;
    hostlist_expand(list, &names);
    rc = keep_named(snap, has_node, &names, add_switch, err);
    strtab_release(&names);
    return rc;
}

static int keep_hosts(const struct filter *filter, const struct snapshot *snap,
                      struct selection *selection, struct error *err)
{
    struct ints nodes = { 0 };
    int count = hostlist_count(filter->hosts, err);

    if (count < 0)
        return -1;
    snapshot_find_hosts(snap, filter->hosts, &nodes, &selection->absent);
    filter_nodes_keep(snap, selection->has_node, &nodes);
    free(nodes.v);
    if (filter->hosts_may_be_absent)
        return 0;
    if (selection->absent.strings.n > 0)
        return error_set(err, "unknown host \"%s\"", selection->absent.strings.v[0]);
    return count == 0 ? error_set(err, "the host list is empty") : 0;
}

int filter_nodes_mark(const struct filter *filter, const struct snapshot *snap,
                      struct selection *selection, struct error *err)
{
    bool *has_node = selection->has_node;

    for (int i = 0; i < snap->nodes.n; i++)
        has_node[i] = true;
    if (filter->hosts && keep_hosts(filter, snap, selection, err) < 0)
        return -1;
    if (filter->switches && keep_switches(snap, has_node, filter->switches, err) < 0)
        return -1;
    if (keep_listed(snap, has_node, filter->partitions, add_partition, err) < 0)
        return -1;
    return keep_listed(snap, has_node, filter->states, add_state, err);
}
