/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A fragment of scontrol's text: a line that looks like the start of a record, and the lines up to
 * the next such line.
 *
 * As a rule a fragment is a record. But a name or a comment can hold a line end, and after it what
 * looks like the start of another record. extent.h tells the two apart. */
#ifndef LML_READ_SCONTROL_FRAGMENT_H
#define LML_READ_SCONTROL_FRAGMENT_H

#include <stdbool.h>

#include "read/scontrol/job_parts.h"
#include "read/scontrol/keyvalue.h"
#include "util/error.h"
#include "util/strbuf.h"

enum fragment_kind {
    FRAGMENT_OTHER, /* lines of no record: prompts, titles, errors, "No jobs in the system" */
    FRAGMENT_NODE,
    FRAGMENT_JOB,
    FRAGMENT_PARTITION,
    FRAGMENT_RESERVATION,
    FRAGMENT_LICENSE,
    FRAGMENT_CONFIG,
    FRAGMENT_UNUSED, /* of a listing that we know and do not read */
    FRAGMENT_TOPOLOGY,
    FRAGMENT_JSON /* only the first line of a document */
};

#define FRAGMENT_BIT(kind) (1U << (kind))

struct fragment {
    enum fragment_kind kind;
    struct strbuf text; /* with its blank lines */
    int first_line, key_count;
    int line_count; /* without the blank ones */
    bool follows_blank_line;
    int first_indent, key_indent; /* of its first line and of its second */
    bool has_comment;             /* of a node or reservation; all that follows may be prose */

    /* from fragment_examine() */
    struct keyvalues words;
    struct job_parts job; /* for a fragment of any kind, which may hold the rest of a job */
    unsigned end_keys;    /* of enum job_end_key, anywhere in it */

    /* private */
    struct keyvalue_buffer buffer;
    struct keyvalue_list job_words;
};

/* What a line, less its indentation, starts. */
enum fragment_kind fragment_kind_of(const char *line);

/* Make it empty, for a new use. A zeroed one is ready for this. */
void fragment_reset(struct fragment *fragment, enum fragment_kind kind, int first_line,
                    bool follows_blank_line);
void fragment_release(struct fragment *fragment);

/* These two return false once the fragment is longer than any record. */
bool fragment_add_line(struct fragment *fragment, const char *line);
bool fragment_append(struct fragment *fragment, const struct fragment *next);

/* Find its words, and with may_be_of_job what it has of a job. Adding text undoes this. */
void fragment_examine(struct fragment *fragment, bool may_be_of_job);

/* Whether a line is indented more deeply than the fragment's keys, as the further lines of a node's
 * reason are. */
bool fragment_is_continued_by(const struct fragment *fragment, const char *line);

/* Whether it is a record with the keys by which one of scontrol's differs from one that is made by
 * hand. No line of a topology is. */
bool fragment_is_from_scontrol(const struct fragment *fragment);

/* The value of its first key: a job's id, or a node's name. */
const char *fragment_name(const struct fragment *fragment);

/* Where a record ends: which of the fragments behind its first are only its name, paths or
 * comments.
 *
 * What scontrol prints is told from an imitation by the keys that it always prints, by the blank
 * line between records, and by the limit on the length of a name. An imitation that gets all of
 * that right is the same bytes as a real record, and passes for one. */

/* The next fragments of a file, all examined. */
struct lookahead {
    struct fragment *const *v;
    int n;
    unsigned listed; /* FRAGMENT_BIT() of each kind that came before them */
};

/* How many of the fragments behind the first are more of its record. If there are any, append them
 * to the first and ask again. Returns -1 and fills err, naming the job, if that cannot be told. */
int record_end_find(const struct lookahead *fragments, struct error *err);

/* Whether a record is scontrol's, and what follows it may be its last path or comment. */
bool record_may_end_in_text(const struct fragment *record);

/* Refuse a job that lacks keys which we read, or which whole_job has. whole_job may be NULL.
 * Returns -1. */
int record_refuse_partial_job(const struct fragment *job, const struct fragment *whole_job,
                              struct error *err);

#endif
