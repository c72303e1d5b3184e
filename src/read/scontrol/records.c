/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The text is cut into pieces (piece.h). Each is held back until the next has shown that it is
 * no more of the same record, and then goes to the reader of its kind. */
#include "read/scontrol/records.h"

#include <string.h>

#include "read/scontrol/config.h"
#include "read/scontrol/job.h"
#include "read/scontrol/job_parts.h"
#include "read/scontrol/node.h"
#include "read/scontrol/partition.h"
#include "read/scontrol/piece.h"
#include "read/scontrol/reservation.h"
#include "read/slurm/topology_conf.h"
#include "read/text/conf.h"
#include "util/text.h"

struct reader {
    struct builder *builder;
    struct input *in;
    const struct records_json *json;
    struct keyvalue_buffer buffer;
    struct piece held; /* complete, unless the open one turns out to continue it */
    struct piece open; /* the one that lines are added to */
    bool follows_blank_line;
    bool has_records, has_jobs;
    bool warned_of_lookalike;
    bool has_scontrol_job; /* some job is as scontrol prints it, and not made by hand */

    /* The first job that lacks some of scontrol's keys. */
    int partial_job_line; /* 0 if there is none */
    struct strbuf missing_keys;

    /* Lines that belong to no record. */
    int stray_count, first_stray_line;
};

static bool says_empty(const char *line)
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

bool records_recognizes(const char *line)
{
    if (piece_kind_of(line) != PIECE_NONE)
        return true;
    return says_empty(line) || topology_conf_starts_attribute(line);
}

static void note_partial_job(struct reader *reader, const struct piece *piece)
{
    struct keyvalues record = keyvalues_split(&reader->buffer, strbuf_str(&piece->text));

    reader->partial_job_line = piece->first_line;
    strbuf_truncate(&reader->missing_keys, 0);
    if (piece->kind == PIECE_JOB)
        job_parts_list_missing(record, &reader->missing_keys);
}

/* For the job that was noted last. */
static int refuse_partial_job(const struct reader *reader, struct error *err)
{
    const char *other_cause = "a job's name or comment imitates the start of one";

    if (reader->missing_keys.len > 0)
        error_format(err, "a job record lacks %s: lines were deleted, it is truncated, or %s",
                     reader->missing_keys.data, other_cause);
    else
        error_format(err, "a job record is truncated, or %s", other_cause);
    return error_at(err, "%s:%d", input_name(reader->in), reader->partial_job_line);
}

static int refuse_endless(const struct reader *reader, const struct piece *piece, struct error *err)
{
    return error_set(err, "%s:%d: this record does not end", input_name(reader->in),
                     piece->first_line);
}

static void warn_of_lookalike(struct reader *reader)
{
    if (reader->warned_of_lookalike)
        return;
    builder_warn(reader->builder,
                 "%s:%d: what looks like a record is taken as part of a job's name or comment",
                 input_name(reader->in), reader->open.first_line);
    reader->warned_of_lookalike = true;
}

static int read_job(struct reader *reader, struct keyvalues record, struct error *err)
{
    bool is_complete;

    if (scontrol_read_job(reader->builder, record, &is_complete, err) < 0)
        return -1;
    if (!is_complete && !reader->partial_job_line)
        note_partial_job(reader, &reader->held);
    return 0;
}

static int read_held_record(struct reader *reader, struct error *err)
{
    const char *text = strbuf_str(&reader->held.text);
    struct builder *builder = reader->builder;

    switch (reader->held.kind) {
    case PIECE_NODE:
        return scontrol_read_node(builder, keyvalues_split(&reader->buffer, text), err);
    case PIECE_JOB:
        return read_job(reader, keyvalues_split(&reader->buffer, text), err);
    case PIECE_PARTITION:
        return scontrol_read_partition(builder, keyvalues_split(&reader->buffer, text), err);
    case PIECE_RESERVATION:
        return scontrol_read_reservation(builder, keyvalues_split(&reader->buffer, text), err);
    case PIECE_LICENSE:
        return scontrol_read_license(builder, keyvalues_split(&reader->buffer, text), err);
    case PIECE_CONFIG:
        return scontrol_read_config(builder, text, err);
    case PIECE_UNUSED:
        builder_warn(builder, "%s: listings of steps are not used", input_name(reader->in));
        return 0;
    default:
        return 0;
    }
}

