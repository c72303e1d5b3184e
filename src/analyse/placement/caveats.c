/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/caveats.h"

#include <inttypes.h>
#include <stdlib.h>

#include "analyse/placement/licenses.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    MAX_NAMED_NODES = 3
};

static const struct {
    enum unknown unknown;
    const char *text;
} unknown_texts[] = {
    { UNKNOWN_USE,
      "The input does not say what is in use on some nodes. Save them and the jobs with "
      "\"scontrol -d\"." },
    { UNKNOWN_GPU_TYPES, "The input does not say of which type some GPUs are, or those in use." },
    { UNKNOWN_SHARES, "Slurm does not say how many shards are left on each GPU." },
    { UNKNOWN_MEMORY,
      "The input lacks Slurm's settings for memory. Add the output of \"scontrol show config\"." },
    { UNKNOWN_SHARED_CPUS,
      "Jobs may share CPUs here, and Slurm does not show which CPUs can take one more job." },
    { UNKNOWN_OWNER,
      "Some nodes are only for the jobs of one user or MCS label, which may be this job's." },
    { UNKNOWN_RESERVATION,
      "A reservation may leave room for the job, by its cores, its times or its "
      "users. That is not known here." },
    { UNKNOWN_NODE_RANGE,
      "Slurm shows the job's own limit on its nodes just as it shows a guess. On "
      "more nodes it would fare better." },
    { UNKNOWN_REQUEST, "A snapshot of format 1 has only the totals of a job's request." },
    { UNKNOWN_LICENSES, "It is not known whether the job can have its licences." },
    { UNKNOWN_CPU_LIMIT,
      "Until a partition has run a job, Slurm counts the CPUs of all jobs against "
      "its MaxCPUsPerNode and MaxCPUsPerSocket." },
    { UNKNOWN_SEARCH, "There are too many ways to combine the nodes to try them all." },
    { UNKNOWN_SOCKETS,
      "The input does not say on which sockets some CPUs are in use or set aside." },
    { UNKNOWN_GPU_SOCKETS, "Slurm does not show to which cores each GPU is bound." },
    { UNKNOWN_SEGMENT, "The job may have a --segment. Slurm shows that only from 25.05, and its "
                       "JSON from v0.0.43." },
    { UNKNOWN_OUTSIDE_BLOCKS, "The job can have nodes outside the blocks only while no node in a "
                              "block could take a part of it." },
    { UNKNOWN_LIFTED_LIMIT, "The job is over a limit of its partition. A flag of its QOS, or an "
                            "administrator, may have lifted that limit." },
    { UNKNOWN_CLOUD_NODES, "The partition has nodes that are not shown. Before 23.02, Slurm hides "
                           "cloud nodes that are powered down, unless PrivateData has \"cloud\"." },
    { UNKNOWN_EXCLUSIVITY,
      "Slurm shows the job as exclusive, which it may be only in some of its partitions." },
    { UNKNOWN_ALL_MEMORY,
      "Slurm shows a job that gets DefMemPerGPU just as it shows one with --mem=0." },
    { UNKNOWN_RANK,
      "The job's priority cannot be worked out closely enough to tell whether it goes "
      "before jobs that have nodes planned." },
    { UNKNOWN_HIDDEN_PLAN, "Backfill may have planned nodes for jobs that are hidden from you "
                           "(PrivateData=jobs), or that the input lacks." },
    { UNKNOWN_MORE_PLANS, "A job ahead is an array or has several partitions, and Slurm shows only "
                          "one of its plans." },
    { UNKNOWN_NO_PLAN,
      "Backfill has not yet planned the jobs ahead, or the input lacks their plan." },
    { UNKNOWN_DEPTH, "So many jobs are ahead that backfill may not get to this job "
                     "(bf_max_job_test, bf_max_job_user and the like)." },
    { UNKNOWN_TIME_MIN, "Backfill may shorten the job to its --time-min, which is not modelled." },
    { UNKNOWN_VICTIMS,
      "The job may start by preempting jobs that are hidden, or by rules of QOS that "
      "the input lacks." },
    { UNKNOWN_TRES, "What the job counts against a limit depends on which nodes Slurm picks." },
};

static void add_unmodelled(struct notes *caveats, const char *what)
{
    notes_add(caveats, "The job has %s, which is not modelled.", what);
}

static bool asks_for_shares(const struct resolved_request *resolved)
{
    for (int i = 0; i < resolved->gres_count; i++) {
        if (resource_is_share(&resolved->gres[i].pattern))
            return true;
    }
    return false;
}

