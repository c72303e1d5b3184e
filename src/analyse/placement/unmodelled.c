/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The options and settings that are not modelled, and whether they could matter to a job. */
#include "analyse/placement/caveats.h"

#include "analyse/placement/licenses.h"
#include "util/text.h"
#include "util/xalloc.h"

/* Something that a job may have. */
struct trait {
    bool is_given;
    const char *what;
};

static void add_given(struct notes *caveats, const struct trait *traits, int count)
{
    for (int i = 0; i < count; i++) {
        if (traits[i].is_given)
            caveats_add_trait(caveats, traits[i].what);
    }
}

static bool asks_for_shares(const struct resolved_request *resolved)
{
    for (int i = 0; i < resolved->gres_count; i++) {
        if (resource_is_share(&resolved->gres[i].pattern))
            return true;
    }
    return false;
}

/* Some releases of Slurm refuse these combinations, and others count their CPUs each in its own
 * way: more than we would, or fewer. */
static void check_combinations(struct notes *caveats, const struct component *component)
{
    const struct resolved_request *resolved = &component->resolved;
    const struct request *request = &resolved->job->request;
    int gpu_types = resolved_gpu_type_count(resolved);
    bool has_whole_nodes = resolved->sharing & REQUEST_EXCLUSIVE;
    bool has_plain_tasks = resolved->cpus_per_task == 1 && gpu_types == 0 && !has_whole_nodes;
    const struct trait combinations[] = {
        { has_whole_nodes && asks_for_shares(resolved), "shards or MPS on whole nodes" },
        { resolved->cpus_per_gpu > 0 && gpu_types > 1,
          "CPUs for each GPU with several types of GPU" },
        { request->tasks_per_gpu > 0 && gpu_types == 0,
          "--ntasks-per-gpu with neither -n nor GPUs" },
        { resolved->cores_per_socket > 0 && resolved->cpus_per_gpu > 0,
          "CPUs for each GPU with --cores-per-socket" },
        { resolved->cores_per_socket > 0 && resolved->needs_nodes_within_limit &&
              resolved->max_cpus_per_node != NONE,
          "--cores-per-socket on whole nodes under MaxCPUsPerNode" },
        { resolved->tasks_per_socket > 0 && (!has_plain_tasks || resolved->least_tasks == 1),
          "--ntasks-per-socket without --ntasks-per-node, or with -c, GPUs or whole nodes" },
        { resolved->cpu_unit == UNIT_SOCKET && resolved->max_cpus_per_socket != NONE,
          "whole sockets (CR_Socket) under MaxCPUsPerSocket" },
        { request->options & REQUEST_OVERCOMMIT &&
              (request->per_task || request->tasks_per_node > 1 || request->cpus_per_task > 1),
          "--overcommit with -c, --ntasks-per-node or GRES for each task" },
    };

    add_given(caveats, combinations, ARRAY_LEN(combinations));
}

static bool has_bound_gpus(const struct component *component)
{
    const struct node *nodes = component->finder->snap->nodes.v;

    for (int i = 0; i < component->members.n; i++) {
        if (nodes[component->members.v[i]].gpu_sockets)
            return true;
    }
    return false;
}

/* We place a job as select/cons_tres would on whole nodes. select/linear differs for these. */
static void check_linear(struct notes *caveats, const struct component *component)
{
    const struct resolved_request *resolved = &component->resolved;

    if (!snapshot_has_select_linear(component->finder->snap))
        return;
    if (resolved->heeds_sockets || component->has_restricted_cores)
        caveats_add_trait(caveats, "a layout on sockets, or restricted cores, under select/linear");
    if (resolved_gpu_type_count(resolved) > 0 && has_bound_gpus(component))
        caveats_add_trait(caveats, "GPUs that are bound to cores under select/linear");
    if (resolved->job->request.tasks_per_core > 0 && resolved->cpus_per_task > 1)
        caveats_add_trait(caveats, "--ntasks-per-core with -c under select/linear");
}

/* Slurm 22.05 gives a job the CPUs of --mincpus, or those that its --mem needs under MaxMemPerCPU,
 * even beyond MaxCPUsPerNode. Later releases do so only for some jobs. */
static void check_cpus_beyond_limit(struct notes *caveats, const struct component *component)
{
    const struct resolved_request *resolved = &component->resolved;
    int64_t limit = resolved->max_cpus_per_node;

    if (limit != NONE && resolved->cpus_per_node > limit &&
        snapshot_may_be_since(component->finder->snap, "23.02"))
        caveats_add_trait(caveats, "more CPUs on a node than MaxCPUsPerNode, by --mincpus or by "
                                   "--mem under MaxMemPerCPU");
}

/* Slurm's search for nodes may miss the few choices that would do, although there is room. */
static void check_node_choice(struct notes *caveats, const struct component *component)
{
    const struct snapshot *snap = component->finder->snap;
    const struct request *request = &component->job->request;
    bool has_fixed_nodes = request->min_nodes > 0 && request->min_nodes == request->max_nodes;
    bool has_range = request->max_nodes > MAX(request->min_nodes, 1);

    if (request->switches > 0 && has_range && snap->network.switches.n > 0)
        caveats_add_trait(caveats, "--switches with a range of nodes");
    if (request->options & REQUEST_SPREAD_JOB && (!has_fixed_nodes || request->per_job))
        caveats_add_trait(caveats, "--spread-job with --gpus, or without a fixed number of nodes");
}

