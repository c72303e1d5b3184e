/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The options of all releases from 22.05 on. tests/live/scripts.bats fails if the installed Slurm
 * has an option that is missing here. */
#include "cli/job/sbatch_options.h"

#include "util/text.h"

#define MEMBER(name) offsetof(struct sbatch_values, name)

/* The options that --help names. */
static const struct option common_table[] = {
    { "nodes", 'N', .value_name = "N[-MAX]", .type = &option_node_range, .member = MEMBER(nodes) },
    { "ntasks", 'n', .value_name = "N", .type = &option_count, .member = MEMBER(tasks) },
    { "cpus-per-task", 'c', .value_name = "N", .type = &option_count,
      .member = MEMBER(cpus_per_task) },
    { "partition", 'p', .value_name = "NAME", .type = &option_text, .member = MEMBER(partition) },
    { "gpus", 'G', .value_name = "[TYPE:]N", .type = &option_text, .member = MEMBER(gpus) },
    { "constraint", 'C', .value_name = "FEATURES", .type = &option_constraint,
      .member = MEMBER(features) },
    { "nodelist", 'w', .value_name = "HOSTS", .type = &option_text, .member = MEMBER(required) },
    { "exclude", 'x', .value_name = "HOSTS", .type = &option_text, .member = MEMBER(excluded) },
    { "gres", .value_name = "NAME[:TYPE]:N", .type = &option_text, .member = MEMBER(gres) },
    { "mem", .value_name = "SIZE", .type = &option_memory, .member = MEMBER(mib_per_node) },
    { "time", .value_name = "TIME", .type = &option_time_limit, .member = MEMBER(limit_s) },
    { "exclusive", .value_name = "user|mcs|topo", .type = &option_exclusive,
      .member = MEMBER(sharing), .value_is_optional = true },
    { "switches", .value_name = "N[@TIME]", .type = &option_switch_limit,
      .member = MEMBER(switches) },
    { "account", 'A', .value_name = "NAME", .type = &option_text, .member = MEMBER(account) },
    { "qos", .value_name = "NAME", .type = &option_text, .member = MEMBER(qos) },
    { "reservation", .value_name = "NAME", .type = &option_text, .member = MEMBER(reservation) },
    { "segment", .value_name = "N", .type = &option_count, .member = MEMBER(segment_size) },
    { "ntasks-per-node", .value_name = "N", .type = &option_count,
      .member = MEMBER(tasks_per_node) },
    { "mem-per-cpu", .value_name = "SIZE", .type = &option_memory, .member = MEMBER(mib_per_cpu) },
    { "mem-per-gpu", .value_name = "SIZE", .type = &option_memory, .member = MEMBER(mib_per_gpu) },
    { "cpus-per-gpu", .value_name = "N", .type = &option_count, .member = MEMBER(cpus_per_gpu) },
    { "gpus-per-node", .value_name = "[TYPE:]N", .type = &option_text,
      .member = MEMBER(gpus_per_node) },
    { "gpus-per-task", .value_name = "[TYPE:]N", .type = &option_text,
      .member = MEMBER(gpus_per_task) },
    { "licenses", 'L', .value_name = "NAME[:N]", .type = &option_text, .member = MEMBER(licenses) },
    { "array", 'a', .value_name = "TASKS", .type = &option_array, .member = MEMBER(array) },
    { "dependency", 'd', .value_name = "JOBS", .type = &option_text, .member = MEMBER(dependency) },
    { 0 },
};

/* For options without a member. model/setting_table.c says which of them bear on a start. */
#define FLAG .value_name = NULL
#define VALUE .value_name = "VALUE"
#define OPTIONAL VALUE, .value_is_optional = true

