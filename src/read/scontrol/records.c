/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finding where records start. That is harder than it looks, because users can put line ends
 * into a job's name and comment, and after them what looks like the start of another record.
 * So the text is cut into pieces at every such line, and a piece is held back until the next
 * has shown whether it belongs to it. */
#include "read/scontrol/records.h"

#include <string.h>

#include "read/scontrol/scontrol.h"
#include "read/slurm/topology_conf.h"
#include "read/text/conf.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

/* Room for a job that lists its CPUs on each of MAX_NODES nodes. */
enum {
    MAX_RECORD_BYTES = 4 * MAX_LINE_BYTES,
    MAX_RECORD_KEYS = 8 * MAX_NODES
};

enum piece_kind {
    PIECE_NONE,
    PIECE_NODE,
    PIECE_JOB,
    PIECE_PARTITION,
    PIECE_CONFIG,
    PIECE_UNUSED,
    PIECE_TOPOLOGY
};

/* What a piece of a job's record holds. */
enum {
    HAS_USER = 1,
    HAS_STATE = 2,
    HAS_PARTITION = 4,
    HAS_SIZE = 8,
    HAS_BODY = 15,
    HAS_TAIL = 16,   /* free text begins */
    HAS_CLOSING = 32 /* a key that scontrol prints after the free text */
};

struct piece {
    enum piece_kind kind;
    struct strbuf text;
    int line, line_count, keys;
    bool after_blank;
    unsigned has;
};

struct listing {
    struct snapshot *snap;
    struct input *in;
    struct piece held, open;
    struct keyvalues words;
    bool after_blank, started, warned;
    int strays, first_stray;
    bool has_jobs;
    bool verbatim;     /* some job's body is as scontrol prints it, and not made by hand */
    int first_partial; /* the line of the first job that lacks some of scontrol's keys */
};

static enum piece_kind kind_of(const char *line)
{
    if (text_after(line, "NodeName="))
        return PIECE_NODE;
    if (text_after(line, "JobId="))
        return PIECE_JOB;
    if (text_after(line, "PartitionName="))
        return PIECE_PARTITION;
    if (text_after(line, "Configuration data as of"))
        return PIECE_CONFIG;
    if (text_after(line, "StepId=") ||
        (text_after(line, "ReservationName=") && strstr(line, " StartTime=")))
        return PIECE_UNUSED;
    return topology_conf_starts_entry(line) ? PIECE_TOPOLOGY : PIECE_NONE;
}

static bool says_empty(const char *line)
{
    return text_after(line, "No ") && strstr(line, " in the system");
}

bool records_recognizes(const char *line)
{
    return kind_of(line) != PIECE_NONE || says_empty(line) || topology_conf_starts_attribute(line);
}

static unsigned marks_in(const char *line)
{
    static const struct {
        const char *key;
        unsigned mark;
    } marks[] = {
        { "UserId=", HAS_USER },    { "JobState=", HAS_STATE }, { "Partition=", HAS_PARTITION },
        { "NumNodes=", HAS_SIZE },  { "NumCPUs=", HAS_SIZE },   { "Command=", HAS_TAIL },
        { "WorkDir=", HAS_TAIL },   { "Comment=", HAS_TAIL },   { "Power=", HAS_CLOSING },
        { "StdOut=", HAS_CLOSING },
    };
    unsigned has = 0;

    for (; *(line = text_skip_blanks(line)); line += strcspn(line, TEXT_BLANKS)) {
        for (int i = 0; i < ARRAY_LEN(marks); i++)
            has |= text_after(line, marks[i].key) ? marks[i].mark : 0;
    }
    return has;
}

static bool has(const struct piece *piece, unsigned marks)
{
    return (piece->has & marks) == marks;
}

static int refuse_partial_job(const struct listing *listing, int line, struct error *err)
{
    return error_set(err,
                     "%s:%d: a job record is truncated, or a job's name or comment imitates the "
                     "start of one",
                     input_name(listing->in), line);
}

static void warn_of_lookalike(struct listing *listing)
{
    if (!listing->warned)
        snapshot_warn(listing->snap,
                      "%s:%d: what looks like a record is taken as part of a job's name or comment",
                      input_name(listing->in), listing->open.line);
    listing->warned = true;
}