/* From 23.11, Slurm guesses the nodes of a job that has only -n, and may refuse its own guess. */
static void check_guess_of_nodes(struct notes *caveats, const struct component *component)
{
    const struct snapshot *snap = component->finder->snap;
    const struct request *request = &component->job->request;
    const struct partition *partition = component->resolved.partition;

    if (request->tasks > 0 && request->min_nodes == NONE && partition && partition->min_nodes > 1 &&
        snap->cluster.scheduling.partition_limits && snapshot_may_be_since(snap, "23.11"))
        caveats_add_trait(caveats, "-n without -N under MinNodes and EnforcePartLimits");
}

/* A snapshot of format 2 has the options on sockets and --tmp without their numbers. */
static void check_request(struct notes *caveats, const struct component *component)
{
    const struct resolved_request *resolved = &component->resolved;
    const struct request *request = &resolved->job->request;
    bool may_have_several_nodes = resolved->size.max_nodes > 1;
    bool has_segments = resolved->segment_size > 0 && request->segment_size != NONE;
    bool lacks_layout = request->cores_per_socket == NONE && request->tasks_per_socket == NONE;
    const struct trait options[] = {
        { request->options & REQUEST_CONTIGUOUS && may_have_several_nodes, "--contiguous" },
        { request->options & REQUEST_NODE_COUNTS && may_have_several_nodes,
          "a list of node counts" },
        { request->options & REQUEST_CORE_SPEC, "--core-spec or --thread-spec" },
        { request->options & REQUEST_SOCKETS && lacks_layout, "a layout on sockets" },
        { request->options & REQUEST_TMP_DISK && request->tmp_disk_mib == NONE, "--tmp" },
        { request->per_socket != NULL, "GRES for each socket" },
        { resources_length(request->per_job) > 1, "several kinds of GRES in --gpus" },
        { resolved->gres_count == MAX_GRES_NEEDS, "a large number of kinds of GRES" },
        { request->features && component->constraint.terms.n == 0, "an expression of features" },
        { has_segments && resolved->size.gpus > 0, "--segment with --gpus" },
        { has_segments && component->constraint.counts.n > 0, "--segment with counts of features" },
    };

    add_given(caveats, options, ARRAY_LEN(options));
}

static bool has_rings_or_tori(const struct network *network)
{
    return network->switches.n > 0 && network->switches.v[0].kind && !network_has_blocks(network);
}

static void check_topology(struct notes *caveats, const struct placer *placer,
                           const struct resolved_request *resolved)
{
    const struct snapshot *snap = placer->snap;
    const struct blocks *blocks = placer->scopes->blocks;
    const struct partition *partition = resolved->partition;
    bool takes_whole_topo = resolved->sharing & REQUEST_EXCLUSIVE_TOPO;
    int64_t span = resolved->segment_size > 0 ? resolved->segment_size : resolved->size.min_nodes;

    /* A tree enforces that only if topology.yaml has blocks too. */
    if (takes_whole_topo && !blocks &&
        (snap->cluster.topology || has_rings_or_tori(&snap->network)))
        caveats_add_trait(caveats, "--exclusive=topo outside topology/block");
    if (resolved->size.max_nodes == 1 && !takes_whole_topo)
        return;
    if (partition && resolved->has_other_topology)
        notes_add(
            caveats,
            "Incomplete: partition %s has the topology \"%s\". Choose that with --topology-name.",
            partition->name, partition->topology);
    if (!blocks && text_equal(snap->cluster.scheduling.topology, "block") &&
        snap->network.switches.n == 0)
        notes_add(caveats, "Incomplete: the input has no blocks. Give topology.conf with -t.");
    if (resolved->job->request.options & REQUEST_CONSOLIDATE_SEGMENTS)
        span = resolved->size.min_nodes;
    if (blocks && !blocks->sizes_are_known && span > blocks->size)
        notes_add(caveats, "Incomplete: the input has no BlockSizes. Give topology.conf with -t.");
    if (has_rings_or_tori(&snap->network))
        notes_add(caveats, "The topology has rings or tori, which are not modelled.");
}

static void check_gaps_in_request(struct notes *caveats, const struct resolved_request *resolved,
                                  int64_t gaps)
{
    if (!resolved->job->id)
        return;
    if (gaps & GAP_EXCLUSIVITY)
        notes_add(caveats, "Incomplete: from v0.0.45 on, JSON does not say whether a job is "
                           "exclusive. Save the jobs as v0.0.44.");
    if (gaps & GAP_SWITCHES)
        notes_add(caveats, "Incomplete: the JSON of Slurm 22.05 does not say whether a job has "
                           "--switches or --mem=0.");
}

