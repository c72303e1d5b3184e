/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/diff.h"
#include "cli/command.h"
#include "util/text.h"
#include "write/lml/value.h"

static struct snapshot *read_side(struct run *run, const char *path, struct error *err)
{
    struct source source = run->args.source;

    source.inputs = (struct names){ &path, 1, 1 };
    return run_read(run, &source, err);
}

int cmd_diff(struct run *run, struct error *err)
{
    const struct args *args = &run->args;
    struct changes changes = { 0 };
    struct snapshot *old = NULL;
    FILE *stream;
    int status = -1;

    if (text_equal(args->operands.v[1], "-") && text_equal(args->operands.v[2], "-"))
        return error_set(err, "only one of OLD and NEW can be standard input");
    if (diff_check_options(&args->diff, err) < 0 ||
        !(old = read_side(run, args->operands.v[1], err)) ||
        !(run->snap = read_side(run, args->operands.v[2], err)) || !(stream = run_output(run, err)))
        goto done;
    diff_snapshots(&changes, old, run->snap, &args->diff, lml_format_value);
    if (!args->quiet)
        (args->json ? changes_write_json : changes_write_text)(stream, &changes);
    status = changes.list.n ? EXIT_DIFFERS : EXIT_DONE;
done:
    changes_release(&changes);
    snapshot_destroy(old);
    return status;
}