/* The open piece has ended. It either joins the held one, or takes its place. */
static int close_piece(struct reader *reader, struct error *err)
{
    struct piece *held = &reader->held;
    struct piece *open = &reader->open;
    struct piece spent;

    if (piece_continues(held, open)) {
        warn_of_lookalike(reader);
        open->kind = PIECE_NONE;
        return piece_merge(held, open) ? 0 : refuse_endless(reader, held, err);
    }
    if (piece_is_ambiguous(held, open)) {
        note_partial_job(reader, piece_has_body(held) ? open : held);
        return refuse_partial_job(reader, err);
    }
    if (read_held_record(reader, err) < 0)
        return error_at(err, "%s:%d", input_name(reader->in), held->first_line);
    spent = *held;
    *held = *open;
    *open = spent;
    open->kind = PIECE_NONE;
    return 0;
}

/* StdIn comes behind a job's comment. In a piece of another kind, it shows that a comment
 * imitated the start of that piece. */
static bool is_end_of_job(const struct reader *reader, const char *line)
{
    if (reader->open.kind == PIECE_JOB || reader->open.kind == PIECE_UNUSED)
        return false;
    return reader->has_jobs && strstr(line, " StdIn=");
}

static int add_line(struct reader *reader, const char *line, struct error *err)
{
    if (is_end_of_job(reader, line)) {
        note_partial_job(reader, &reader->open);
        return refuse_partial_job(reader, err);
    }
    if (!piece_add_line(&reader->open, line))
        return refuse_endless(reader, &reader->open, err);
    return 0;
}

static int start_record(struct reader *reader, enum piece_kind kind, char *line, struct error *err)
{
    if (reader->has_jobs && conf_included_name(line)) {
        error_format(err,
                     "an Include below jobs could be a user's text; give the topology with -t");
        return input_fail(reader->in, err);
    }
    reader->has_records = true;
    if (kind == PIECE_JOB)
        reader->has_jobs = true;
    if (close_piece(reader, err) < 0)
        return -1;
    if (kind == PIECE_TOPOLOGY)
        return topology_conf_read_entry(reader->builder, reader->in, line, 0, err);
    piece_reset(&reader->open, kind, input_line_number(reader->in), reader->follows_blank_line);
    if (add_line(reader, line, err) < 0)
        return -1;
    return kind == PIECE_JOB ? input_count_job(reader->in, "JobId=", err) : 0;
}

static bool starts_with_key(const char *text)
{
    size_t len = strcspn(text, "=" TEXT_BLANKS);

    return text_is_alpha(*text) && text[len] == '=' && !memchr(text, '@', len);
}

static bool is_comment_or_prompt(const char *text)
{
    if (*text == '#' || says_empty(text))
        return true;
    return strstr(text, "scontrol ") && !starts_with_key(text);
}

static bool belongs_to_open_piece(const struct reader *reader, const char *line)
{
    const struct piece *open = &reader->open;

    if (open->kind == PIECE_NONE)
        return false;
    if (text_is_blank(*line) || starts_with_key(line) || open->kind == PIECE_CONFIG)
        return true;
    /* Only a job's free text goes on at the start of a line. */
    return open->kind == PIECE_JOB && open->line_count > 1 && !reader->follows_blank_line;
}

/* A line that is no record's first. */
static int read_other_line(struct reader *reader, char *line, struct error *err)
{
    const char *text = text_skip_blanks(line);

    if (reader->open.kind == PIECE_NONE && topology_conf_starts_attribute(text))
        return topology_conf_read_entry(reader->builder, reader->in, line, 0, err);
    if (reader->open.kind == PIECE_NONE && starts_with_key(text)) {
        error_format(err, "\"%.*s\" starts no record that we read", (int)strcspn(text, "="), text);
        return input_fail(reader->in, err);
    }
    if (says_empty(text))
        note_empty_listing(reader->builder, text);
    if (is_comment_or_prompt(text))
        return 0;
    if (belongs_to_open_piece(reader, line))
        return add_line(reader, line, err);
    if (!reader->has_records) /* a title */
        return 0;
    if (reader->stray_count == 0)
        reader->first_stray_line = input_line_number(reader->in);
    reader->stray_count++;
    return 0;
}