static const struct option more_table[] = {
    { "mincpus", .value_name = "N", .type = &option_count, .member = MEMBER(cpus_per_node) },
    { "gpus-per-socket", .value_name = "[TYPE:]N", .type = &option_text,
      .member = MEMBER(gpus_per_socket) },
    { "tres-per-task", .value_name = "TRES:N", .type = &option_text,
      .member = MEMBER(tres_per_task) },
    { "gres-flags", .value_name = "FLAGS", .type = &option_gres_flags, .member = MEMBER(binding) },
    { "tasks-per-node", .value_name = "N", .type = &option_count,
      .member = MEMBER(tasks_per_node) },
    { "ntasks-per-socket", .value_name = "N", .type = &option_count,
      .member = MEMBER(tasks_per_socket) },
    { "ntasks-per-core", .value_name = "N", .type = &option_count,
      .member = MEMBER(tasks_per_core) },
    { "ntasks-per-gpu", .value_name = "N", .type = &option_count, .member = MEMBER(tasks_per_gpu) },
    { "ntasks-per-tres", .value_name = "N", .type = &option_count,
      .member = MEMBER(tasks_per_gpu) },
    { "sockets-per-node", .value_name = "N", .type = &option_count,
      .member = MEMBER(layout.sockets) },
    { "cores-per-socket", .value_name = "N", .type = &option_count,
      .member = MEMBER(layout.cores) },
    { "threads-per-core", .value_name = "N", .type = &option_count,
      .member = MEMBER(layout.threads) },
    { "extra-node-info", 'B', .value_name = "S[:C[:T]]", .type = &option_socket_layout,
      .member = MEMBER(layout) },
    { "hint", .value_name = "HINT", .type = &option_hint, .member = MEMBER(hint) },
    { "oversubscribe", 's', .type = &option_flag, .member = MEMBER(oversubscribe) },
    { "overcommit", 'O', .type = &option_flag, .member = MEMBER(overcommit) },
    { "contiguous", .type = &option_flag, .member = MEMBER(contiguous) },
    { "spread-job", .type = &option_flag, .member = MEMBER(spread_job) },
    { "spread-segments", .type = &option_flag, .member = MEMBER(spread_segments) },
    { "consolidate-segments", .type = &option_flag, .member = MEMBER(consolidate_segments) },
    { "prefer", .value_name = "FEATURES", .type = &option_constraint, .member = MEMBER(preferred) },
    { "tmp", .value_name = "SIZE", .type = &option_memory, .member = MEMBER(tmp_disk_mib) },
    { "mcs-label", .value_name = "LABEL", .type = &option_text, .member = MEMBER(mcs_label) },
    { "time-min", .value_name = "TIME", .type = &option_time_limit,
      .member = MEMBER(least_limit_s) },
    { "begin", 'b', .value_name = "TIME", .type = &option_text, .member = MEMBER(begin) },
    { "hold", 'H', .type = &option_flag, .member = MEMBER(hold) },
    { "nice", .value_name = "N", .type = &option_nice, .member = MEMBER(nice),
      .value_is_optional = true },
    { "job-name", 'J', .value_name = "NAME", .type = &option_text, .member = MEMBER(name) },
    { "clusters", 'M', .value_name = "NAMES", .type = &option_text, .member = MEMBER(clusters) },
    { "cluster", .value_name = "NAMES", .type = &option_text, .member = MEMBER(clusters) },
    { "wrap", .value_name = "COMMAND", .type = &option_text, .member = MEMBER(wrap) },
    { "ignore-pbs", .type = &option_flag, .member = MEMBER(ignore_pbs) },

    /* clang-format off */
    { "acctg-freq", VALUE }, { "batch", VALUE }, { "bb", VALUE }, { "bbf", VALUE },
    { "chdir", 'D', VALUE }, { "cluster-constraint", VALUE }, { "comment", VALUE },
    { "container", VALUE }, { "container-id", VALUE }, { "container-type", VALUE },
    { "context", VALUE }, { "core-spec", 'S', VALUE }, { "cpu-freq", VALUE }, { "deadline", VALUE },
    { "delay-boot", VALUE }, { "distribution", 'm', VALUE }, { "error", 'e', VALUE },
    { "export", VALUE }, { "export-file", VALUE }, { "external", FLAG }, { "extra", VALUE },
    { "get-user-env", OPTIONAL }, { "gid", VALUE }, { "gpu-bind", VALUE }, { "gpu-freq", VALUE },
    { "kill-on-invalid-dep", VALUE }, { "mail-type", VALUE }, { "mail-user", VALUE },
    { "mem-bind", VALUE }, { "mem-update", VALUE }, { "network", VALUE },
    { "no-kill", 'k', OPTIONAL }, { "no-requeue", FLAG }, { "nodefile", 'F', VALUE },
    { "oom-kill-step", OPTIONAL }, { "open-mode", VALUE }, { "parsable", FLAG }, { "power", VALUE },
    { "priority", VALUE }, { "profile", VALUE }, { "propagate", OPTIONAL }, { "reboot", FLAG },
    { "requeue", OPTIONAL }, { "resources", VALUE }, { "resv-ports", OPTIONAL },
    { "signal", VALUE }, { "stepmgr", FLAG }, { "test-only", FLAG }, { "thread-spec", VALUE },
    { "tres-bind", VALUE }, { "uid", VALUE }, { "use-min-nodes", FLAG }, { "verbose", 'v', FLAG },
    { "wait", 'W', FLAG }, { "wait-all-nodes", VALUE }, { "wckey", VALUE },
    { 0 },
};

