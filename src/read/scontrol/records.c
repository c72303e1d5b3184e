/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The text is cut into fragments (fragment.h), which wait in a queue until enough of the following
 * text is known to tell where a record ends. Each record then goes to fragment_reader.h. */
#include "read/scontrol/records.h"

#include <stdlib.h>
#include <string.h>

#include "read/scontrol/fragment_reader.h"
#include "read/slurm/topology.h"
#include "read/text/conf.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

/* How far a record's free text is followed. The queue looks ahead by both LEAST_FRAGMENTS and
 * LEAST_BYTES, so that many tiny fragments cannot push the rest of a record out of sight. */
enum {
    LEAST_FRAGMENTS = 160,
    /* Room for a path, the comments and the next job's name. */
    LEAST_BYTES = 8 * MAX_JOB_NAME_BYTES,
    SMALLEST_FRAGMENT_BYTES = 2, /* a character and the line end */
    QUEUE_FRAGMENTS = LEAST_FRAGMENTS + LEAST_BYTES / SMALLEST_FRAGMENT_BYTES,
    MAX_APPENDED = 20000,  /* fragments; a record is examined anew as it grows */
    QUEUE_BYTES = 2 << 20, /* Slurm keeps a SubmitLine of up to a MiB */
    SPARE_BYTES = 64 << 10 /* a fragment up to this size keeps its memory for reuse */
};

struct reader {
    struct fragment_reader whole; /* takes each record once its end is known */
    const struct records_json *json;

    struct fragment *queue[QUEUE_FRAGMENTS]; /* the waiting fragments, then the spares */
    int queued;                              /* lines are added to the last fragment */
    size_t queued_bytes;                     /* of all but the last fragment */

    bool follows_blank_line;
    bool follows_backslash; /* the last line that was not blank asks for a continuation */
    bool has_jobs;
    bool warned_of_lookalike;
    enum fragment_kind last_whole_kind; /* of the last job or node, if it had its last keys */

    /* The id of the last record from scontrol, if that record is a job that ends in free text. */
    struct strbuf open_ended_job;
};

/* --- The queue */

static int refuse_endless(const struct reader *reader, const struct fragment *fragment,
                          struct error *err)
{
    error_format(err, "this record does not end");
    return fragment_reader_fail(&reader->whole, fragment->first_line, err);
}

/* A key that ends a job's or node's record and that the fragment lacks; else NULL. */
static const char *missing_last_key(const struct fragment *fragment)
{
    if (fragment->kind == FRAGMENT_NODE)
        return keyvalues_have(fragment->words, "CurrentWatts") ? NULL : "CurrentWatts";
    if (fragment->job.is_batch)
        return keyvalues_have(fragment->words, "StdOut") ? NULL : "StdOut";
    return keyvalues_have(fragment->words, "WorkDir") ? NULL : "WorkDir";
}

/* A file may be cut behind the keys that a record must have, but before a node's reason or a job's
 * GPUs. The file's last record then lacks the blank line behind it, and a key that the previous
 * record has. */
static int check_end(struct reader *reader, const struct fragment *fragment, struct error *err)
{
    bool is_job = fragment->kind == FRAGMENT_JOB;
    bool follows_whole_record = reader->last_whole_kind == fragment->kind;
    const char *missing;

    if (!is_job && fragment->kind != FRAGMENT_NODE)
        return 0;
    missing = missing_last_key(fragment);
    reader->last_whole_kind = missing ? FRAGMENT_OTHER : fragment->kind;
    if (!missing || !follows_whole_record || reader->queued > 1 || reader->follows_blank_line)
        return 0;
    error_format(err, "%s %.80s has no %s; its record is truncated", is_job ? "job" : "node",
                 fragment_name(fragment), missing);
    fragment_reader_fail(&reader->whole, fragment->first_line, err);
    return is_job ? builder_add_unreadable(reader->whole.builder, KIND_JOB, NULL, err) : -1;
}

/* Read the first fragment. If that fails, and the fragment may be the end of the previous job's
 * text, the message names that job. */
