/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/route.h"
#include "cli/command.h"

int cmd_route(struct run *run, struct error *err)
{
    const struct args *args = &run->args;
    struct route route = { 0 };
    FILE *stream = NULL;

    if (run_exclude(args->inner, args->parents, "--inner and --parents", err) < 0 ||
        run_load(run, err) < 0 || run_select(run, true, err) < 0 ||
        route_plan(&route, run->snap, &run->selection.nodes, &args->route, err) < 0)
        return -1;
    if (!args->json && !args->inner && !args->parents && route.depth > ROUTE_MAX_DRAWN_DEPTH)
        error_format(err, "a tree of %d levels is too deep to draw; use --parents", route.depth);
    else
        stream = run_output(run, err);
    if (stream)
        (args->json      ? route_write_json
         : args->inner   ? route_write_inner
         : args->parents ? route_write_parents
                         : route_write_tree)(stream, run->snap, &route);
    route_release(&route);
    return stream ? EXIT_DONE : -1;
}
