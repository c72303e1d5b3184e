/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/filter.h"

#include <stdlib.h>

#include "model/node.h"
#include "util/guess.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

/* Append the nodes that one item of a list names. Returns -1 and fills err for an unknown name. */
typedef int add_nodes_fn(const struct snapshot *snap, const char *name, struct ints *nodes,
                         struct error *err);

/* Clear has_node for all but these nodes. */
static void keep_nodes(const struct snapshot *snap, bool *has_node, const struct ints *nodes)
{
    bool *is_listed = xcalloc((size_t)snap->nodes.n, sizeof *is_listed);

    for (int i = 0; i < nodes->n; i++)
        is_listed[nodes->v[i]] = true;
    for (int i = 0; i < snap->nodes.n; i++)
        has_node[i] &= is_listed[i];
    free(is_listed);
}

/* The message offers the closest name that the snapshot has, or else all its names of that kind. */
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
    struct ints members = { 0 };

    snapshot_partition_nodes(snap, name, &members);
    ints_append(nodes, &members);
    free(members.v);
    if (members.n > 0)
        return 0;
    if (snapshot_is_unreadable(snap, KIND_PARTITION, name))
        return snapshot_require(snap, KIND_PARTITION, err);
    if (!snapshot_lookup(snap, KIND_PARTITION, name))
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
    keep_nodes(snap, has_node, &nodes);
    free(nodes.v);
    return rc;
}

static int keep_listed(const struct snapshot *snap, bool *has_node, const char *list,
                       add_nodes_fn *add, struct error *err)
{
    struct strtab names = { 0 };
    int rc;

    if (!list)
        return 0;
    strtab_add_items(&names, list);
    rc = keep_named(snap, has_node, &names, add, err);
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
    keep_nodes(snap, selection->has_node, &nodes);
    free(nodes.v);
    if (filter->hosts_may_be_absent)
        return 0;
    if (selection->absent.strings.n > 0)
        return error_set(err, "unknown host \"%s\"", selection->absent.strings.v[0]);
    return count == 0 ? error_set(err, "the host list is empty") : 0;
}

/* Set has_node and absent by the members of the filter that name nodes. */
static int mark_nodes(const struct filter *filter, const struct snapshot *snap,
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

bool filter_names_jobs(const struct filter *filter)
{
    return filter->job || filter->users || filter->accounts;
}

bool filter_is_empty(const struct filter *filter)
{
    return !filter_names_jobs(filter) && !filter->partitions && !filter->states &&
           !filter->switches && !filter->hosts;
}

int filter_find_jobs(const struct snapshot *snap, const char *id, struct ints *jobs,
                     struct error *err)
{
    int before = jobs->n;

    for (int i = 0; i < snap->jobs.n; i++) {
        if (job_answers_to(&snap->jobs.v[i], id))
            vec_push(jobs, i);
    }
    if (jobs->n > before)
        return 0;
    return error_set(
        err, "unknown job \"%.80s\"%s", id,
        snap->cluster.private_data & PRIVATE_JOBS ? "; PrivateData hides other users' jobs" : "");
}

static int find_named_jobs(const struct filter *filter, const struct snapshot *snap,
                           struct ints *jobs, struct error *err)
{
    int exact = snapshot_find(snap, KIND_JOB, filter->job);
    struct strtab ids = { 0 };
    int rc = 0;

    if (filter->job_is_exact && exact < 0)
        return error_set(err, "unknown job \"%.80s\"", filter->job);
    if (filter->job_is_exact) {
        vec_push(jobs, exact);
        return 0;
    }
    strtab_add_items(&ids, filter->job);
    if (ids.strings.n == 0)
        rc = filter_find_jobs(snap, filter->job, jobs, err);
    for (int i = 0; i < ids.strings.n && rc == 0; i++)
        rc = filter_find_jobs(snap, ids.strings.v[i], jobs, err);
    strtab_release(&ids);
    return rc;
}

static int explain_no_nodes(const struct job *job, const char *id, struct error *err)
{
    const char *detail = "";

    if (job->state.phase == JOB_WAITING)
        detail = " yet";
    else if (job->nodelist)
        detail = " that we know";
    return error_set(err, "job %.80s is %s and has no nodes%s", id,
                     text_or(job->state.text, "waiting"), detail);
}

static bool is_in_any_partition(const struct job *job, const struct names *partitions)
{
    for (int i = 0; i < partitions->n; i++) {
        if (text_in_list(job->partition, ',', partitions->v[i]))
            return true;
    }
    return false;
}

/* A list that is NULL lets every name pass. */
static bool passes_list(const char *list, const char *name)
{
    return !list || (name && text_in_list(list, ',', name));
}

/* Set has_job, without regard to nodes. */
static int mark_jobs(const struct filter *filter, const struct snapshot *snap, bool *has_job,
                     struct error *err)
{
    struct strtab partitions = { 0 };
    struct ints named = { 0 };
    int rc = filter->job ? find_named_jobs(filter, snap, &named, err) : 0;

    strtab_add_items(&partitions, filter->partitions);
    for (int i = 0; i < named.n; i++)
        has_job[named.v[i]] = true;
    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];

        has_job[i] |= !filter->job;
        if (!passes_list(filter->users, job->owner) || !passes_list(filter->accounts, job->account))
            has_job[i] = false;
        if (filter->partitions && !is_in_any_partition(job, &partitions.strings))
            has_job[i] = false;
    }
    free(named.v);
    strtab_release(&partitions);
    return rc;
}