/* Options that count as sbatch's only within a whole command or a script. */
static const struct option contested_table[] = {
    { "help", 'h', FLAG }, { "input", 'i', VALUE }, { "output", 'o', VALUE },
    { "quiet", 'Q', FLAG }, { "usage", FLAG }, { "version", 'V', FLAG },
    { 0 },
};

static const struct option salloc_table[] = {
    { "bell", FLAG }, { "immediate", 'I', OPTIONAL }, { "kill-command", 'K', OPTIONAL },
    { "no-bell", FLAG }, { "no-shell", FLAG }, { "x11", OPTIONAL },
    { 0 },
};

static const struct option srun_table[] = {
    { "accel-bind", VALUE }, { "async", FLAG }, { "bcast", OPTIONAL }, { "bcast-exclude", VALUE },
    { "compress", OPTIONAL }, { "cpu-bind", VALUE }, { "cpu_bind", VALUE },
    { "disable-status", 'X', FLAG }, { "epilog", VALUE }, { "exact", FLAG },
    { "external-launcher", OPTIONAL }, { "het-group", VALUE }, { "ignore-signals", VALUE },
    { "immediate", 'I', OPTIONAL }, { "interactive", FLAG }, { "jobid", VALUE },
    { "kill-on-bad-exit", 'K', OPTIONAL }, { "label", 'l', FLAG }, { "mpi", VALUE },
    { "msg-timeout", VALUE }, { "multi-prog", FLAG }, { "no-allocate", 'Z', FLAG },
    { "overlap", OPTIONAL }, { "pack-group", VALUE }, { "preserve-env", 'E', FLAG },
    { "prolog", VALUE }, { "pty", OPTIONAL }, { "quit-on-interrupt", FLAG },
    { "relative", 'r', VALUE }, { "send-libs", OPTIONAL }, { "slurmd-debug", VALUE },
    { "task-epilog", VALUE }, { "task-prolog", VALUE }, { "threads", 'T', VALUE },
    { "treewidth", VALUE }, { "unbuffered", 'u', FLAG }, { "wait", 'W', VALUE },
    { "wait-for-children", FLAG }, { "whole", FLAG }, { "x11", OPTIONAL },
    { 0 },
};
/* clang-format on */

const struct sbatch_values sbatch_defaults = {
    .switches.wait_s = NONE,
    .mib_per_node = NONE,
    .mib_per_cpu = NONE,
    .mib_per_gpu = NONE,
};

const struct option_group sbatch_group = {
    .options = common_table,
    .section = SECTION_SBATCH,
    .last_value_wins = true,
    .size = sizeof sbatch_defaults,
    .defaults = &sbatch_defaults,
};

const struct option_group more_sbatch_group = {
    .options = more_table,
    .section = SECTION_HIDDEN,
    .last_value_wins = true,
    .extends = &sbatch_group,
};

const char *submit_tool_name(enum submit_tool tool)
{
    static const char *const names[TOOL_COUNT] = { "sbatch", "salloc", "srun" };

    return names[tool];
}

const struct listed_option *sbatch_options_find(const struct option_list *list, const char *name)
{
    for (int i = 0; i < list->n; i++) {
        if (text_equal(list->v[i].option->name, name))
            return &list->v[i];
    }
    return NULL;
}

#define ONLY_SBATCH "array batch export-file ignore-pbs kill-on-invalid-dep no-requeue requeue wrap"
#define NOT_SALLOC "error export input open-mode output parsable propagate test-only"

/* Whether salloc or srun lacks this option of sbatch. */
static bool lacks_option(enum submit_tool tool, const char *name)
{
    if (tool != TOOL_SBATCH && text_in_list(ONLY_SBATCH, ' ', name))
        return true;
    return tool == TOOL_SALLOC && text_in_list(NOT_SALLOC, ' ', name);
}

/* Of two options with the same name, the first counts. */
static void add_table(struct option_list *list, enum submit_tool tool, const struct option *table,
                      const struct option_group *group)
{
    for (const struct option *option = table; option->name; option++) {
        if (!lacks_option(tool, option->name) && !sbatch_options_find(list, option->name))
            vec_push(list, (struct listed_option){ option, group });
    }
}

struct option_list sbatch_options_of(enum submit_tool tool)
{
    struct option_list list = { 0 };

    if (tool != TOOL_SBATCH)
        add_table(&list, tool, tool == TOOL_SALLOC ? salloc_table : srun_table, NULL);
    add_table(&list, tool, common_table, &sbatch_group);
    add_table(&list, tool, more_table, &more_sbatch_group);
    add_table(&list, tool, contested_table, &more_sbatch_group);
    return list;
}

char sbatch_option_letter(const struct option *option)
{
    if (text_equal(option->name, "time"))
        return 't';
    return text_equal(option->name, "qos") ? 'q' : option->letter;
}
