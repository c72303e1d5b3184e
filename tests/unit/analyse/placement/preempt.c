/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Proposals for small random clusters, against a trial of every set of victims. */
#include "support/suite.h"

#include "analyse/placement/preempt.h"

enum {
    NODES = 16,
    JOBS = 10,
    NOW = 1000
};

/* Sets of nodes and of jobs are bits; n0 and job 0 are bit 0. */
#define BIT(index) (1U << (index))
#define ALL_NODES (BIT(NODES) - 1)
#define ALL_JOBS (BIT(JOBS) - 1)

/* A random cluster, and what the test knows of it. */
struct scenario {
    struct snapshot *snap;
    int nodes_needed;
    unsigned usable_nodes;
    unsigned protected_jobs; /* those that may not be preempted */
    unsigned jobs_on[NODES];
    int lost_cpu_s[JOBS];
};

struct price {
    int victims, lost_cpu_s;
};

static int size_of(unsigned set)
{
    return __builtin_popcount(set);
}

static unsigned set_of(const struct ints *indices)
{
    unsigned set = 0;

    for (int i = 0; i < indices->n; i++)
        set |= BIT(indices->v[i]);
    return set;
}

static void add_node(struct scenario *scenario, struct draft *draft, int node)
{
    const char *setting;

    if (rng_chance(88)) {
        setting = RNG_PICK("state=IDLE", "state=MIXED", "state=IDLE+POWERED_DOWN");
        scenario->usable_nodes |= BIT(node);
    } else {
        setting = RNG_PICK("state=DOWN", "state=MIXED+DRAIN", "state=IDLE+RESERVED",
                           "partitions=low", "hidden_cpus=1");
    }
    draft_add(draft, "node n%d partitions=high cpus=8 %s", node, setting);
}

static bool is_heterogeneous(int id)
{
    return id % 4 == 3;
}

/* Add a record that belongs to job id. */
static void add_component(struct scenario *scenario, struct draft *draft, int id, int record_id)
{
    int cpus = rng_between(1, 4);
    int run_s = rng_below(4);
    bool is_protected = rng_chance(7);
    union record *record = draft_add(draft, "job %d state=RUNNING queue=%s totalcores=%d",
                                     record_id, is_protected ? "high" : "low", cpus);
    struct job *job = &record->job;

    job->start_time.local = NOW - run_s;
    if (is_heterogeneous(id))
        job->het_id = draft_text(draft, "%d", id);
    for (int left = rng_between(1, 4); left > 0; left--) {
        int node = rng_below(NODES);

        job->nodelist = draft_text(draft, "%s,n%d", text_or(job->nodelist, ""), node);
        scenario->jobs_on[node] |= BIT(id);
    }
    if (is_protected)
        scenario->protected_jobs |= BIT(id);
    scenario->lost_cpu_s[id] += cpus * run_s;
}

static struct scenario random_scenario(void)
{
    struct scenario scenario = { .nodes_needed = rng_between(1, 11) };
    struct draft draft = { 0 };

    for (int node = 0; node < NODES; node++)
        add_node(&scenario, &draft, node);
    draft_add_random_switches(&draft);
    for (int id = 0; id < JOBS; id++) {
        add_component(&scenario, &draft, id, id);
        if (is_heterogeneous(id))
            add_component(&scenario, &draft, id, JOBS + id);
    }
    draft_add(&draft, "partition low tier=1 preempt_mode=CANCEL; partition high tier=2");
    draft_add(&draft, "cluster c")->cluster.time.local = NOW;
    scenario.snap = draft_build(&draft, NULL);
    draft_release(&draft);
    return scenario;
}

static unsigned nodes_under(const struct network *network, int top)
{
    const struct netswitch *sw = &network->switches.v[top];
    unsigned nodes = set_of(&sw->hosts);

    for (int i = 0; i < sw->children.n; i++)
        nodes |= nodes_under(network, sw->children.v[i]);
    return nodes;
}

/* The nodes that an option for this switch may use. */
static unsigned nodes_in_reach(const struct scenario *scenario, int sw)
{
    const struct network *network = &scenario->snap->network;
    unsigned on_no_switch = ALL_NODES;

    if (sw != PREEMPT_NO_SWITCH)
        return nodes_under(network, sw);
    if (scenario->nodes_needed > 1)
        return 0; /* nothing connects nodes that are on no switch */
    for (int i = 0; i < network->switches.n; i++)
        on_no_switch &= ~set_of(&network->switches.v[i].hosts);
    return on_no_switch;
}

static unsigned freed_by(const struct scenario *scenario, unsigned victims)
{
    unsigned staying = ~victims | scenario->protected_jobs;
    unsigned nodes = 0;

    for (int node = 0; node < NODES; node++) {
        if ((scenario->jobs_on[node] & staying) == 0)
            nodes |= BIT(node);
    }
    return nodes & scenario->usable_nodes;
}

