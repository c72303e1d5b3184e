/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/diff.h"

#include "cli/commands.h"
#include "cli/run.h"
#include "util/text.h"
#include "write/lml/value.h"

#define MEMBER(name) offsetof(struct diff_options, name)

static const struct option diff_table[] = {
    { .name = "all",
      .type = &option_flag,
      .member = MEMBER(all),
      .help = "also what changes with the clock alone" },
    { .name = "ignore",
      .value_name = "KEY",
      .type = &option_repeated,
      .member = MEMBER(ignored),
      .help = "drop a key (reason, node.state) or kind (jobs)" },
    { 0 },
};

static const struct option_group diff_group = {
    .options = diff_table,
    .section = SECTION_COMMAND,
    .size = sizeof(struct diff_options),
};

static struct snapshot *read_file(struct run *run, const char *path, struct error *err)
{
    struct source source = run->source;

    source.inputs = (struct names){ .v = &path, .n = 1 };
    source.switch_order = NULL; /* each file's own is compared */
    return run_read(run, &source, err);
}

/* A listing that was not saved is unknown, so what the other file has of it is no change. */
static void note_unlisted(struct run *run, const struct snapshot *snap, const char *path,
                          const struct snapshot *other)
{
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        const struct record_type *type = &record_types[kind];

        if (snapshot_lists(snap, kind) || !snapshot_has_format(snap, type->since))
            continue;
        if (snapshot_count(other, kind) > 0)
            notes_add(&run->notes, "warning: %s are not compared, as %s does not list them",
                      type->plural, path);
    }
}

static int compare(struct run *run, const struct snapshot *old, const struct snapshot *new,
                   const struct diff_options *options, struct error *err)
{
    struct changes changes = { 0 };
    FILE *stream = run_output(run, err);
    int status;

    if (!stream)
        return -1;
    diff_snapshots(&changes, old, new, options, lml_format_value);
    if (!run->quiet) {
        if (run->shared->json)
            changes_write_json(stream, &changes);
        else
            changes_write_text(stream, &changes);
    }
    status = changes.list.n > 0 ? EXIT_DIFFERS : EXIT_DONE;
    changes_release(&changes);
    return status;
}

static int run_diff(struct run *run, struct error *err)
{
    const struct diff_options *options = args_values(run->args, &diff_group);
    const char *old_path = run->args->operands.v[0];
    const char *new_path = run->args->operands.v[1];
    struct snapshot *old, *new;
    int status;

    if (text_equal(old_path, "-") && text_equal(new_path, "-"))
        return error_set(err, "only one of OLD and NEW can be standard input");
    if (diff_check_options(options, err) < 0)
        return -1;
    old = read_file(run, old_path, err);
    if (!old)
        return -1;
    new = read_file(run, new_path, err);
    if (new) {
        note_unlisted(run, old, old_path, new);
        note_unlisted(run, new, new_path, old);
    }
    status = new ? compare(run, old, new, options, err) : -1;
    snapshot_destroy(old);
    snapshot_destroy(new);
    return status;
}

const struct command diff_command = {
    .name = "diff",
    .usage = "OLD NEW",
    .summary = "Say what changed between two snapshots",
    .example = "diff yesterday.xml today.xml",
    .min_operands = 2,
    .max_operands = 2,
    .groups = OPTION_GROUPS(&diff_group, &topology_file_group, &output_group, &json_group,
                            &general_group),
    .run = run_diff,
};
