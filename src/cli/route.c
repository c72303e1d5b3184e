/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/route.h"

#include <stdlib.h>

#include "cli/command.h"
#include "cli/run.h"

struct route_options {
    bool parents, inner;
    struct route_overrides overrides;
};

#define MEMBER(name) offsetof(struct route_options, name)

static const struct option route_table[] = {
    { .name = "parents",
      .type = &option_flag,
      .member = MEMBER(parents),
      .help = "print HOST PARENT lines" },
    { .name = "inner",
      .type = &option_flag,
      .member = MEMBER(inner),
      .help = "print the nodes that forward, as a host list" },
    { .name = "reverse",
      .type = &option_flag,
      .member = MEMBER(overrides.reverse),
      .help = "the tree of step completion instead" },
    { .name = "width",
      .value_name = "N",
      .type = &option_count,
      .member = MEMBER(overrides.width),
      .help = "use this TreeWidth" },
    { .name = "slurm-version",
      .value_name = "V",
      .type = &option_text,
      .member = MEMBER(overrides.version),
      .help = "use the rules of this release" },
    { .name = "by-switch",
      .type = &option_flag,
      .member = MEMBER(overrides.by_switch),
      .help = "route by switch (RouteTree)" },
    { .name = "from-client",
      .type = &option_flag,
      .member = MEMBER(overrides.from_client),
      .help = "the sender is srun, not slurmctld" },
    { 0 },
};

static const struct option_group route_group = {
    .options = route_table,
    .section = SECTION_COMMAND,
    .size = sizeof(struct route_options),
};

/* A long chain looks like a fault of ours, but is what Slurm makes of nodes on several leaves. */
static void warn_of_chains(struct run *run)
{
    const struct ints *nodes = &run->selection.nodes;
    struct names on_several = { 0 };

    for (int i = 0; i < nodes->n; i++) {
        if (run->snap->network.uplinks[nodes->v[i]].n > 1)
            vec_push(&on_several, run->snap->nodes.v[nodes->v[i]].name);
    }
    run_warn_of_names(run, &on_several, "node",
                      "on several leaves, which makes Slurm forward in long chains");
    free(on_several.v);
}

static int write_route(struct run *run, const struct route_options *options,
                       const struct route *route, struct error *err)
{
    bool is_drawn = !run->shared->json && !options->inner && !options->parents;
    FILE *stream;

    if (is_drawn && route->depth > ROUTE_MAX_DRAWN_DEPTH)
        return error_set(err, "a tree of %d levels is too deep to draw; use --parents",
                         route->depth);
    stream = run_output(run, err);
    if (!stream)
        return -1;
    if (run->shared->json)
        route_write_json(stream, run->snap, route);
    else if (options->inner)
        route_write_inner(stream, run->snap, route);
    else if (options->parents)
        route_write_parents(stream, run->snap, route);
    else
        route_write_tree(stream, run->snap, route);
    return EXIT_DONE;
}

/* The tree of step completion has one shape, which no setting of the forwarding tree changes. */
static int check_options(const struct route_options *options, struct error *err)
{
    const struct route_overrides *overrides = &options->overrides;

    if (options->inner && options->parents)
        return run_refuse_both("--inner and --parents", err);
    if (overrides->reverse && overrides->width > 0)
        return run_refuse_both("--reverse and --width", err);
    if (overrides->reverse && overrides->by_switch)
        return run_refuse_both("--reverse and --by-switch", err);
    if (overrides->reverse && overrides->from_client)
        return run_refuse_both("--reverse and --from-client", err);
    return 0;
}

static int run_route(struct run *run, struct error *err)
{
    const struct route_options *options = args_values(run->args, &route_group);
    struct route route = { 0 };
    int status;

    if (check_options(options, err) < 0)
        return -1;
    run_load_own_job(run);
    if (run_load(run, err) < 0)
        return -1;
    if (run_select_or_own_job(run, err) < 0)
        return -1;
    if (route_plan(&route, run->snap, &run->selection.nodes, &options->overrides, err) < 0)
        return -1;
    if (route.rules.by_switch)
        warn_of_chains(run);
    else if (options->overrides.by_switch)
        run_note(run,
                 "warning: --by-switch has no effect, as Slurm routes only by a tree of switches");
    status = write_route(run, options, &route, err);
    route_release(&route);
    return status;
}

const struct command route_command = {
    .name = "route",
    .summary = "Show the tree along which Slurm forwards messages",
    .example = "route -j 4711 --inner",
    .groups = OPTION_GROUPS(&job_group, &nodelist_group, &filter_group, &route_group, &source_group,
                            &output_group, &json_group, &colour_group, &general_group),
    .does_without_jobs = true,
    .never_shows = PRIVATE_ALL,
    .needs_topology = true,
    .run = run_route,
};
