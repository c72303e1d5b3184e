/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Small random clusters and requests, and a judge of placements that tries every set of nodes. It
 * shares no code with the placement engine. */
#ifndef LML_ANALYSE_PLACEMENT_SCENARIO_H
#define LML_ANALYSE_PLACEMENT_SCENARIO_H

#include "analyse/placement/placer.h"
#include "support/draft.h"

enum {
    SCENARIO_NODES = 8,
    SCENARIO_JOBS = 8,
    SCENARIO_NOW = 1000
};

/* Sets of nodes and of jobs are bits; n0 and job 0 are bit 0. */
#define BIT(index) (1U << (index))
#define ALL_NODES (BIT(SCENARIO_NODES) - 1)
#define ALL_JOBS (BIT(SCENARIO_JOBS) - 1)

struct holding {
    int cpus, mib, gpus;
};

/* 0 for what is not asked for. */
struct wish {
    int min_nodes, max_nodes, tasks, cpus_per_task;
    int mib_per_node, mib_per_cpu, gpus_per_node, gpus;
    int switches;
    bool is_exclusive;
    unsigned required;
};

struct scenario {
    struct snapshot *snap;
    struct job_request request;
    struct wish wish;
    struct holding size[SCENARIO_NODES];
    struct holding held[SCENARIO_JOBS][SCENARIO_NODES];
    unsigned nodes_in_service;
    unsigned protected_jobs, suspendable_jobs;
    int lost_cpu_s[SCENARIO_JOBS];
    int end_s[SCENARIO_JOBS]; /* from now */
    struct draft draft;       /* holds the request's texts */
};

struct scenario scenario_random(void);
void scenario_release(struct scenario *scenario);

unsigned scenario_set_of(const struct ints *indices);

/* Whether the job can run on exactly these nodes, with some jobs gone and some suspended. */
bool scenario_accepts(const struct scenario *scenario, unsigned nodes, unsigned gone,
                      unsigned suspended);

/* The same for any set of nodes in a scope. */
bool scenario_fits(const struct scenario *scenario, const struct scope *scope, unsigned gone,
                   unsigned suspended);

/* The same in any scope, with no job suspended. */
bool scenario_fits_anywhere(const struct scenario *scenario, const struct scopes *scopes,
                            unsigned gone);

/* The jobs that reach their limits within so many seconds. */
unsigned scenario_ended_by(const struct scenario *scenario, int delay_s);

#endif