static int read_piece(struct listing *listing, struct piece *piece, struct error *err)
{
    struct keyvalues *words = &listing->words;
    int rc = 0;

    keyvalues_split(words, strbuf_str(&piece->text));
    if (piece->kind == PIECE_NODE)
        rc = scontrol_read_node(listing->snap, words, err);
    else if (piece->kind == PIECE_JOB)
        rc = scontrol_read_job(listing->snap, words, err);
    else if (piece->kind == PIECE_PARTITION)
        rc = scontrol_read_partition(listing->snap, words, err);
    else if (piece->kind == PIECE_CONFIG)
        rc = scontrol_read_config(listing->snap, piece->text.data, err);
    else if (piece->kind == PIECE_UNUSED)
        snapshot_warn(listing->snap, "%s: listings of steps and reservations are not used",
                      input_name(listing->in));
    if (piece->kind == PIECE_JOB && rc == 0 && !listing->first_partial)
        listing->first_partial = piece->line;
    piece->kind = PIECE_NONE;
    return rc < 0 ? error_at(err, "%s:%d", input_name(listing->in), piece->line) : 0;
}

/* Whether next, which looks like the start of a job, is more of the job that is held. */
static bool continues(const struct piece *held, const struct piece *next)
{
    bool unseparated = held->line_count > 1 && !next->after_blank;

    if (held->kind != PIECE_JOB || next->kind != PIECE_JOB)
        return false;
    if (!has(held, HAS_STATE))
        return true;
    if (!has(held, HAS_BODY))
        return has(next, HAS_BODY) && unseparated;
    return !has(next, HAS_BODY) && has(held, HAS_TAIL) &&
           (unseparated || (!has(held, HAS_CLOSING) && has(next, HAS_CLOSING)));
}

/* Part of a record between whole ones is the end of a comment, the start of a name, or a job. */
static bool is_ambiguous(const struct piece *held, const struct piece *next)
{
    if (held->kind != PIECE_JOB || next->kind != PIECE_JOB ||
        has(held, HAS_BODY) == has(next, HAS_BODY))
        return false;
    return has(next, HAS_BODY) ||
           (has(held, HAS_TAIL) && (!has(held, HAS_CLOSING) || has(next, HAS_CLOSING)));
}

static int grow_piece(struct listing *listing, struct piece *piece, const char *text,
                      struct error *err)
{
    strbuf_puts(&piece->text, text);
    for (; (text = strchr(text, '=')); text++)
        piece->keys++;
    if (piece->text.len <= MAX_RECORD_BYTES && piece->keys <= MAX_RECORD_KEYS)
        return 0;
    return error_set(err, "%s:%d: this record does not end", input_name(listing->in), piece->line);
}

static int close_piece(struct listing *listing, struct error *err)
{
    struct piece *held = &listing->held, *open = &listing->open, spare;

    if (continues(held, open)) {
        warn_of_lookalike(listing);
        open->kind = PIECE_NONE;
        held->has = (has(held, HAS_BODY) ? held->has : held->has & HAS_BODY) | open->has;
        held->line_count += open->line_count;
        return grow_piece(listing, held, open->text.data, err);
    }
    if (is_ambiguous(held, open))
        return refuse_partial_job(listing, has(held, HAS_BODY) ? open->line : held->line, err);
    if (held->kind != PIECE_NONE && read_piece(listing, held, err) < 0)
        return -1;
    spare = *held;
    *held = *open;
    *open = spare;
    return 0;
}

static int add_line(struct listing *listing, const char *line, struct error *err)
{
    struct piece *open = &listing->open;

    open->line_count++;
    if (open->kind == PIECE_JOB)
        open->has |= marks_in(line);
    else if (listing->has_jobs && open->kind != PIECE_UNUSED && strstr(line, " StdIn="))
        return refuse_partial_job(listing, open->line, err); /* a job's end, after its comment */
    if (grow_piece(listing, open, line, err) < 0)
        return -1;
    strbuf_putc(&open->text, '\n');
    return 0;
}

static int open_piece(struct listing *listing, enum piece_kind kind, const char *line,
                      struct error *err)
{
    struct piece *open = &listing->open;

