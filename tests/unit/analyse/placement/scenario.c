/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/scenario.h"

#include "support/suite.h"

unsigned scenario_set_of(const struct ints *indices)
{
    unsigned set = 0;

    for (int i = 0; i < indices->n; i++)
        set |= BIT(indices->v[i]);
    return set;
}

static void add_node(struct scenario *scenario, int node)
{
    struct holding size = { 4 * rng_between(1, 2), 1000 * rng_between(4, 8), 2 * rng_below(3) };
    const char *state = RNG_PICK("DOWN", "IDLE+DRAIN", "IDLE+RESERVED");

    if (rng_chance(90)) {
        state = RNG_PICK("IDLE", "IDLE", "IDLE+POWERED_DOWN");
        scenario->nodes_in_service |= BIT(node);
    }
    scenario->size[node] = size;
    draft_add(&scenario->draft, "node n%d partitions=high state=%s cpus=%d memory=%d gpus=%d", node,
              state, size.cpus, size.mib, size.gpus);
}

static struct holding left_on(const struct scenario *scenario, int node, unsigned gone,
                              unsigned suspended)
{
    struct holding left = scenario->size[node];

    for (int job = 0; job < SCENARIO_JOBS; job++) {
        if (gone & BIT(job))
            continue;
        left.cpus -= suspended & BIT(job) ? 0 : scenario->held[job][node].cpus;
        left.mib -= scenario->held[job][node].mib;
        left.gpus -= scenario->held[job][node].gpus;
    }
    return left;
}

/* Give the job's last record a part of the node, if there is room. Returns its CPUs. */
static int add_holding(struct scenario *scenario, int id, int node)
{
    struct draft *draft = &scenario->draft;
    struct draft_record *record = &draft->records.v[draft->records.n - 1];
    struct holding left = left_on(scenario, node, 0, 0);
    struct holding *held = &scenario->held[id][node];

    if (left.cpus == 0 || left.mib == 0 || held->cpus > 0)
        return 0;
    held->cpus = rng_chance(25) ? left.cpus : rng_between(1, MIN(left.cpus, 3));
    held->mib = 500 * rng_between(1, MIN(left.mib / 500, 4));
    held->gpus = rng_below(left.gpus + 1);
    record->as.job.nodelist =
        draft_text(draft, "%s,n%d", text_or(record->as.job.nodelist, ""), node);
    record->alloc[RESOURCE_CPU] =
        draft_text(draft, "%s n%d/x%d/x%d", text_or(record->alloc[RESOURCE_CPU], ""), node,
                   held->cpus, held->gpus);
    record->alloc[RESOURCE_MEMORY] = draft_text(
        draft, "%s n%d=%d", text_or(record->alloc[RESOURCE_MEMORY], ""), node, held->mib);
    return held->cpus;
}

/* Add a record that belongs to job id. */
static void add_component(struct scenario *scenario, int id, int record_id, const char *partition,
                          bool is_heterogeneous)
{
    struct draft *draft = &scenario->draft;
    struct job *job = &draft_add(draft, "job %d state=RUNNING queue=%s", record_id, partition)->job;
    int run_s = rng_below(4), cpus = 0;

    job->start_time.local = SCENARIO_NOW - run_s;
    job->limit_s = run_s + scenario->end_s[id];
    if (is_heterogeneous)
        job->het_id = draft_text(draft, "%d", id);
    for (int left = rng_chance(50) ? 1 : rng_between(2, 4); left > 0; left--)
        cpus += add_holding(scenario, id, rng_chance(30) ? 0 : rng_below(SCENARIO_NODES));
    resources_put_count(&draft->pool, &job->total, RESOURCE_CPU, cpus);
    scenario->lost_cpu_s[id] += cpus * run_s;
}

static void add_job(struct scenario *scenario, int id)
{
    const char *partition = "low";
    bool is_heterogeneous = id == 1;

    if (rng_chance(10)) {
        partition = "high";
        scenario->protected_jobs |= BIT(id);
    } else if (rng_chance(12)) {
        partition = "pause";
        scenario->suspendable_jobs |= BIT(id);
    }
    scenario->end_s[id] = rng_between(1, 20);
    add_component(scenario, id, id, partition, is_heterogeneous);
    if (is_heterogeneous)
        add_component(scenario, id, SCENARIO_JOBS + id, partition, true);
}

static struct wish random_wish(void)
{
    struct wish wish = { .cpus_per_task = rng_chance(60) ? 1 : rng_between(2, 4) };

