/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/fragment_reader.h"

#include <stdlib.h>
#include <string.h>

#include "read/scontrol/listings.h"
#include "read/slurm/topology.h"
#include "read/text/conf.h"
#include "util/text.h"
#include "util/xalloc.h"

bool line_says_empty(const char *line)
{
    if (text_after(line, "No licenses configured"))
        return true;
    return text_after(line, "No ") && text_line_has(line, " in the system");
}

/* "No jobs in the system" is a listing too. */
static void note_empty_listing(struct builder *builder, const char *line)
{
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        if (text_after(text_after(line, "No "), record_types[kind].plural))
            builder_cluster(builder)->listings |= record_types[kind].listing;
    }
}

bool line_starts_with_key(const char *text)
{
    size_t len = strcspn(text, "=" TEXT_BLANKS);

    return text_is_alpha(*text) && text[len] == '=' && !memchr(text, '@', len);
}

bool line_is_comment_or_prompt(const char *text)
{
    if (*text == '#' || line_says_empty(text))
        return true;
    return strstr(text, "scontrol ") && !line_starts_with_key(text);
}

int fragment_reader_fail(const struct fragment_reader *reader, int line, struct error *err)
{
    return error_at(err, "%s:%d", input_name(reader->in), line);
}

static int read_other_line(struct fragment_reader *reader, const char *text, int number,
                           struct error *err)
{
    if (line_starts_with_key(text)) {
        error_format(err, "\"%.*s\" starts no record that we read", (int)strcspn(text, "="), text);
        return fragment_reader_fail(reader, number, err);
    }
    if (line_says_empty(text))
        note_empty_listing(reader->builder, text);
    if (!*text || line_is_comment_or_prompt(text) || !reader->listed) /* or a title at the top */
        return 0;
    if (reader->stray_count == 0)
        reader->first_stray_line = number;
    reader->stray_count++;
    return 0;
}

static int read_other_lines(struct fragment_reader *reader, struct fragment *fragment,
                            struct error *err)
{
    char *rest = fragment->text.data;

    for (int number = fragment->first_line; rest; number++) {
        if (read_other_line(reader, text_skip_blanks(strsep(&rest, "\n")), number, err) < 0)
            return -1;
    }
    return 0;
}

static int read_topology(struct fragment_reader *reader, const struct fragment *fragment,
                         struct error *err)
{
    char *origin = xasprintf("%s:%d", input_name(reader->in), fragment->first_line);
    int rc;

    if (conf_included_name(fragment->text.data))
        rc = error_set(
            err, "%s: an Include below jobs could be a user's text; give the topology with -t",
            origin);
    else
        rc = topology_conf_read_lines(reader->builder, fragment->text.data, origin, err);
    free(origin);
    return rc < 0 ? builder_add_unreadable(reader->builder, KIND_SWITCH, NULL, err) : 0;
}

static int read_job(struct fragment_reader *reader, const struct fragment *fragment,
                    struct error *err)
{
    if (fragment->job.is_from_scontrol)
        reader->has_scontrol_job = true;
    if (!fragment->job.is_complete && !*reader->partial_job.text) {
        record_refuse_partial_job(fragment, NULL, &reader->partial_job);
        fragment_reader_fail(reader, fragment->first_line, &reader->partial_job);
    }
    if (scontrol_read_job(reader->builder, &fragment->job, err) < 0)
        return builder_add_unreadable(reader->builder, KIND_JOB, NULL, err);
    return 0;
}

static int read_record(struct fragment_reader *reader, const struct fragment *fragment,
                       struct error *err)
{
    struct builder *builder = reader->builder;

    switch (fragment->kind) {
    case FRAGMENT_NODE:
        return scontrol_read_node(builder, fragment->words, err);
    case FRAGMENT_JOB:
        return read_job(reader, fragment, err);
    case FRAGMENT_PARTITION:
        return scontrol_read_partition(builder, fragment->words, err);
    case FRAGMENT_RESERVATION:
        return scontrol_read_reservation(builder, fragment->words, err);
    case FRAGMENT_LICENSE:
        return scontrol_read_license(builder, fragment->words, err);
    case FRAGMENT_CONFIG:
        return scontrol_read_config(builder, fragment->text.data, err);
    case FRAGMENT_ASSOC_MGR:
        if (!builder_wants_limits(builder))
            return 0;
        return assoc_mgr_read(&reader->assoc_mgr, builder, fragment->text.data, fragment->words,
                              err);
    case FRAGMENT_JSON:
        return error_set(err, "JSON below the text of jobs could be a user's text; give it with "
                              "an -i of its own");
    default:
        builder_warn(builder, "%s: listings of steps are not used", input_name(reader->in));
        return 0;
    }
}

int fragment_read(struct fragment_reader *reader, struct fragment *fragment, struct error *err)
{
    if (fragment->kind == FRAGMENT_OTHER)
        return read_other_lines(reader, fragment, err);
    reader->listed |= FRAGMENT_BIT(fragment->kind);
    if (fragment->kind == FRAGMENT_TOPOLOGY)
        return read_topology(reader, fragment, err);
    if (read_record(reader, fragment, err) < 0)
        return fragment_reader_fail(reader, fragment->first_line, err);
    return 0;
}

int fragment_reader_check_jobs(const struct fragment_reader *reader, struct error *err)
{
    if (!reader->has_scontrol_job || !*reader->partial_job.text)
        return 0;
    *err = reader->partial_job;
    return builder_add_unreadable(reader->builder, KIND_JOB, NULL, err);
}

void fragment_reader_finish(struct fragment_reader *reader)
{
    const char *lines = reader->stray_count > 1 ? "this and further lines that belong to no record"
                                                : "a line that belongs to no record";

    if (reader->stray_count > 0)
        builder_warn(reader->builder, "%s:%d: skipped %s", input_name(reader->in),
                     reader->first_stray_line, lines);
    assoc_mgr_release(&reader->assoc_mgr);
}
