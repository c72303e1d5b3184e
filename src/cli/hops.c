/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/hops.h"
#include "cli/command.h"

int cmd_hops(struct run *run, struct error *err)
{
    struct switch_paths addresses = { 0 };
    struct hops_report report;
    FILE *stream;

    if (run_exclude(run->args.pairs, run->args.matrix, "--pairs and --matrix", err) < 0 ||
        run_load(run, err) < 0 || run_select(run, true, err) < 0 ||
        !(stream = run_output(run, err)))
        return -1;
    if (run->snap->network.switches.n == 0)
        run_note(run, "warning: there are no switches, so no distances; give them with -t FILE");
    switch_paths_fill(&addresses, run->display, &run->selection.nodes);
    report = (struct hops_report){ run->snap, run->display, &addresses, hops_create(run->snap),
                                   run->args.json };
    if (run->args.pairs)
        hops_write_pairs(stream, &report);
    else if (run->args.matrix)
        hops_write_matrix(stream, &report);
    else
        hops_write_addresses(stream, &report);
    hops_destroy(report.hops);
    switch_paths_release(&addresses);
    return EXIT_DONE;
}
