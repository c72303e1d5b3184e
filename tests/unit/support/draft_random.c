/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

static void extend(struct draft *draft, const char **list, const char *name)
{
    *list = draft_text(draft, "%s%s%s", name, *list ? "," : "", text_or(*list, ""));
}

static struct netswitch *switch_at(const struct draft *draft, int index)
{
    return &draft->records.v[index].as.netswitch;
}

void draft_add_random_switches(struct draft *draft)
{
    int first = draft->records.n, leaves = rng_between(1, 6), count = leaves + rng_below(7);

    for (int i = 0; i < count; i++) {
        struct netswitch *sw =
            &draft_add(draft, "switch %s%d", RNG_PICK("s", "ib", "Z"), i)->netswitch;

        for (int left = i < leaves ? 0 : rng_between(1, 3); left > 0; left--)
            extend(draft, &sw->switchlist, switch_at(draft, first + rng_below(i))->name);
    }
    for (int i = 0; i < first; i++) {
        int adapters = rng_chance(8) ? 0 : 1 + rng_chance(15);

        for (; draft->records.v[i].kind == KIND_NODE && adapters > 0; adapters--)
            extend(draft,
                   &switch_at(draft, first + rng_below(rng_chance(8) ? count : leaves))->nodelist,
                   draft->records.v[i].as.node.name);
    }
}

static const char *odd_text(struct draft *draft)
{
    struct strbuf text = { 0 };
    const char *kept;

    rng_odd_bytes(&text);
    kept = draft_text(draft, "%s", text.data);
    strbuf_release(&text);
    return kept;
}

static int64_t maybe(int percent, int most)
{
    return rng_chance(percent) ? rng_below(most + 1) : NONE;
}

static struct moment maybe_moment(int percent)
{
    int64_t local = maybe(percent, 1800000000);

    return (struct moment){ local, local > 7200 && rng_chance(50) ? local - 3600 : NONE };
}

/* Of no type, of one, or of two; sometimes with shards. */
static void add_gpus(struct draft *draft, const struct resources **list, int percent)
{
    if (!rng_chance(percent))
        return;
    for (int left = rng_between(1, 2); left > 0; left--)
        resources_put(&draft->pool, list,
                      (struct resource){ RESOURCE_GPU,
                                         .type = RNG_PICK(NULL, "a100", "a100", "1g.10gb"),
                                         .count = rng_below(5) });
    if (rng_chance(20))
        resources_put(&draft->pool, list,
                      (struct resource){ RESOURCE_GRES, .name = "shard", .count = rng_below(9) });
}

static void add_node(struct draft *draft, int number)
{
    const char *stem = RNG_PICK("n", "n", "n", "N", "n0", "gpu-a100-", "r2n", "a&b<", "\xc3\xa9.");
    struct node *node = &draft_add(draft, "node %s%d partitions=low", stem, number)->node;
    int cpus;

    node->state.text = RNG_PICK("IDLE", "MIXED", "ALLOCATED", "DOWN", "IDLE+DRAIN", "MIXED+DRAIN",
                                "IDLE+RESERVED", "IDLE+POWERED_DOWN", "MIXED+COMPLETING", NULL);
    node->reason = rng_chance(30) ? odd_text(draft) : NULL;
    node->reason_time = maybe_moment(50);
    node->cores = rng_between(1, 8);
    node->threads = rng_between(1, 2);
    cpus = (int)(node->cores * (rng_chance(70) ? node->threads : 1));
    resources_put_count(&draft->pool, &node->configured, RESOURCE_CPU, cpus);
    resources_put_count(&draft->pool, &node->configured, RESOURCE_MEMORY, maybe(80, 4000));
    add_gpus(draft, &node->configured, 40);
    resources_put_count(&draft->pool, &node->system, RESOURCE_CPU, maybe(10, 2));
    resources_put_count(&draft->pool, &node->system, RESOURCE_MEMORY, maybe(10, 1000));
    resources_put_count(&draft->pool, &node->in_use, RESOURCE_CPU, maybe(60, cpus));
    resources_put_count(&draft->pool, &node->in_use, RESOURCE_MEMORY, maybe(60, 4000));
    add_gpus(draft, &node->in_use, 40);
    node->load_percent = maybe(60, 2000);
}

static const char *random_hold(struct draft *draft)
{
    int first = rng_below(6), last = first + rng_below(4);

    if (rng_chance(35))
        return RNG_PICK("", "", "x1", "x3");
    return draft_text(draft, "%s%d-%d", RNG_PICK("", "", "7,"), first, last);
}

/* Its nodes are among the draft's first node_count records. */
static void add_job(struct draft *draft, int id, int node_count)
{
    struct job *job = &draft_add(draft, "job %d queue=low owner=u%d", id, id % 3)->job;
    const char **alloc = draft->records.v[draft->records.n - 1].alloc;
    bool detailed = rng_chance(65);

    job->state.text = RNG_PICK("RUNNING", "RUNNING", "RUNNING", "RUNNING", "PENDING", "SUSPENDED",
                               "COMPLETING", "COMPLETED", NULL);
    job->name = odd_text(draft);
    job->start_time = maybe_moment(90);
    job->end_time = maybe_moment(50);
    job->node_count = maybe(30, 5);
    resources_put_count(&draft->pool, &job->total, RESOURCE_CPU, maybe(90, 20));
    resources_put_count(&draft->pool, &job->total, RESOURCE_MEMORY, maybe(70, 3000));
    add_gpus(draft, &job->total, 25);
    add_gpus(draft, &job->request.per_node, 25);
    job->request.options = rng_below(64);
    if (detailed && rng_chance(70))
        alloc[RESOURCE_MEMORY] = draft_text(draft, "%d", rng_below(2000));
    job->array_id = rng_chance(20) ? "5" : NULL;
    job->array_tasks = job->array_id ? draft_text(draft, "%d", id) : NULL;
    for (int left = rng_below(5); left > 0; left--) {
        const char *host =
            rng_chance(4) ? "gone1" : draft->records.v[rng_below(node_count)].as.node.name;
        const char *cpus = random_hold(draft), *gpus = rng_chance(25) ? random_hold(draft) : "";

        extend(draft, &job->nodelist, host);
        if (detailed)
            alloc[RESOURCE_CPU] = draft_text(draft, "%s %s/%s/%s", text_or(alloc[RESOURCE_CPU], ""),
                                             host, cpus, gpus);
        if (detailed && rng_chance(15))
            alloc[RESOURCE_GRES] =
                draft_text(draft, "%s %s=%s", text_or(alloc[RESOURCE_GRES], ""), host,
                           RNG_PICK("gpu:a100:2(IDX:0-1)", "gpu:1g.10gb:1,gpu:a100:1",
                                    "shard:3(IDX:1)", "shard:2"));
    }
}

void draft_add_random_cluster(struct draft *draft)
{
    int node_count = rng_between(1, 24);

    for (int i = 0; i < node_count; i++)
        add_node(draft, i);
    for (int id = rng_below(16); id > 0; id--)
        add_job(draft, id, node_count);
    if (rng_chance(85))
        draft_add_random_switches(draft);
    draft_add(draft, "partition low tier=1 preempt_mode=CANCEL; partition all nodelist=ALL;"
                     "qos fast preempts=slow; qos slow grace=60;"
                     "reservation r state=ACTIVE nodelist=n1 users=u1,-u2; license l total=4;"
                     "cluster c time=2024-02-29T12:00:00 tree_width=16 default_mem_per_cpu=500");
}