    if (rng_chance(70)) {
        wish.min_nodes = rng_between(1, 4);
        wish.max_nodes = wish.min_nodes + (rng_chance(25) ? rng_between(1, 2) : 0);
    }
    if (rng_chance(55))
        wish.tasks = MAX(wish.min_nodes, 1) + rng_below(14 / wish.cpus_per_task);
    if (rng_chance(50))
        wish.mib_per_node = 500 * rng_between(1, 9);
    else
        wish.mib_per_cpu = 250 * rng_between(1, 4);
    if (rng_chance(20))
        wish.gpus_per_node = rng_between(1, 3);
    else if (rng_chance(30))
        wish.gpus = MAX(wish.min_nodes, 1) + rng_below(5);
    wish.switches = rng_chance(20) ? rng_between(1, 2) : 0;
    wish.is_exclusive = rng_chance(25);
    wish.required = rng_chance(12) ? BIT(rng_below(SCENARIO_NODES)) : 0;
    return wish;
}

static int64_t or_none(int count)
{
    return count > 0 ? count : NONE;
}

static void make_request(struct scenario *scenario)
{
    const struct wish *wish = &scenario->wish;
    struct job job;
    struct request *request = &job.request;

    record_init(KIND_JOB, &job);
    job.partition = "high";
    request->min_nodes = or_none(wish->min_nodes);
    request->max_nodes = or_none(wish->max_nodes);
    request->tasks = or_none(wish->tasks);
    request->cpus_per_task = wish->cpus_per_task;
    request->mib_per_node = or_none(wish->mib_per_node);
    request->mib_per_cpu = or_none(wish->mib_per_cpu);
    request->switches = or_none(wish->switches);
    request->options = wish->is_exclusive ? REQUEST_EXCLUSIVE : 0;
    if (wish->required)
        request->required = draft_text(&scenario->draft, "n%d", __builtin_ctz(wish->required));
    resources_put_count(&scenario->draft.pool, &request->per_node, RESOURCE_GPU,
                        or_none(wish->gpus_per_node));
    resources_put_count(&scenario->draft.pool, &request->per_job, RESOURCE_GPU,
                        or_none(wish->gpus));
    vec_push(&scenario->request.components, job);
}

/* Leaves of random sizes under a root, or under two that are not connected. */
static void add_tree(struct draft *draft)
{
    int leaf_of[SCENARIO_NODES];

    for (int node = 0; node < SCENARIO_NODES; node++)
        leaf_of[node] = node < 4 ? node : rng_below(4);
    for (int leaf = 0; leaf < 4; leaf++) {
        const char *hosts = "";

        for (int node = 0; node < SCENARIO_NODES; node++)
            hosts = leaf_of[node] == leaf ? draft_text(draft, "%s,n%d", hosts, node) : hosts;
        draft_add(draft, "switch leaf%d nodelist=%s", leaf, hosts + 1);
    }
    draft_add(draft, "switch top switches=leaf[0-%d]", rng_chance(80) ? 3 : 2);
}

struct scenario scenario_random(void)
{
    struct scenario scenario = { .wish = random_wish() };
    struct draft *draft = &scenario.draft;

    for (int node = 0; node < SCENARIO_NODES; node++)
        add_node(&scenario, node);
    if (rng_chance(50))
        add_tree(draft);
    else
        draft_add_random_switches(draft);
    for (int id = 0; id < SCENARIO_JOBS; id++)
        add_job(&scenario, id);
    draft_add(draft, "partition low tier=1 preempt_mode=CANCEL; partition high tier=2;"
                     "partition pause tier=1 preempt_mode=SUSPEND");
    draft_add(draft, "cluster c select_parameters=core,memory")->cluster.time.local = SCENARIO_NOW;
    scenario.snap = draft_build(draft, NULL);
    make_request(&scenario);
    return scenario;
}

void scenario_release(struct scenario *scenario)
{
    snapshot_destroy(scenario->snap);
    job_request_release(&scenario->request);
    draft_release(&scenario->draft);
}

/* How many tasks it can take. */
static int room_on(const struct scenario *scenario, int node, struct holding left)
{
    const struct wish *wish = &scenario->wish;
    const struct holding *size = &scenario->size[node];
    int cpus = wish->mib_per_cpu > 0 ? MIN(left.cpus, left.mib / wish->mib_per_cpu) : left.cpus;

    if (wish->is_exclusive && (cpus < size->cpus || left.gpus < size->gpus))
        return 0;
    if (left.mib < wish->mib_per_node || left.gpus < MAX(wish->gpus_per_node, wish->gpus > 0))
        return 0;
    return cpus / wish->cpus_per_task;
}

