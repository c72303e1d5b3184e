/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The options of sbatch, salloc and srun, and their values. */
#ifndef LML_CLI_JOB_SBATCH_OPTIONS_H
#define LML_CLI_JOB_SBATCH_OPTIONS_H

#include "cli/command.h"
#include "model/job.h"

/* 0 for what is not given. */
struct node_range {
    int64_t min, max;
    bool is_list; /* only some counts from min to max will do, as in "1,2,8" */
};

struct switch_limit {
    int64_t count;
    int64_t wait_s; /* NONE if not given, since 0 means not to wait */
};

struct socket_layout {
    int64_t sockets, cores, threads;
};

/* What the options of one component say. A count that is not given is 0. */
struct sbatch_values {
    int64_t tasks, tasks_per_node, tasks_per_socket, tasks_per_core, tasks_per_gpu;
    int64_t cpus_per_task, cpus_per_node, cpus_per_gpu, segment_size;
    struct socket_layout layout;
    struct node_range nodes;
    struct switch_limit switches;
    int64_t mib_per_node, mib_per_cpu, mib_per_gpu; /* NONE if not given */
    int64_t tmp_disk_mib, limit_s, least_limit_s, sharing, binding, nice;
    struct array_tasks array;
    bool oversubscribe, overcommit, contiguous, spread_job, spread_segments, consolidate_segments;
    bool hold, ignore_pbs;
    const char *gres, *gpus, *gpus_per_node, *gpus_per_task, *gpus_per_socket, *tres_per_task;
    const char *partition, *account, *qos, *reservation, *mcs_label, *clusters;
    const char *features, *preferred, *licenses, *required, *excluded;
    const char *name, *hint, *begin, *dependency, *wrap;
};

extern const struct sbatch_values sbatch_defaults;

/* The options of sbatch that can stand among lml_slurm's own, since their spellings differ. */
extern const struct option_group sbatch_group, more_sbatch_group;

enum submit_tool {
    TOOL_SBATCH,
    TOOL_SALLOC,
    TOOL_SRUN,
    TOOL_COUNT
};

#define SUBMIT_TOOLS "sbatch salloc srun"

const char *submit_tool_name(enum submit_tool tool);

/* Every option of the tool; the group is NULL for an option that sbatch lacks. free(list.v)
 * releases the list. */
struct option_list sbatch_options_of(enum submit_tool tool);

/* NULL if the list has no option of this name. */
const struct listed_option *sbatch_options_find(const struct option_list *list, const char *name);

/* The letter of an option within a whole command or a script, where -t and -q are Slurm's. */
char sbatch_option_letter(const struct option *option);

/* --- values.c: the values, as sbatch spells them. Each comment gives the type of the member. */

extern const struct option_type option_node_range;    /* struct node_range: "4" or "2-4" */
extern const struct option_type option_switch_limit;  /* struct switch_limit: "1" or "1@10:00" */
extern const struct option_type option_socket_layout; /* struct socket_layout: "2:8:1" */
extern const struct option_type option_memory;        /* int64_t, in MiB */
extern const struct option_type option_time_limit;    /* int64_t, in seconds; a year for none */
extern const struct option_type option_exclusive;     /* int64_t, of enum request_option */
extern const struct option_type option_gres_flags;    /* likewise */
extern const struct option_type option_array;         /* struct array_tasks: "1-9:2%4" */
extern const struct option_type option_nice;          /* int64_t */
extern const struct option_type option_hint;          /* const char * */
extern const struct option_type option_constraint;    /* const char * */

/* Seconds, for "30", "30:00", "1:30:00", "2-12" and so on, and a year for "unlimited"; NONE for
 * anything else. */
int64_t time_limit_parse(const char *text);

/* The timestamp that --begin names, as "now+2hours", "16:00" or "2026-03-10T16:00"; NONE for the
 * rarer forms. */
int64_t begin_time_parse(const char *text, int64_t now);

/* Add "gpu:a100:2,nic" to *list; or with only_gpus, "a100:2". text may be NULL. Returns -1 and
 * fills err if text is malformed. */
int gres_option_parse(struct pool *pool, const struct resources **list, const char *text,
                      bool only_gpus, struct error *err);

#endif
