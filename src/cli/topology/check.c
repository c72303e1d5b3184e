/* SPDX-License-Identifier: GPL-2.0-or-later */
/* "topology --check": where a file disagrees with the switches of the source. */
#include "cli/topology/topology.h"

#include "write/text/topology/topology.h"

int topology_check_find(struct run *run, const struct snapshot *file,
                        struct conf_findings *findings, struct error *err)
{
    struct selection in_file = { 0 };
    int rc = topology_source_select(run, file, &in_file, err);

    if (rc == 0)
        conf_findings_fill(findings, file, &in_file, run->snap, &run->selection);
    selection_release(&in_file);
    run_warn_of_names(run, &findings->unjoined_roots, "switch",
                      "joined by cables but by no root in the file, so that no job can span them");
    if (run->snap->cluster.fabric_gaps)
        run_note(
            run,
            "warning: as the fabric is incomplete, the levels above the leaves are not compared");
    return rc;
}

int topology_check_file(struct run *run, const struct topology_options *options, bool as_json,
                        struct error *err)
{
    const char *path = options->check;
    struct source source = { .inputs = { .v = &path, .n = 1 }, .aliases = run->source.aliases };
    struct snapshot *file = run_read(run, &source, err);
    struct conf_findings findings = { 0 };
    FILE *stream;
    int status = -1;

    if (!file)
        return -1;
    if (topology_source_load(run, options, file, err) < 0)
        goto done;
    if (topology_source_select(run, run->snap, &run->selection, err) < 0)
        goto done;
    if (topology_check_find(run, file, &findings, err) < 0)
        goto done;
    stream = run_output(run, err);
    if (!stream)
        goto done;
    if (as_json)
        findings_write_json(stream, &findings);
    else
        findings_write_text(stream, &findings);
    status = findings.list.n > 0 ? EXIT_DIFFERS : EXIT_DONE;
done:
    conf_findings_release(&findings);
    snapshot_destroy(file);
    return status;
}
