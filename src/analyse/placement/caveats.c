/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/caveats.h"

#include <inttypes.h>

#include "util/xalloc.h"

static const struct {
    enum request_option option;
    const char *name;
    bool only_for_several_nodes;
} unmodelled_options[] = {
    { REQUEST_EXCLUSIVE_TOPO, "--exclusive=topo", false },
    { REQUEST_CONTIGUOUS, "--contiguous", true },
    { REQUEST_SOCKETS, "its layout on sockets", false },
    { REQUEST_CORE_SPEC, "--core-spec", false },
    { REQUEST_TMP_DISK, "--tmp", false },
    { REQUEST_ENFORCE_BINDING, "--gres-flags=enforce-binding", false },
    { REQUEST_SEGMENT, "--segment", true },
    { REQUEST_NODE_COUNTS, "its list of node counts", true },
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
      "The job may share CPUs with others (OverSubscribe), which is not modelled." },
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
      "its MaxCPUsPerNode." },
    { UNKNOWN_SEARCH, "There are too many ways to combine the nodes to try them all." },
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
                     "(bf_max_job_test)." },
    { UNKNOWN_TIME_MIN, "Backfill may shorten the job to its --time-min, which is not modelled." },
    { UNKNOWN_VICTIMS,
      "The job may start by preempting jobs that are hidden, or by rules of QOS that "
      "the input lacks." },
    { UNKNOWN_TRES, "What the job counts against a limit depends on which nodes Slurm picks." },
};

static void add_unmodelled(struct notes *caveats, const char *what)
{
    notes_add(caveats, "Incomplete: this does not model %s.", what);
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

    if (resolved->sharing & REQUEST_EXCLUSIVE && asks_for_shares(resolved))
        add_unmodelled(caveats, "shards or MPS on whole nodes");
    if (resolved->cpus_per_gpu > 0 && resolved_gpu_type_count(resolved) > 1)
        add_unmodelled(caveats, "CPUs for each GPU with several types of GPU");
    if (request->cpus_per_gpu > 1 && request->threads_per_core > 0)
        add_unmodelled(caveats, "--cpus-per-gpu with --threads-per-core");
    if (request->tasks_per_gpu > 0 && resolved_gpu_type_count(resolved) == 0)
        add_unmodelled(caveats, "--ntasks-per-gpu with neither -n nor GPUs");
    if (request->mib_per_node == 0 && has_memory_limit && !resolved->job->id)
        add_unmodelled(caveats, "--mem=0 under MaxMemPerCPU or MaxMemPerNode");
}

static void check_request(struct notes *caveats, const struct component *component)
{
    const struct request *request = &component->resolved.job->request;
    bool may_have_several_nodes = component->resolved.size.max_nodes > 1;

    for (int i = 0; i < ARRAY_LEN(unmodelled_options); i++) {
        if (unmodelled_options[i].only_for_several_nodes && !may_have_several_nodes)
            continue;
        if (request->options & unmodelled_options[i].option)
            add_unmodelled(caveats, unmodelled_options[i].name);
    }
    if (request->per_socket || request->sockets_per_node > 1)
        add_unmodelled(caveats, "its layout on sockets");
    if (resources_length(request->per_job) > 1 || component->resolved.gres_count == MAX_GRES_NEEDS)
        add_unmodelled(caveats, "so many kinds of GRES");
    if (request->features && component->constraint.terms.n == 0)
        add_unmodelled(caveats, "its expression of features");
}

static void check_topology(struct notes *caveats, const struct placer *placer,
                           const struct resolved_request *resolved)
{
    const struct snapshot *snap = placer->snap;
    const struct blocks *blocks = placer->scopes->blocks;
    const struct partition *partition = resolved->partition;

    if (partition && partition->flags & PARTITION_EXCLUSIVE_TOPO)
        add_unmodelled(caveats, "the partition's ExclusiveTopo");
    if (resolved->size.max_nodes == 1)
        return;
    if (partition && resolved->has_other_topology)
        notes_add(
            caveats,
            "Incomplete: partition %s has the topology \"%s\". Choose that with --topology-name.",
            partition->name, partition->topology);
    if (blocks && !blocks->sizes_are_known && resolved->size.min_nodes > blocks->size)
        notes_add(caveats, "Incomplete: the input has no BlockSizes. Give topology.conf with -t.");
    for (int i = 0; i < snap->network.switches.n; i++) {
        const struct netswitch *sw = &snap->network.switches.v[i];

        if (sw->kind && !netswitch_is_block(sw))
            add_unmodelled(caveats, "placement in a ring or a torus");
    }
}

static void check_gaps_in_request(struct notes *caveats, const struct resolved_request *resolved,
                                  int64_t gaps)
{
    if (!resolved->job->id)
        return;
    if (gaps & GAP_EXCLUSIVITY)
        notes_add(caveats, "Incomplete: JSON v0.0.45 does not say whether a job is exclusive. Save "
                           "the jobs as v0.0.44.");
    if (gaps & GAP_SWITCHES)
        notes_add(caveats, "Incomplete: the JSON of Slurm 22.05 does not say whether a job has "
                           "--switches or --mem=0.");
}

bool caveats_add_unmodelled(struct notes *caveats, const struct placer *placer)
{
    struct notes found = { 0 };
    bool has_any;

    for (int i = 0; i < placer->components.n; i++) {
        const struct component *component = &placer->components.v[i];

        check_request(&found, component);
        check_combinations(&found, &component->resolved, &placer->snap->cluster);
        check_gaps_in_request(&found, &component->resolved, placer->snap->cluster.gaps);
        check_topology(&found, placer, &component->resolved);
    }
    has_any = notes_lines(&found)->n > 0;
    notes_add_all(caveats, "", &found);
    notes_release(&found);
    return has_any;
}

void caveats_add_unknowns(struct notes *caveats, unsigned unknowns)
{
    for (int i = 0; i < ARRAY_LEN(unknown_texts); i++) {
        if (unknowns & unknown_texts[i].unknown)
            notes_add(caveats, "%s", unknown_texts[i].text);
    }
}

void caveats_add_missing_listings(struct notes *caveats, const struct snapshot *snap)
{
    if (!snapshot_lists(snap, KIND_PARTITION) || snap->cluster.gaps & GAP_PARTITION_LIMITS)
        notes_add(caveats,
                  "The input has no limits of partitions; this takes it that there are none.");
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
