/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where Slurm's own search for nodes may miss room that there is. */
#include "analyse/placement/caveats.h"

/* Whether the nodes differ in the tasks that they can take. Nodes that have no room at the placer's
 * time count as they are when empty. */
static bool do_nodes_differ(struct component *component)
{
    int64_t least = INT64_MAX, most = 0;

    for (int i = 0; i < component->members.n; i++) {
        int node = component->members.v[i];
        struct node_fit fit = component_node_fit(component, node);

        if (fit.cause != CAUSE_NONE)
            fit = component_try_node(component, node, WHEN_IDLE);
        if (fit.cause != CAUSE_NONE)
            continue;
        least = MIN(least, fit.tasks);
        most = MAX(most, fit.tasks);
    }
    return least < most;
}

/* From 25.11, LLN may credit a node with the free CPUs of another node. The job then gets too few,
 * and waits or is put on hold. */
void caveats_add_least_loaded(struct notes *caveats, struct component *component)
{
    const struct resolved_request *resolved = &component->resolved;
    const struct snapshot *snap = component->finder->snap;

    if (!resolved->takes_least_loaded || resolved->size.tasks == 0)
        return;
    if (!snapshot_is_since(snap, "25.11"))
        return;
    if (do_nodes_differ(component))
        notes_add(caveats,
                  "Under LLN, Slurm %s may miscount the CPUs of nodes that differ. Give "
                  "--ntasks-per-node.",
                  snap->cluster.slurm_version);
}

/* What the usable nodes of a tree offer the job. */
struct offer {
    int64_t nodes, tasks, gpus;
};

static struct offer offer_of(struct placer *placer, int scope)
{
    const struct ints *nodes = placer_nodes_in(placer, scope);
    struct offer offer = { 0 };

    for (int i = 0; i < nodes->n; i++) {
        struct node_fit fit = component_node_fit(placer->components.v, nodes->v[i]);

        offer.nodes += fit.cause == CAUSE_NONE;
        offer.tasks += fit.tasks;
        offer.gpus += fit.gpus;
    }
    return offer;
}

/* Of trees that no switch joins, Slurm tries only one: the highest that has enough usable nodes
 * and, from 23.02, enough CPUs. */
bool caveats_add_wrong_tree(struct notes *caveats, struct placer *placer)
{
    const struct component *component = placer->components.v;
    const struct resolved_request *resolved = &component->resolved;
    const struct job_size *size = &resolved->size;
    bool needs_only_cpus = resolved->cpus_per_task == 1 && resolved->gres_count == 0;
    int fitting_level = -1, short_level = -1;

    if (resolved->ignores_tree || placer->scopes->blocks || component->required.n > 0)
        return false;
    if (size->tasks + size->gpus == 0 ||
        (needs_only_cpus && snapshot_may_be_since(placer->snap, "23.02")))
        return false;
    for (int i = 0; i < placer->own_scopes.n; i++) {
        const struct scope *scope = &placer->scopes->list.v[placer->own_scopes.v[i]];
        struct offer offer;

        if (!scope->is_top || !scope->name)
            continue;
        offer = offer_of(placer, placer->own_scopes.v[i]);
        if (offer.nodes < size->min_nodes)
            continue;
        if (offer.tasks >= size->tasks && offer.gpus >= size->gpus)
            fitting_level = MAX(fitting_level, scope->level);
        else
            short_level = MAX(short_level, scope->level);
    }
    if (fitting_level < 0 || short_level < fitting_level)
        return false;
    notes_add(caveats, "No switch joins the partition's nodes, and Slurm may try only a tree that "
                       "has too little room. Give -w the nodes that fit --room prints.");
    return true;
}