static int count_leaves(const struct network *network, unsigned nodes)
{
    int count = 0;

    for (int sw = 0; sw < network->switches.n; sw++)
        count += (scenario_set_of(&network->switches.v[sw].hosts) & nodes) != 0;
    return count;
}

static bool allows_nodes(const struct scenario *scenario, unsigned nodes)
{
    const struct wish *wish = &scenario->wish;
    int count = __builtin_popcount(nodes);

    if (count < MAX(wish->min_nodes, 1) || (wish->max_nodes > 0 && count > wish->max_nodes))
        return false;
    if ((wish->tasks > 0 && count > wish->tasks) || (wish->gpus > 0 && count > wish->gpus))
        return false;
    if (wish->switches > 0 && count_leaves(&scenario->snap->network, nodes) > wish->switches)
        return false;
    return (nodes & wish->required) == wish->required && (nodes & ~scenario->nodes_in_service) == 0;
}

/* What each node could give. */
struct avails {
    int tasks[SCENARIO_NODES], gpus[SCENARIO_NODES];
    unsigned usable;
};

static struct avails find_avails(const struct scenario *scenario, unsigned gone, unsigned suspended)
{
    struct avails avails = { 0 };

    for (int node = 0; node < SCENARIO_NODES; node++) {
        struct holding left = left_on(scenario, node, gone, suspended);

        avails.tasks[node] = room_on(scenario, node, left);
        avails.gpus[node] = left.gpus;
        avails.usable |= avails.tasks[node] > 0 ? BIT(node) : 0;
    }
    return avails;
}

static bool accepts(const struct scenario *scenario, const struct avails *avails, unsigned nodes)
{
    int tasks = 0, gpus = 0;

    for (int node = 0; node < SCENARIO_NODES; node++) {
        tasks += nodes & BIT(node) ? avails->tasks[node] : 0;
        gpus += nodes & BIT(node) ? avails->gpus[node] : 0;
    }
    return (nodes & ~avails->usable) == 0 && tasks >= scenario->wish.tasks &&
           gpus >= scenario->wish.gpus && allows_nodes(scenario, nodes);
}

bool scenario_accepts(const struct scenario *scenario, unsigned nodes, unsigned gone,
                      unsigned suspended)
{
    struct avails avails = find_avails(scenario, gone, suspended);

    return accepts(scenario, &avails, nodes);
}

static unsigned nodes_under(const struct network *network, int top)
{
    const struct netswitch *sw = &network->switches.v[top];
    unsigned nodes = scenario_set_of(&sw->hosts);

    for (int i = 0; i < sw->children.n; i++)
        nodes |= nodes_under(network, sw->children.v[i]);
    return nodes;
}

static unsigned nodes_on_no_switch(const struct network *network)
{
    unsigned nodes = ALL_NODES;

    for (int i = 0; i < network->switches.n; i++)
        nodes &= ~scenario_set_of(&network->switches.v[i].hosts);
    return nodes;
}

bool scenario_fits(const struct scenario *scenario, const struct scope *scope, unsigned gone,
                   unsigned suspended)
{
    const struct network *network = &scenario->snap->network;
    struct avails avails = find_avails(scenario, gone, suspended);
    unsigned in_reach =
        scope->name ? nodes_under(network, scope->switches.v[0]) : nodes_on_no_switch(network);

    in_reach &= avails.usable & scenario->nodes_in_service;
    for (unsigned nodes = in_reach; nodes != 0; nodes = (nodes - 1) & in_reach) {
        bool is_connected = scope->name || __builtin_popcount(nodes) == 1;

        if (is_connected && accepts(scenario, &avails, nodes))
            return true;
    }
    return false;
}

bool scenario_fits_anywhere(const struct scenario *scenario, const struct scopes *scopes,
                            unsigned gone)
{
    for (int i = 0; i < scopes->list.n; i++) {
        if (scenario_fits(scenario, &scopes->list.v[i], gone, 0))
            return true;
    }
    return false;
}

unsigned scenario_ended_by(const struct scenario *scenario, int delay_s)
{
    unsigned ended = 0;

    for (int id = 0; id < SCENARIO_JOBS; id++)
        ended |= scenario->end_s[id] <= delay_s ? BIT(id) : 0;
    return ended;
}