/* Some releases of Slurm refuse these combinations, and others treat them each in its own way. */
static void check_combinations(struct notes *caveats, const struct resolved_request *resolved,
                               const struct cluster *cluster)
{
    const struct request *request = &resolved->job->request;
    struct job_terms terms = job_terms_in(resolved->partition, &cluster->terms);
    bool has_memory_limit = terms.max_mib_per_cpu > 0 || terms.max_mib_per_node > 0;
    bool has_passed_limits = resolved->job->id && resolved->job->priority != 0;
    bool lacks_amount_of_memory =
        resolved->wants_all_memory ||
        (resolved->mib_per_gpu > 0 && terms.max_mib_per_node > 0 &&
         terms.default_mib_per_cpu <= 0 && terms.default_mib_per_node <= 0);

    if (resolved->sharing & REQUEST_EXCLUSIVE && asks_for_shares(resolved))
        add_unmodelled(caveats, "shards or MPS on whole nodes");
    if (resolved->cpus_per_gpu > 0 && resolved_gpu_type_count(resolved) > 1)
        add_unmodelled(caveats, "CPUs for each GPU with several types of GPU");
    if (resolved->cpus_per_gpu > 1 && request->threads_per_core > 0)
        add_unmodelled(caveats, "CPUs for each GPU with --threads-per-core");
    if (resolved->tasks_per_socket > 0 && resolved_gpu_type_count(resolved) > 0)
        add_unmodelled(caveats, "GPUs with --ntasks-per-socket");
    if (resolved->tasks_per_socket > 0 && resolved->sharing & REQUEST_EXCLUSIVE)
        add_unmodelled(caveats, "whole nodes with --ntasks-per-socket");
    if (resolved->cpus_per_gpu > 0 && resolved->cores_per_socket > 0)
        add_unmodelled(caveats, "CPUs for each GPU with --cores-per-socket");
    if (request->tasks_per_gpu > 0 && resolved_gpu_type_count(resolved) == 0)
        add_unmodelled(caveats, "--ntasks-per-gpu with neither -n nor GPUs");
    if (lacks_amount_of_memory && has_memory_limit && !has_passed_limits)
        add_unmodelled(caveats,
                       "neither --mem nor --mem-per-cpu under MaxMemPerNode or MaxMemPerCPU");
    if (resolved->cpu_unit == UNIT_SOCKET && resolved->partition &&
        resolved->partition->max_cpus_per_socket != NONE)
        add_unmodelled(caveats, "whole sockets (CR_Socket) under MaxCPUsPerSocket");
}

/* A snapshot of format 2 has the options on sockets and --tmp without their numbers. */
static void check_request(struct notes *caveats, const struct component *component)
{
    const struct resolved_request *resolved = &component->resolved;
    const struct request *request = &resolved->job->request;
    bool may_have_several_nodes = resolved->size.max_nodes > 1;
    bool has_segments = resolved->segment_size > 0 && request->segment_size != NONE;
    bool lacks_layout = request->cores_per_socket == NONE && request->tasks_per_socket == NONE;
    const struct {
        bool is_given;
        const char *what;
    } options[] = {
        { request->options & REQUEST_CONTIGUOUS && may_have_several_nodes, "--contiguous" },
        { request->options & REQUEST_NODE_COUNTS && may_have_several_nodes,
          "a list of node counts" },
        { request->options & REQUEST_CORE_SPEC, "--core-spec or --thread-spec" },
        { request->options & REQUEST_SOCKETS && lacks_layout, "a layout on sockets" },
        { request->options & REQUEST_TMP_DISK && request->tmp_disk_mib == NONE, "--tmp" },
        { request->options & REQUEST_OVERCOMMIT && request->per_task,
          "--overcommit with GRES for each task" },
        { request->options & REQUEST_OVERCOMMIT && request->tasks_per_node > 1,
          "--overcommit with --ntasks-per-node" },
        { request->per_socket != NULL, "GRES for each socket" },
        { resources_length(request->per_job) > 1, "several kinds of GRES in --gpus" },
        { resolved->gres_count == MAX_GRES_NEEDS, "a large number of kinds of GRES" },
        { request->features && component->constraint.terms.n == 0, "an expression of features" },
        { has_segments && resolved->size.gpus > 0, "--segment with --gpus" },
        { has_segments && component->constraint.counts.n > 0, "--segment with counts of features" },
    };

    for (int i = 0; i < ARRAY_LEN(options); i++) {
        if (options[i].is_given)
            add_unmodelled(caveats, options[i].what);
    }
}

/* From 25.11, LLN may credit a node with the free CPUs of another node. The job then gets too few,
 * and waits or is put on hold. */
