/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The job that "fit" and "preempt" place: -j, or the options of sbatch. */
#ifndef LML_CLI_REQUEST_OPTIONS_H
#define LML_CLI_REQUEST_OPTIONS_H

#include "analyse/fit/evidence.h"
#include "cli/option.h"
#include "cli/run.h"
#include "model/resource.h"

extern const struct option_group request_group;
extern const struct option_group asker_group; /* -u */

/* For a command's check_option: refuse our -q and -t where they are used as sbatch's. */
int request_check_option(const struct token *token, struct error *err);

/* The request, and the pool that it borrows from. A zeroed struct is empty. */
struct asked_job {
    struct job_request request;
    struct pool pool;
    struct submit_test test;
    bool has_only_nodes; /* no option names tasks, CPUs, memory, GPUs or how to share nodes */
};

/* How much a question needs. Each value includes the one before. */
enum asked_depth {
    ASK_FOR_ROOM,
    ASK_WITH_LIMITS,
    ASK_SBATCH_TOO /* if the caller describes a job of their own, on the live cluster */
};

/* Load the run's snapshot, and fill the zeroed asked; release asked either way. Returns -1 and
 * fills err if the options or the snapshot are bad. */
int asked_job_load(struct asked_job *asked, struct run *run, enum asked_depth depth,
                   struct error *err);
void asked_job_release(struct asked_job *asked);

/* --- request_values.c: the values of sbatch's options, as sbatch spells them */

/* 0 for what is not given. */
struct node_range {
    int64_t min, max;
};

struct switch_limit {
    int64_t count;
    int64_t wait_s; /* NONE if not given, since 0 means not to wait */
};

/* Each comment gives the type of the member. */
extern const struct option_type option_node_range;   /* struct node_range: "4" or "2-4" */
extern const struct option_type option_switch_limit; /* struct switch_limit: "1" or "1@10:00" */
extern const struct option_type option_memory;       /* int64_t, in MiB */
extern const struct option_type option_time_limit;   /* int64_t, in seconds; a year for none */
extern const struct option_type option_exclusive;    /* int64_t, of enum request_option */
extern const struct option_type option_gres_flags;   /* likewise */
extern const struct option_type option_constraint;   /* const char * */
extern const struct option_type option_gres_as_tres; /* const char *: "gres/nic:1,gres/gpu:2" */

/* Seconds, for "30", "30:00", "1:30:00", "2-12" and so on, and a year for "unlimited"; NONE for
 * anything else. */
int64_t time_limit_parse(const char *text);

/* Add "gpu:a100:2,nic" to *list; or with only_gpus, "a100:2". text may be NULL. Returns -1 and
 * fills err if text is malformed. */
int gres_option_parse(struct pool *pool, const struct resources **list, const char *text,
                      bool only_gpus, struct error *err);

#endif
