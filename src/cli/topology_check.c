/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/topology_check.h"

#include "util/hostlist.h"
#include "write/text/cabling.h"

/* Apply -w to both the file and the run's snapshot. */
static int select_hosts(struct run *run, const struct snapshot *file, struct selection *in_file,
                        struct error *err)
{
    struct filter filter = { .hosts = run->shared->filter.hosts, .hosts_may_be_absent = true };

    if (hostlist_count(filter.hosts, err) == 0) /* an empty -w leaves nothing out of a check */
        filter.hosts = NULL;
    if (filter_apply(&filter, file, in_file, err) < 0)
        return -1;
    return filter_apply(&filter, run->snap, &run->selection, err);
}

int topology_check_file(struct run *run, const char *path, bool as_json, struct error *err)
{
    struct source source = { .inputs = { .v = &path, .n = 1 }, .aliases = run->source.aliases };
    struct snapshot *file = run_read(run, &source, err);
    struct selection in_file = { 0 };
    struct findings findings = { 0 };
    FILE *stream;
    int status = -1;

    if (!file)
        return -1;
    if (select_hosts(run, file, &in_file, err) < 0)
        goto done;
    stream = run_output(run, err);
    if (!stream)
        goto done;
    cabling_check(&findings, file, &in_file, run->snap, &run->selection);
    if (as_json)
        findings_write_json(stream, &findings);
    else
        findings_write_text(stream, &findings);
    status = findings.list.n > 0 ? EXIT_DIFFERS : EXIT_DONE;
done:
    findings_release(&findings);
    selection_release(&in_file);
    snapshot_destroy(file);
    return status;
}