    strbuf_truncate(&open->text, 0);
    *open = (struct piece){ .kind = kind,
                            .text = open->text,
                            .line = input_line_number(listing->in),
                            .after_blank = listing->after_blank };
    if (add_line(listing, line, err) < 0)
        return -1;
    return kind == PIECE_JOB ? input_count_job(listing->in, "JobId=", err) : 0;
}

static bool in_job_name(const struct listing *listing)
{
    return listing->open.kind == PIECE_JOB && !has(&listing->open, HAS_STATE) &&
           !(has(&listing->held, HAS_BODY) && continues(&listing->held, &listing->open));
}

static bool in_job_tail(const struct listing *listing)
{
    const struct piece *open = &listing->open;

    return open->kind == PIECE_JOB && has(open, HAS_TAIL) && !has(open, HAS_CLOSING) &&
           open->line_count > 1 && !listing->after_blank;
}

static bool starts_with_key(const char *line)
{
    size_t len = strcspn(line, "=" TEXT_BLANKS);

    return text_is_alpha(*line) && line[len] == '=' && !memchr(line, '@', len);
}

/* A line that is no record's first. */
static int read_other_line(struct listing *listing, char *line, struct error *err)
{
    const char *text = text_skip_blanks(line);
    enum piece_kind in = listing->open.kind;

    if (in == PIECE_NONE && topology_conf_starts_attribute(text))
        return topology_conf_read_entry(listing->snap, listing->in, line, 0, err);
    if (in == PIECE_NONE && starts_with_key(text)) {
        error_format(err, "\"%.*s\" starts no record that we read", (int)strcspn(text, "="), text);
        return input_fail(listing->in, err);
    }
    if (*text == '#' || says_empty(text) || (strstr(text, "scontrol ") && !starts_with_key(text)))
        return 0; /* a comment or a prompt */
    if (in != PIECE_NONE &&
        (text > line || starts_with_key(text) || in == PIECE_CONFIG ||
         (in == PIECE_JOB && !listing->after_blank && listing->open.line_count > 1)))
        return add_line(listing, line, err);
    if (listing->started && listing->strays++ == 0)
        listing->first_stray = input_line_number(listing->in);
    return 0;
}

static int read_line(struct listing *listing, char *line, struct error *err)
{
    enum piece_kind kind = kind_of(text_skip_blanks(line));

    if (kind != PIECE_JOB && in_job_name(listing))
        return add_line(listing, line, err);
    if (kind == PIECE_NONE)
        return read_other_line(listing, line, err);
    if (kind != PIECE_JOB && in_job_tail(listing)) {
        warn_of_lookalike(listing);
        return add_line(listing, line, err);
    }
    if (listing->has_jobs && conf_included_name(line)) {
        error_format(err,
                     "an Include below jobs could be a user's text; give the topology with -t");
        return input_fail(listing->in, err);
    }
    listing->has_jobs = listing->has_jobs || kind == PIECE_JOB;
    listing->started = true;
    if (close_piece(listing, err) < 0)
        return -1;
    if (kind == PIECE_TOPOLOGY)
        return topology_conf_read_entry(listing->snap, listing->in, line, 0, err);
    return open_piece(listing, kind, line, err);
}

int records_read(struct snapshot *snap, struct input *in, struct error *err)
{
    struct listing listing = { .snap = snap, .in = in };
    char *line;
    int rc;

    while ((rc = input_line(in, &line, err)) > 0) {
        bool blank = !*text_skip_blanks(line);

        listing.verbatim = listing.verbatim || strstr(line, " SecsPreSuspend=");
        if (!blank && (rc = read_line(&listing, line, err)) < 0)
            break;
        listing.after_blank = blank;
    }
    for (int i = 0; i < 2 && rc == 0; i++) /* once for each of the two pieces */
        rc = close_piece(&listing, err);
    /* Wherever an imitation has pushed the real body, it is still in the file. */
    if (rc == 0 && listing.verbatim && listing.first_partial)
        rc = refuse_partial_job(&listing, listing.first_partial, err);
    if (listing.strays)
        snapshot_warn(snap, "%s:%d: skipped %s", input_name(in), listing.first_stray,
                      listing.strays > 1 ? "this and further lines that belong to no record"
                                         : "a line that belongs to no record");
    strbuf_release(&listing.held.text);
    strbuf_release(&listing.open.text);
    keyvalues_release(&listing.words);
    return rc;
}