static int read_first_fragment(struct reader *reader, struct error *err)
{
    struct fragment *fragment = reader->queue[0];
    bool is_from_scontrol = fragment_is_from_scontrol(fragment);

    if (is_from_scontrol)
        strbuf_truncate(&reader->open_ended_job, 0);
    if (is_from_scontrol && fragment->kind == FRAGMENT_JOB && record_may_end_in_text(fragment))
        strbuf_puts(&reader->open_ended_job, fragment_name(fragment));
    if (fragment_read(&reader->whole, fragment, err) == 0)
        return is_from_scontrol ? check_end(reader, fragment, err) : 0;
    if (!is_from_scontrol && reader->open_ended_job.len > 0) {
        struct error cause = *err;

        error_format(err, "%s (it may be text of job %.40s)", cause.text,
                     reader->open_ended_job.data);
    }
    return -1;
}

/* Take count fragments out of the queue, from first on, and keep the fragments as spares. */
static void dequeue(struct reader *reader, int first, int count)
{
    struct fragment *spares[QUEUE_FRAGMENTS];

    for (int i = 0; i < count; i++) {
        spares[i] = reader->queue[first + i];
        if (spares[i]->text.room > SPARE_BYTES)
            fragment_release(spares[i]);
    }
    reader->queued -= count;
    memmove(&reader->queue[first], &reader->queue[first + count],
            (size_t)(reader->queued - first) * sizeof(struct fragment *));
    memcpy(&reader->queue[reader->queued], spares, (size_t)count * sizeof(struct fragment *));
}

static void warn_of_lookalike(struct reader *reader, const struct fragment *record,
                              const struct fragment *lookalike)
{
    static const char *const nouns[] = { [FRAGMENT_NODE] = "node",
                                         [FRAGMENT_JOB] = "job",
                                         [FRAGMENT_RESERVATION] = "reservation",
                                         [FRAGMENT_ASSOC_MGR] = "an association of cluster" };

    if (reader->warned_of_lookalike || lookalike->kind == FRAGMENT_OTHER)
        return;
    builder_warn(reader->whole.builder,
                 "%s:%d: what looks like a record is taken as text of %s %.40s",
                 input_name(reader->whole.in), lookalike->first_line, nouns[record->kind],
                 fragment_name(record));
    reader->warned_of_lookalike = true;
}

/* Append to the first fragment the later fragments that are known to belong to its record. Returns
 * their number, or -1. */
static int extend_first_fragment(struct reader *reader, struct error *err)
{
    struct fragment *first = reader->queue[0];
    struct lookahead fragments = { reader->queue, reader->queued, reader->whole.listed };
    int count = record_end_find(&fragments, err);

    if (count <= 0)
        return count < 0 ? fragment_reader_fail(&reader->whole, first->first_line, err) : 0;
    for (int i = 1; i <= count; i++) {
        warn_of_lookalike(reader, first, reader->queue[i]);
        if (!fragment_append(first, reader->queue[i]))
            return refuse_endless(reader, first, err);
    }
    dequeue(reader, 1, count);
    if (first->appended_count > MAX_APPENDED)
        return refuse_endless(reader, first, err);
    fragment_examine(first, first->kind == FRAGMENT_JOB);
    return count;
}

static bool queue_is_full(const struct reader *reader)
{
    const struct fragment *first = reader->queue[0];
    size_t bytes_ahead;

    if (reader->queued == 0)
        return false;
    bytes_ahead = reader->queued_bytes - first->text.len;
    if (reader->queued == QUEUE_FRAGMENTS || bytes_ahead > QUEUE_BYTES)
        return true;
    /* A record is examined anew each time that it grows, so let the record double each time. */
    if (first->appended_count > 0 && bytes_ahead < first->text.len)
        return false;
    return reader->queued >= LEAST_FRAGMENTS && bytes_ahead >= LEAST_BYTES;
}

static struct fragment *last_fragment(const struct reader *reader)
{
    return reader->queued > 0 ? reader->queue[reader->queued - 1] : NULL;
}

/* The last fragment has ended. With reads_all, read all waiting fragments; else only as many as it
 * takes to make room in the queue. */
