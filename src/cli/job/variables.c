/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The variables that stand for options, as far as the options can bear on a job's start. */
#include "cli/job/submission.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/xalloc.h"

static const char *const prefixes[TOOL_COUNT] = { "SBATCH_", "SALLOC_", "SLURM_" };

enum {
    SBATCH = 1 << TOOL_SBATCH,
    SALLOC = 1 << TOOL_SALLOC,
    SRUN = 1 << TOOL_SRUN,
    ALL = SBATCH | SALLOC | SRUN
};

/* A name that starts with "_" follows the tool's prefix. If two variables set one option, the later
 * row wins. */
static const struct variable {
    const char *name, *option;
    unsigned tools;
} variables[] = {
    { "_ACCOUNT", "account", ALL },
    { "_ARRAY_INX", "array", SBATCH },
    { "_BATCH", "batch", SBATCH },
    { "_BURST_BUFFER", "bb", ALL },
    { "_CLUSTERS", "clusters", SBATCH | SALLOC },
    { "_CLUSTER_CONSTRAINT", "cluster-constraint", ALL },
    { "_CONSOLIDATE_SEGMENTS", "consolidate-segments", ALL },
    { "_CONSTRAINT", "constraint", ALL },
    { "_CORE_SPEC", "core-spec", ALL },
    { "_CPUS_PER_GPU", "cpus-per-gpu", ALL },
    { "_CPUS_PER_TASK", "cpus-per-task", SRUN },
    { "SRUN_CPUS_PER_TASK", "cpus-per-task", SRUN },
    { "_DELAY_BOOT", "delay-boot", ALL },
    { "_DEPENDENCY", "dependency", SRUN },
    { "_DISTRIBUTION", "distribution", SBATCH | SRUN },
    { "_EXCLUSIVE", "exclusive", ALL },
    { "_GPUS", "gpus", ALL },
    { "_GPUS_PER_NODE", "gpus-per-node", ALL },
    { "_GPUS_PER_SOCKET", "gpus-per-socket", ALL },
    { "_GPUS_PER_TASK", "gpus-per-task", ALL },
    { "_GRES", "gres", ALL },
    { "_GRES_FLAGS", "gres-flags", ALL },
    { "SLURM_HINT", "hint", ALL },
    { "_HINT", "hint", SBATCH | SALLOC },
    { "SLURM_HOSTFILE", "nodefile", ALL },
    { "_IGNORE_PBS", "ignore-pbs", SBATCH },
    { "_IMMEDIATE", "immediate", SALLOC },
    { "_JOB_NAME", "job-name", SBATCH | SRUN },
    { "_JOB_NUM_NODES", "nodes", SRUN },
    { "_MEM_PER_CPU", "mem-per-cpu", ALL },
    { "_MEM_PER_GPU", "mem-per-gpu", ALL },
    { "_MEM_PER_NODE", "mem", ALL },
    { "_NCORES_PER_SOCKET", "cores-per-socket", SRUN },
    { "_NPROCS", "ntasks", SRUN },
    { "_NSOCKETS_PER_NODE", "sockets-per-node", SRUN },
    { "_NTASKS", "ntasks", SRUN },
    { "_NTASKS_PER_CORE", "ntasks-per-core", SRUN },
    { "_NTASKS_PER_GPU", "ntasks-per-gpu", SRUN },
    { "_NTASKS_PER_NODE", "ntasks-per-node", SRUN },
    { "_OVERCOMMIT", "overcommit", ALL },
    { "_PARTITION", "partition", ALL },
    { "_QOS", "qos", ALL },
    { "_REQ_SWITCH", "switches", ALL },
    { "_RESERVATION", "reservation", ALL },
    { "_SEGMENT_SIZE", "segment", SBATCH | SALLOC },
    { "SRUN_SEGMENT_SIZE", "segment", SRUN },
    { "_SIGNAL", "signal", ALL },
    { "_SPREAD_JOB", "spread-job", ALL },
    { "_SPREAD_SEGMENTS", "spread-segments", ALL },
    { "_THREAD_SPEC", "thread-spec", ALL },
    { "_THREADS_PER_CORE", "threads-per-core", ALL },
    { "_TIMELIMIT", "time", ALL },
    { "_TRES_PER_TASK", "tres-per-task", ALL },
    { "_WCKEY", "wckey", ALL },
};

static const char *name_of(const char *name, enum submit_tool tool, struct strtab *texts)
{
    return *name == '_' ? strtab_printf(texts, "%s%s", prefixes[tool], name + 1) : name;
}

static bool turns_flag_on(const char *value)
{
    return !*value || strcasecmp(value, "yes") == 0 || text_number(value) > 0;
}

/* --switches has its two parts in two variables. */
static const char *add_switch_wait(const char *count, enum submit_tool tool, struct strtab *texts)
{
    const char *wait = getenv(name_of("_WAIT4SWITCH", tool, texts));

    return wait ? strtab_printf(texts, "%s@%s", count, wait) : strtab_intern(texts, count);
}

void variables_add_options(struct given_options *given, enum submit_tool tool, struct strtab *texts)
{
    struct option_list options = sbatch_options_of(tool);

    for (int i = 0; i < ARRAY_LEN(variables); i++) {
        const char *name = name_of(variables[i].name, tool, texts);
        const char *value = variables[i].tools & (1U << tool) ? getenv(name) : NULL;
        const struct listed_option *listed = sbatch_options_find(&options, variables[i].option);
        const struct option *option = listed ? listed->option : NULL;

        if (!value || !option || (!option->value_name && !turns_flag_on(value)))
            continue;
        if (!option->value_name || (option->value_is_optional && !*value))
            value = NULL;
        else if (option->type == &option_switch_limit)
            value = add_switch_wait(value, tool, texts);
        vec_push(given, (struct given_option){ option, value, .is_of_sbatch = listed->group != NULL,
                                               .variable = name, .place = name });
    }
    free(options.v);
}

void variables_unset_for_sbatch(void)
{
    struct strtab texts = { 0 };

    for (int i = 0; i < ARRAY_LEN(variables); i++) {
        if (variables[i].tools & SBATCH)
            unsetenv(name_of(variables[i].name, TOOL_SBATCH, &texts));
    }
    unsetenv("SBATCH_DEBUG"); /* sbatch would list every option before its complaint */
    strtab_release(&texts);
}