static bool has_node_to_boot(const struct component *component)
{
    const struct node *nodes = component->finder->snap->nodes.v;

    for (int i = 0; i < component->members.n; i++) {
        if (nodes[component->members.v[i]].state.flags & NODE_FLAG_POWERED_DOWN)
            return true;
    }
    return false;
}

static bool is_one_tree(const struct snapshot *snap)
{
    int root_count = 0;

    for (int i = 0; i < snap->network.switches.n; i++)
        root_count += snap->network.switches.v[i].parents.n == 0;
    return root_count <= 1;
}

static unsigned bearings_on_room(const struct component *component)
{
    const struct snapshot *snap = component->finder->snap;
    const struct resolved_request *resolved = &component->resolved;
    const struct request *request = &resolved->job->request;
    const struct {
        bool is_so;
        enum bearing bearing;
    } traits[] = {
        { resolved->size.max_nodes > 1, BEARS_ON_SEVERAL_NODES },
        { request->max_nodes > MAX(request->min_nodes, 1), BEARS_ON_NODE_RANGE },
        { request->switches > 0, BEARS_ON_SWITCH_COUNT },
        { snap->cluster.unmodelled && resolved->size.max_nodes > 1 && !is_one_tree(snap),
          BEARS_ON_SEVERAL_TREES },
        { asks_for_shares(resolved), BEARS_ON_SHARES },
        { request->licenses != NULL, BEARS_ON_LICENSES },
        { request->features != NULL, BEARS_ON_FEATURES },
        { snap->cluster.unmodelled && has_node_to_boot(component), BEARS_ON_BOOTING },
        { resolved->job->id != NULL, BEARS_ON_SUBMITTED },
    };
    unsigned bearings = BEARS_ON_ANY_JOB;

    for (int i = 0; i < ARRAY_LEN(traits); i++) {
        if (traits[i].is_so)
            bearings |= traits[i].bearing;
    }
    return bearings;
}

/* Those of nodes, and of others' reservations, are an unknown of their own. */
static void check_settings(struct notes *caveats, const struct component *component,
                           unsigned bearings)
{
    const struct snapshot *snap = component->finder->snap;
    const struct partition *partition = component->resolved.partition;
    const struct job *job = component->job;
    const struct {
        enum kind kind;
        const char *name;
    } named[] = {
        { KIND_RESERVATION, job->reservation },
        { KIND_QOS_LIMITS, job->qos },
        { KIND_QOS_LIMITS, partition ? partition->qos : NULL },
    };
    struct strtab licenses = { 0 };

    bearings |= bearings_on_room(component);
    if (bearings & ONLY_WHAT_MAY_HELP) /* no way of choosing within a tree joins two trees */
        bearings &= ~(unsigned)BEARS_ON_SEVERAL_TREES;
    settings_tell(caveats, KIND_CLUSTER, &snap->cluster, bearings);
    settings_tell(caveats, KIND_PARTITION, partition, bearings);
    settings_tell(caveats, KIND_JOB, job, bearings);
    for (int i = 0; i < ARRAY_LEN(named); i++)
        settings_tell(caveats, named[i].kind, snapshot_lookup(snap, named[i].kind, named[i].name),
                      bearings);
    licenses_add_names(&licenses, job->request.licenses);
    for (int i = 0; i < licenses.strings.n; i++)
        settings_tell(caveats, KIND_LICENSE,
                      snapshot_lookup(snap, KIND_LICENSE, licenses.strings.v[i]), bearings);
    strtab_release(&licenses);
}

/* Releases found. Returns whether it had any line. */
static bool move_notes(struct notes *caveats, struct notes *found)
{
    bool has_any = notes_lines(found)->n > 0;

    notes_add_all(caveats, "", found);
    notes_release(found);
    return has_any;
}

bool caveats_add_unmodelled(struct notes *caveats, const struct placer *placer, unsigned bearings)
{
    struct notes found = { 0 };

    for (int i = 0; i < placer->components.n; i++) {
        struct component *component = &placer->components.v[i];

        check_settings(&found, component, bearings);
        caveats_add_least_loaded(&found, component);
        check_request(&found, component);
        check_combinations(&found, component);
        check_linear(&found, component);
        check_cpus_beyond_limit(&found, component);
        caveats_add_memory(&found, component);
        if (bearings & BEARS_ON_ANY_START)
            check_node_choice(&found, component);
        if (bearings & BEARS_ON_SUBMISSION)
            check_guess_of_nodes(&found, component);
        check_gaps_in_request(&found, &component->resolved, placer->snap->cluster.gaps);
        check_topology(&found, placer, &component->resolved);
    }
    return move_notes(caveats, &found);
}

bool caveats_add_unmodelled_help(struct notes *caveats, const struct placer *placer)
{
    struct notes found = { 0 };
    struct breach breach;

    if (placer_check_limits(placer, &breach) < 0)
        return false;
    for (int i = 0; i < placer->components.n; i++) {
        check_settings(&found, &placer->components.v[i], ONLY_WHAT_MAY_HELP);
        check_combinations(&found, &placer->components.v[i]);
        check_linear(&found, &placer->components.v[i]);
        caveats_add_memory_help(&found, &placer->components.v[i]);
    }
    return move_notes(caveats, &found);
}
