/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/caveats.h"

#include <inttypes.h>
#include <stdlib.h>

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
    { UNKNOWN_EXCLUSIVITY, "One of the job's partitions is exclusive. Slurm does not show whether "
                           "it treats the job itself as exclusive." },
    { UNKNOWN_ALL_MEMORY,
      "Slurm shows a job that gets DefMemPerGPU just as it shows one with --mem=0." },
    { UNKNOWN_THREADS,
      "The job uses only some threads of a core. That is not modelled together with CPUs for each "
      "GPU, bound GPUs, MaxMemPerCPU, CR_Socket or select/linear." },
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

void caveats_add_trait(struct notes *caveats, const char *what)
{
    notes_add(caveats, "The job has %s, which is not modelled.", what);
}