static int end_fragment(struct reader *reader, bool reads_all, struct error *err)
{
    if (reader->queued == 0)
        return 0;
    fragment_examine(last_fragment(reader), reader->has_jobs);
    reader->queued_bytes += last_fragment(reader)->text.len;
    while (reads_all ? reader->queued > 0 : queue_is_full(reader)) {
        int appended = extend_first_fragment(reader, err);

        if (appended < 0)
            return -1;
        if (appended > 0) /* the record may go on, so the queue has to fill up again */
            continue;
        reader->queued_bytes -= reader->queue[0]->text.len;
        if (read_first_fragment(reader, err) < 0)
            return -1;
        dequeue(reader, 0, 1);
    }
    return 0;
}

/* --- Cutting the text into fragments */

static int add_line(struct reader *reader, const char *line, struct error *err)
{
    if (!fragment_add_line(last_fragment(reader), line))
        return refuse_endless(reader, last_fragment(reader), err);
    return 0;
}

static int start_fragment(struct reader *reader, enum fragment_kind kind, const char *line,
                          struct error *err)
{
    struct fragment *fragment;

    if (end_fragment(reader, false, err) < 0)
        return -1;
    if (!reader->queue[reader->queued])
        reader->queue[reader->queued] = xcalloc(1, sizeof(struct fragment));
    fragment = reader->queue[reader->queued];
    reader->queued++;
    fragment_reset(fragment, kind, input_line_number(reader->whole.in), reader->follows_blank_line);
    if (add_line(reader, line, err) < 0)
        return -1;
    if (kind != FRAGMENT_JOB)
        return 0;
    reader->has_jobs = true;
    return input_count_job(reader->whole.in, "JobId=", err);
}

static int start_topology(struct reader *reader, char *line, struct error *err)
{
    if (!conf_included_name(line) || reader->has_jobs)
        return start_fragment(reader, FRAGMENT_TOPOLOGY, line, err);
    if (end_fragment(reader, true, err) < 0)
        return -1;
    reader->whole.listed |= FRAGMENT_BIT(FRAGMENT_TOPOLOGY);
    return topology_conf_read_entry(reader->whole.builder, reader->whole.in, line, 0, err);
}

static int continue_topology(struct reader *reader, const char *line, struct error *err)
{
    if (last_fragment(reader)->text.len <= MAX_LINE_BYTES)
        return add_line(reader, line, err);
    error_format(err, "the continued line is over the limit of %d MiB", MAX_LINE_BYTES >> 20);
    return input_fail(reader->whole.in, err);
}

/* The record that the next line may continue, even if stray lines have come since; or NULL. */
static struct fragment *open_record(const struct reader *reader)
{
    int last = reader->queued - 1;

    if (last >= 0 && reader->queue[last]->kind == FRAGMENT_OTHER)
        last--;
    if (last < 0)
        return NULL;
    switch (reader->queue[last]->kind) {
    case FRAGMENT_OTHER:
    case FRAGMENT_TOPOLOGY:
    case FRAGMENT_JSON:
        return NULL;
    default:
        return reader->queue[last];
    }
}

/* Lines that look like no record's, but lie within a record, are the record's free text if it can
 * have free text there. Otherwise they are stray lines, such as an error message. */
static int continue_record(struct reader *reader, struct fragment *record, const char *line,
                           struct error *err)
{
    struct fragment *between = last_fragment(reader);

    if (between != record) {
        reader->queued_bytes -= record->text.len;
        reader->whole.listed |= FRAGMENT_BIT(record->kind); /* so these lines are no title */
        if (record->kind != FRAGMENT_JOB && !record->has_comment) {
            if (fragment_read(&reader->whole, between, err) < 0)
                return -1;
        } else if (!fragment_append(record, between)) {
            return refuse_endless(reader, record, err);
        }
        dequeue(reader, reader->queued - 1, 1);
    }
    return add_line(reader, line, err);
}

static bool belongs_to(const struct reader *reader, const struct fragment *record, const char *line)
{
    if (line_is_comment_or_prompt(text_skip_blanks(line)))
        return false;
    if (text_is_blank(*line) || line_starts_with_key(line) || record->kind == FRAGMENT_CONFIG)
        return true;
    /* Only free text goes on at the start of a line. */
    if (record->kind != FRAGMENT_JOB && !record->has_comment)
        return false;
    return record->line_count > 1 && !reader->follows_blank_line && record == last_fragment(reader);
}