static void check_least_loaded(struct notes *caveats, struct component *component)
{
    const struct resolved_request *resolved = &component->resolved;
    const struct snapshot *snap = component->finder->snap;
    int first_tasks = 0;

    if (!resolved->takes_least_loaded || resolved->size.tasks == 0)
        return;
    if (!snap->cluster.slurm_version || !snapshot_may_be_since(snap, "25.11"))
        return;
    for (int i = 0; i < component->members.n; i++) {
        int tasks = component_node_fit(component, component->members.v[i]).tasks;

        if (first_tasks > 0 && tasks > 0 && tasks != first_tasks) {
            notes_add(caveats,
                      "Under LLN, Slurm %s may miscount the CPUs of nodes that differ. Give "
                      "--ntasks-per-node.",
                      snap->cluster.slurm_version);
            return;
        }
        first_tasks = MAX(first_tasks, tasks);
    }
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
        add_unmodelled(caveats, "--exclusive=topo outside topology/block");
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
        check_least_loaded(&found, component);
        check_request(&found, component);
        check_combinations(&found, &component->resolved, &placer->snap->cluster);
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
    for (int i = 0; i < placer->components.n; i++)
        check_settings(&found, &placer->components.v[i], ONLY_WHAT_MAY_HELP);
    return move_notes(caveats, &found);
}

/* An unknown matters if it alone changes the worst outcome, or it alone spoils the best. */
unsigned unknowns_that_matter(unsigned unknowns, int64_t worst, int64_t best, outcome_fn *outcome,
                              void *question)
{
    unsigned found = unknowns & UNKNOWN_SEARCH; /* which no assumption settles */

    if (__builtin_popcount(unknowns) == 1)
        return unknowns;
    for (unsigned rest = unknowns & ~found; rest; rest &= rest - 1) {
        unsigned one = 1U << __builtin_ctz(rest);

        if (outcome(question, one) != worst || outcome(question, ~one) != best)
            found |= one;
    }
    return found ? found : unknowns;
}

static void add_settings_of_nodes(struct notes *caveats, const struct snapshot *snap,
                                  const char *partition)
{
    struct ints nodes = { 0 };
    int named_count = 0;

    snapshot_partition_nodes(snap, partition, &nodes);
    for (int i = 0; i < nodes.n && named_count < MAX_NAMED_NODES; i++)
        named_count +=
            settings_tell(caveats, KIND_NODE, &snap->nodes.v[nodes.v[i]], BEARS_ON_ANY_JOB);
    for (int i = 0; i < snap->reservations.n; i++)
        settings_tell(caveats, KIND_RESERVATION, &snap->reservations.v[i], BEARS_ON_ANY_JOB);
    free(nodes.v);
}

void caveats_add_unknowns(struct notes *caveats, unsigned unknowns, const struct snapshot *snap,
                          const char *partition)
{
    for (int i = 0; i < ARRAY_LEN(unknown_texts); i++) {
        if (unknowns & unknown_texts[i].unknown)
            notes_add(caveats, "%s", unknown_texts[i].text);
    }
    if (unknowns & UNKNOWN_SETTINGS)
        add_settings_of_nodes(caveats, snap, partition);
}

void caveats_add_missing_listings(struct notes *caveats, const struct snapshot *snap)
{
    if (!snapshot_lists(snap, KIND_PARTITION) || snap->cluster.gaps & GAP_PARTITION_LIMITS)
        notes_add(caveats,
                  "The input has no limits of partitions; this takes it that there are none.");
    else if (!snapshot_knows_field(snap, field_find(KIND_PARTITION, "unmodelled")))
        notes_add(caveats, "A snapshot of format 2 lacks settings such as LLN and MCSPlugin; this "
                           "takes it that they are not set.");
    if (!snapshot_lists(snap, KIND_RESERVATION))
        notes_add(caveats,
                  "The input lists no reservations; this takes it that none is about to begin.");
    if (snap->cluster.gaps & GAP_PARTITION_MODES)
        notes_add(caveats,
                  "This JSON lacks settings of partitions, such as PreemptMode; this takes it that "
                  "they are not set. Give the text of \"scontrol show partition\" instead.");
    else if (snap->cluster.gaps & GAP_PARTITION_DEFAULTS)
        notes_add(
            caveats,
            "JSON lacks a partition's defaults for each GPU; this takes it that there are none.");
    if (snap->cluster.gaps & GAP_SYSTEM_MEMORY)
        notes_add(
            caveats,
            "The JSON of Slurm 22.05 lacks MemSpecLimit; this takes it that no node has one.");
}

void caveats_add_switch_wait(struct notes *caveats, const struct snapshot *snap,
                             const struct job_request *request)
{
    int64_t wait_s = job_request_switch_wait_s(request, snap);

    if (wait_s != NONE)
        notes_add(caveats,
                  "This takes --switches as binding. Slurm waits for it only %" PRId64
                  " s (at most its max_switch_wait), and then starts the job on any leaves.",
                  wait_s);
    else if (request->components.v[0].request.switches != NONE)
        notes_add(caveats, "--switches has no effect without a tree of switches.");
}
