/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/placement/preempt.h"

enum {
    NODES = 16,
    JOBS = 10
};

/* A random cluster, and what the test knows of it. Sets are bits; n0 and job 0 are bit 0. */
struct puzzle {
    struct snapshot *snap;
    unsigned usable, untouchable, jobs_on[NODES];
    int loss[JOBS], need;
};

struct price {
    int victims, loss;
};

/* Every fourth job has a second component, with an id past the others. */
static void add_job(struct puzzle *puzzle, struct draft *draft, int id, int component)
{
    int cpus = rng_between(1, 4), run_s = rng_below(4);
    bool untouchable = rng_chance(7);
    struct job *job = &draft_add(draft, "job %d state=RUNNING queue=%s totalcores=%d",
                                 id + component * JOBS, untouchable ? "high" : "low", cpus)
                           ->job;

    job->start_time = 1000 - run_s;
    job->het_id = id % 4 == 3 ? draft_text(draft, "%d", id) : NULL;
    for (int left = rng_between(1, 4); left > 0; left--) {
        int node = rng_below(NODES);

        job->nodelist = draft_text(draft, "%s,n%d", text_or(job->nodelist, ""), node);
        puzzle->jobs_on[node] |= 1U << id;
    }
    puzzle->untouchable |= (unsigned)untouchable << id;
    puzzle->loss[id] += cpus * run_s;
}

static struct puzzle make_puzzle(void)
{
    struct puzzle puzzle = { .need = rng_between(1, 11) };
    struct draft draft = { 0 };

    for (int i = 0; i < NODES; i++) {
        bool usable = rng_chance(88);

        draft_add(&draft, "node n%d partitions=high cpus=8 %s", i,
                  usable ? RNG_PICK("state=IDLE", "state=MIXED", "state=IDLE+POWERED_DOWN")
                         : RNG_PICK("state=DOWN", "state=MIXED+DRAIN", "state=IDLE+RESERVED",
                                    "partitions=low", "hidden_cpus=1"));
        puzzle.usable |= (unsigned)usable << i;
    }
    draft_add_random_switches(&draft);
    for (int id = 0; id < JOBS; id++) {
        for (int component = 0; component <= (id % 4 == 3); component++)
            add_job(&puzzle, &draft, id, component);
    }
    draft_add(&draft, "partition low tier=1 preempt_mode=CANCEL; partition high tier=2; cluster c")
        ->cluster.time = 1000;
    puzzle.snap = draft_build(&draft, NULL);
    draft_release(&draft);
    return puzzle;
}

static unsigned bits_of(const struct ints *ints)
{
    unsigned bits = 0;

    for (int i = 0; i < ints->n; i++)
        bits |= 1U << ints->v[i];
    return bits;
}

/* For -1, the nodes on no switch. Nothing joins those, so they count only one at a time. */
static unsigned nodes_under(const struct puzzle *puzzle, int sw)
{
    const struct network *all = &puzzle->snap->network;
    unsigned nodes = sw < 0 ? 0 : bits_of(&all->switches.v[sw].hosts);

    for (int i = 0; i < (sw < 0 ? all->switches.n : all->switches.v[sw].children.n); i++)
        nodes |= nodes_under(puzzle, sw < 0 ? i : all->switches.v[sw].children.v[i]);
    return sw >= 0 ? nodes : puzzle->need == 1 ? ~nodes : 0;
}

static unsigned freed_by(const struct puzzle *puzzle, unsigned victims)
{
    unsigned nodes = 0;

    for (int i = 0; i < NODES; i++)
        nodes |= (unsigned)!(puzzle->jobs_on[i] & (~victims | puzzle->untouchable)) << i;
    return nodes & puzzle->usable;
}

static struct price price_of(const struct puzzle *puzzle, unsigned victims)
{
    struct price price = { __builtin_popcount(victims), 0 };

    for (int i = 0; i < JOBS; i++)
        price.loss += victims >> i & 1 ? puzzle->loss[i] : 0;
    return price;
}

/* More than JOBS victims if nothing fits. */
static struct price try_all_subsets(const struct puzzle *puzzle, unsigned nodes)
{
    struct price best = { JOBS + 1, 0 };

    for (unsigned victims = 0; victims < 1U << JOBS; victims++) {
        struct price price;

        if (__builtin_popcount(freed_by(puzzle, victims) & nodes) < puzzle->need)
            continue;
        price = price_of(puzzle, victims);
        if (price.victims != best.victims ? price.victims < best.victims : price.loss < best.loss)
            best = price;
    }
    return best;
}

static void check_option(const struct puzzle *puzzle, const struct preempt_option *option)
{
    unsigned under = nodes_under(puzzle, option->sw), nodes = bits_of(&option->nodes);
    unsigned victims = bits_of(&option->victims), in_the_way = 0;
    struct price price = price_of(puzzle, victims), best = try_all_subsets(puzzle, under);

    for (int i = 0; i < option->nodes.n; i++)
        in_the_way |= puzzle->jobs_on[option->nodes.v[i]];
    EXPECT(option->nodes.n == puzzle->need && __builtin_popcount(nodes) == puzzle->need);
    EXPECT((nodes & under & freed_by(puzzle, victims)) == nodes);
    EXPECT(victims == in_the_way && option->victims.n == price.victims);
    EXPECT((int)option->lost_cpu_s == price.loss);
    EXPECT(!option->proven || (price.victims == best.victims && price.loss == best.loss));
}

/* Returns how many options are unproven. */
static int check_proposal(int64_t budget)
{
    struct puzzle puzzle = make_puzzle();
    struct proposal proposal = { 0 };
    int unproven = 0, fitting = 0;

    preempt_propose(&proposal, puzzle.snap,
                    &(struct job_request){ puzzle.need, "high", .priority = NONE }, budget);
    for (int sw = -1; sw < puzzle.snap->network.switches.n; sw++)
        fitting +=
            __builtin_popcount(freed_by(&puzzle, ~0U) & nodes_under(&puzzle, sw)) >= puzzle.need;
    EXPECT(proposal.options.n == fitting);
    for (int i = 0; i < proposal.options.n; i++) {
        const struct preempt_option *option = &proposal.options.v[i];

        check_option(&puzzle, option);
        EXPECT(i == 0 || option[-1].victims.n < option->victims.n ||
               (option[-1].victims.n == option->victims.n && option[-1].level <= option->level));
        unproven += !option->proven;
    }
    proposal_release(&proposal);
    snapshot_destroy(puzzle.snap);
    return unproven;
}

START_TEST(the_victims_are_the_best_of_all_subsets)
{
    while (rng_next_seed(2000)) {
        EXPECT(check_proposal(PREEMPT_DEFAULT_BUDGET) == 0);
    }
}
END_TEST

START_TEST(past_its_budget_an_answer_still_works_but_is_unproven)
{
    int unproven = 0;

    while (rng_next_seed(2000)) {
        unproven += check_proposal(1 << rng_below(13));
    }
    ck_assert_int_gt(unproven, 500);
}
END_TEST

SUITE("preempt", the_victims_are_the_best_of_all_subsets,
      past_its_budget_an_answer_still_works_but_is_unproven)