static int read_line(struct reader *reader, char *line, struct error *err)
{
    const char *text = text_skip_blanks(line);
    enum fragment_kind kind = fragment_kind_of(text);
    struct fragment *record = open_record(reader);
    const struct fragment *last = last_fragment(reader);

    if (!*text)
        return last && last->text.len < QUEUE_BYTES ? add_line(reader, line, err) : 0;
    if (last && last->kind == FRAGMENT_TOPOLOGY && reader->follows_backslash &&
        kind != FRAGMENT_JOB)
        return continue_topology(reader, line, err);
    if (record && fragment_is_continued_by(record, line))
        return continue_record(reader, record, line, err);
    if (kind == FRAGMENT_TOPOLOGY || (!record && topology_conf_starts_attribute(text)))
        return start_topology(reader, line, err);
    if (kind != FRAGMENT_OTHER)
        return start_fragment(reader, kind, line, err);
    if (record && belongs_to(reader, record, line))
        return continue_record(reader, record, line, err);
    if (last && last->kind == FRAGMENT_OTHER && last->text.len < QUEUE_BYTES)
        return add_line(reader, line, err);
    return start_fragment(reader, FRAGMENT_OTHER, line, err);
}

static int read_last_records(struct reader *reader, struct error *err)
{
    if (end_fragment(reader, true, err) < 0)
        return -1;
    return fragment_reader_check_jobs(&reader->whole, err);
}

/* Within a record, what looks like JSON is a name, a comment or a reason. */
static bool starts_json(const struct reader *reader, const char *text)
{
    bool is_between_records = !open_record(reader) || reader->follows_blank_line;

    if (!reader->json)
        return false;
    if (!is_between_records && (reader->has_jobs || *text != '{'))
        return false;
    return reader->json->starts(text);
}

static int read_json(struct reader *reader, struct error *err)
{
    if (read_last_records(reader, err) < 0)
        return -1;
    reader->whole.listed |= FRAGMENT_BIT(FRAGMENT_JSON);
    return reader->json->read(reader->whole.builder, reader->whole.in, err);
}

/* Read a line, or a JSON document. Returns 1, 0 at the end, or -1. */
static int read_next(struct reader *reader, struct error *err)
{
    size_t len;
    const char *ahead = input_peek(reader->whole.in, RECORDS_LOOK_AHEAD, &len, err);
    bool is_json, is_blank, is_continued;
    char *line;
    int rc;

    if (!ahead)
        return -1;
    is_json = starts_json(reader, ahead);
    if (is_json && !reader->has_jobs)
        return read_json(reader, err) < 0 ? -1 : 1;
    rc = input_line(reader->whole.in, &line, err);
    if (rc <= 0)
        return rc;
    is_blank = !*text_skip_blanks(line);
    is_continued = is_blank ? reader->follows_backslash : conf_is_continued(line);
    if (is_json && !is_blank)
        rc = start_fragment(reader, FRAGMENT_JSON, line, err);
    else
        rc = read_line(reader, line, err);
    if (rc < 0)
        return -1;
    reader->follows_blank_line = is_blank;
    reader->follows_backslash = is_continued;
    return 1;
}

bool records_recognizes(const char *line)
{
    if (fragment_kind_of(line) != FRAGMENT_OTHER)
        return true;
    return line_says_empty(line) || topology_conf_starts_attribute(line);
}

int records_read(struct builder *builder, struct input *in, struct error *err)
{
    return records_read_with_json(builder, in, NULL, err);
}

int records_read_with_json(struct builder *builder, struct input *in,
                           const struct records_json *json, struct error *err)
{
    struct reader reader = { .whole = { .builder = builder, .in = in }, .json = json };
    int rc = 1;

    while (rc > 0)
        rc = read_next(&reader, err);
    if (rc == 0)
        rc = read_last_records(&reader, err);
    fragment_reader_finish(&reader.whole);
    strbuf_release(&reader.open_ended_job);
    for (int i = 0; i < QUEUE_FRAGMENTS && reader.queue[i]; i++) {
        fragment_release(reader.queue[i]);
        free(reader.queue[i]);
    }
    return rc;
}