static bool is_in_job_name(const struct reader *reader)
{
    if (!piece_stops_in_name(&reader->open))
        return false;
    /* It may instead be more of the comment of a job that is already whole. */
    return !piece_has_body(&reader->held) || !piece_continues(&reader->held, &reader->open);
}

static int read_line(struct reader *reader, char *line, struct error *err)
{
    enum piece_kind kind = piece_kind_of(text_skip_blanks(line));

    if (kind == PIECE_JOB)
        return start_record(reader, kind, line, err);
    if (is_in_job_name(reader))
        return add_line(reader, line, err);
    if (kind == PIECE_NONE)
        return read_other_line(reader, line, err);
    if (piece_stops_in_tail(&reader->open) && !reader->follows_blank_line) {
        warn_of_lookalike(reader);
        return add_line(reader, line, err);
    }
    return start_record(reader, kind, line, err);
}

static int read_last_records(struct reader *reader, struct error *err)
{
    /* The first call leaves the last piece held, and the second reads it. */
    if (close_piece(reader, err) < 0)
        return -1;
    if (close_piece(reader, err) < 0)
        return -1;
    /* A job name can contain text that looks like a record. If it split a real record in two,
     * one half lacks required keys: refuse the file. */
    if (reader->has_scontrol_job && reader->partial_job_line)
        return refuse_partial_job(reader, err);
    return 0;
}

/* Within a record, what looks like JSON is a name, a comment or a reason. */
static bool starts_json(const struct reader *reader, const char *text)
{
    bool is_between_records = reader->open.kind == PIECE_NONE || reader->follows_blank_line;

    if (!reader->json)
        return false;
    if (!is_between_records && (reader->has_jobs || *text != '{'))
        return false;
    return reader->json->starts(text);
}

static int read_json(struct reader *reader, struct error *err)
{
    if (reader->has_jobs)
        return error_set(err,
                         "%s:%d: JSON below the text of jobs could be a user's text; give it with "
                         "an -i of its own",
                         input_name(reader->in), input_line_number(reader->in) + 1);
    if (read_last_records(reader, err) < 0)
        return -1;
    reader->has_records = true;
    return reader->json->read(reader->builder, reader->in, err);
}

/* Read a line, or a JSON document. Returns 1, 0 at the end, or -1. */
static int read_next(struct reader *reader, struct error *err)
{
    size_t len;
    const char *ahead = input_peek(reader->in, RECORDS_LOOK_AHEAD, &len, err);
    bool is_blank;
    char *line;
    int rc;

    if (!ahead)
        return -1;
    if (starts_json(reader, ahead))
        return read_json(reader, err) < 0 ? -1 : 1;
    rc = input_line(reader->in, &line, err);
    if (rc <= 0)
        return rc;
    is_blank = !*text_skip_blanks(line);
    if (!reader->has_scontrol_job && strstr(line, " SecsPreSuspend="))
        reader->has_scontrol_job = true;
    if (!is_blank && read_line(reader, line, err) < 0)
        return -1;
    reader->follows_blank_line = is_blank;
    return 1;
}

static void warn_of_strays(const struct reader *reader)
{
    const char *lines = reader->stray_count > 1 ? "this and further lines that belong to no record"
                                                : "a line that belongs to no record";

    if (reader->stray_count > 0)
        builder_warn(reader->builder, "%s:%d: skipped %s", input_name(reader->in),
                     reader->first_stray_line, lines);
}

int records_read(struct builder *builder, struct input *in, struct error *err)
{
    return records_read_with_json(builder, in, NULL, err);
}

int records_read_with_json(struct builder *builder, struct input *in,
                           const struct records_json *json, struct error *err)
{
    struct reader reader = { .builder = builder, .in = in, .json = json };
    int rc = 1;

    while (rc > 0)
        rc = read_next(&reader, err);
    if (rc == 0)
        rc = read_last_records(&reader, err);
    warn_of_strays(&reader);
    strbuf_release(&reader.missing_keys);
    strbuf_release(&reader.held.text);
    strbuf_release(&reader.open.text);
    keyvalue_buffer_release(&reader.buffer);
    return rc;
}