/* Append the nodes that the chosen jobs are on. If the jobs were named by id and have all ended,
 * append the nodes that the jobs were on. Returns the first chosen job, or NULL. */
static const struct job *add_nodes_of_jobs(const struct filter *filter, const struct snapshot *snap,
                                           const bool *has_job, struct ints *nodes)
{
    const struct job *first = NULL;
    bool have_all_ended;

    for (int i = snap->jobs.n - 1; i >= 0; i--) {
        if (has_job[i]) {
            first = &snap->jobs.v[i];
            job_add_nodes(first, nodes);
        }
    }
    have_all_ended = filter->job && nodes->n == 0;
    for (int i = 0; i < snap->jobs.n && have_all_ended; i++) {
        if (has_job[i])
            snapshot_find_hosts(snap, snap->jobs.v[i].nodelist, nodes, NULL);
    }
    return first;
}

static int keep_nodes_of_jobs(const struct filter *filter, const struct snapshot *snap,
                              struct selection *selection, struct error *err)
{
    struct ints nodes = { 0 };
    const struct job *first = add_nodes_of_jobs(filter, snap, selection->has_job, &nodes);

    if (filter->job && first && nodes.n == 0)
        return explain_no_nodes(first, filter->job, err);
    keep_nodes(snap, selection->has_node, &nodes);
    free(nodes.v);
    return 0;
}

static bool is_on_chosen_node(const struct job *job, const struct snapshot *snap,
                              const bool *has_node)
{
    struct ints nodes = { 0 };
    bool is_on_one = false;

    for (int i = 0; i < job->allocations.n; i++)
        is_on_one |= has_node[job->allocations.v[i].node];
    if (job->state.phase == JOB_ENDED)
        snapshot_find_hosts(snap, job->nodelist, &nodes, NULL);
    is_on_one |= ints_any_marked(&nodes, has_node);
    free(nodes.v);
    return is_on_one;
}

static void list_chosen(const struct filter *filter, const struct snapshot *snap,
                        struct selection *selection)
{
    bool chooses_nodes = filter->hosts || filter->states || filter->switches;

    for (int i = 0; i < snap->nodes.n; i++) {
        if (selection->has_node[i])
            vec_push(&selection->nodes, i);
    }
    for (int i = 0; i < snap->jobs.n; i++) {
        if (selection->has_job[i] && chooses_nodes)
            selection->has_job[i] = is_on_chosen_node(&snap->jobs.v[i], snap, selection->has_node);
        if (selection->has_job[i] && filter_names_jobs(filter))
            vec_push(&selection->jobs, i);
    }
}

int filter_apply(const struct filter *filter, const struct snapshot *snap,
                 struct selection *selection, struct error *err)
{
    selection->has_node = xcalloc((size_t)snap->nodes.n, sizeof *selection->has_node);
    selection->has_job = xcalloc((size_t)snap->jobs.n, sizeof *selection->has_job);
    if (mark_nodes(filter, snap, selection, err) < 0)
        return -1;
    if (mark_jobs(filter, snap, selection->has_job, err) < 0)
        return -1;
    if (filter_names_jobs(filter) && keep_nodes_of_jobs(filter, snap, selection, err) < 0)
        return -1;
    list_chosen(filter, snap, selection);
    return 0;
}

void selection_release(struct selection *selection)
{
    free(selection->nodes.v);
    free(selection->has_node);
    free(selection->has_job);
    free(selection->jobs.v);
    strtab_release(&selection->absent);
    *selection = (struct selection){ 0 };
}