static bool frees_enough(const struct scenario *scenario, unsigned victims, unsigned nodes)
{
    return size_of(freed_by(scenario, victims) & nodes) >= scenario->nodes_needed;
}

static struct price price_of(const struct scenario *scenario, unsigned victims)
{
    struct price price = { .victims = size_of(victims) };

    for (int id = 0; id < JOBS; id++) {
        if (victims & BIT(id))
            price.lost_cpu_s += scenario->lost_cpu_s[id];
    }
    return price;
}

static bool is_lower(struct price a, struct price b)
{
    if (a.victims != b.victims)
        return a.victims < b.victims;
    return a.lost_cpu_s < b.lost_cpu_s;
}

/* More than JOBS victims if nothing fits. */
static struct price lowest_price(const struct scenario *scenario, unsigned nodes)
{
    struct price best = { .victims = JOBS + 1 };

    for (unsigned victims = 0; victims <= ALL_JOBS; victims++) {
        if (frees_enough(scenario, victims, nodes) && is_lower(price_of(scenario, victims), best))
            best = price_of(scenario, victims);
    }
    return best;
}

static void check_option(const struct scenario *scenario, const struct preempt_option *option)
{
    const struct node_choice *choice = &option->choice;
    unsigned in_reach = nodes_in_reach(scenario, option->sw);
    unsigned nodes = set_of(&choice->nodes);
    unsigned victims = set_of(&choice->victims);
    unsigned in_the_way = 0;
    struct price price = price_of(scenario, victims);

    for (int i = 0; i < choice->nodes.n; i++)
        in_the_way |= scenario->jobs_on[choice->nodes.v[i]];
    EXPECT(choice->nodes.n == scenario->nodes_needed);
    EXPECT(size_of(nodes) == scenario->nodes_needed);
    EXPECT((nodes & in_reach) == nodes);
    EXPECT((nodes & freed_by(scenario, victims)) == nodes);
    EXPECT(victims == in_the_way);
    EXPECT(choice->victims.n == price.victims);
    EXPECT((int)choice->lost_cpu_s == price.lost_cpu_s);
    if (choice->proven) {
        struct price best = lowest_price(scenario, in_reach);

        EXPECT(price.victims == best.victims);
        EXPECT(price.lost_cpu_s == best.lost_cpu_s);
    }
}

static void check_order(const struct preempt_option *first, const struct preempt_option *second)
{
    EXPECT(first->choice.victims.n <= second->choice.victims.n);
    if (first->choice.victims.n == second->choice.victims.n)
        EXPECT(first->level <= second->level);
}

static bool has_room(const struct scenario *scenario, int sw)
{
    return frees_enough(scenario, ALL_JOBS, nodes_in_reach(scenario, sw));
}

static int count_expected_options(const struct scenario *scenario)
{
    int count = has_room(scenario, PREEMPT_NO_SWITCH) ? 1 : 0;

    for (int sw = 0; sw < scenario->snap->network.switches.n; sw++) {
        if (has_room(scenario, sw))
            count++;
    }
    return count;
}

/* Returns how many options are unproven. */
static int check_random_proposal(int64_t budget)
{
    struct scenario scenario = random_scenario();
    struct job_request request = {
        .node_count = scenario.nodes_needed,
        .partitions = "high",
        .priority = NONE,
    };
    struct proposal proposal = { 0 };
    int unproven = 0;

    preempt_propose(&proposal, scenario.snap, &request, budget);
    EXPECT(proposal.options.n == count_expected_options(&scenario));
    for (int i = 0; i < proposal.options.n; i++) {
        const struct preempt_option *option = &proposal.options.v[i];

        check_option(&scenario, option);
        if (i > 0)
            check_order(&proposal.options.v[i - 1], option);
        if (!option->choice.proven)
            unproven++;
    }
    proposal_release(&proposal);
    snapshot_destroy(scenario.snap);
    return unproven;
}

START_TEST(the_victims_are_the_best_of_all_subsets)
{
    while (rng_next_seed(2000)) {
        EXPECT(check_random_proposal(PREEMPT_DEFAULT_BUDGET) == 0);
    }
}
END_TEST

START_TEST(past_its_budget_an_answer_still_works_but_is_unproven)
{
    int unproven = 0;

    while (rng_next_seed(2000)) {
        unproven += check_random_proposal(1 << rng_below(13));
    }
    ck_assert_int_gt(unproven, 500);
}
END_TEST

SUITE("preempt", the_victims_are_the_best_of_all_subsets,
      past_its_budget_an_answer_still_works_but_is_unproven)
