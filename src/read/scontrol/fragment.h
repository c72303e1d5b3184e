/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A fragment of scontrol's text: a line that looks like the start of a record, and the lines up to
 * the next such line.
 *
 * As a rule a fragment is a whole record. But a name or a comment can hold a line end, and after
 * the line end what looks like the start of another record. record_end_find() tells the two
 * apart. */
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
    FRAGMENT_ASSOC_MGR, /* a user, an association, a QOS, or the title above them */
    FRAGMENT_UNUSED,    /* of a listing that we know and do not read */
    FRAGMENT_TOPOLOGY,
    FRAGMENT_JSON /* only the first line of a document */
};

#define FRAGMENT_BIT(kind) (1U << (kind))

struct fragment {
    enum fragment_kind kind;
    struct strbuf text; /* with its blank lines */
    int first_line, key_count;
    int line_count;     /* without the blank lines */
    int appended_count; /* of later fragments that have turned out to be text of this one */
    bool follows_blank_line;
    int first_indent, key_indent; /* of the first line and of the second */
    bool has_comment;             /* of a record that is no job; all that follows may be prose */

    /* from fragment_examine() */
    struct keyvalues words;
    struct job_parts job; /* for a fragment of any kind, which may hold the rest of a job */
    unsigned end_keys;    /* of enum job_end_key, anywhere in the fragment */

    /* private */
    struct keyvalue_buffer buffer;
    struct keyvalue_list job_words;
};

/* The kind of fragment that a line, less its indentation, starts. */
enum fragment_kind fragment_kind_of(const char *line);

/* Make the fragment empty, for a new use. A zeroed fragment is ready for this call. */
void fragment_reset(struct fragment *fragment, enum fragment_kind kind, int first_line,
                    bool follows_blank_line);
void fragment_release(struct fragment *fragment);

/* These two return false once the fragment is longer than any record. */
bool fragment_add_line(struct fragment *fragment, const char *line);
bool fragment_append(struct fragment *fragment, const struct fragment *next);

/* Split the fragment into words. With may_be_of_job, also find the parts of a job among them.
 * Adding text to the fragment makes the results invalid. */
void fragment_examine(struct fragment *fragment, bool may_be_of_job);

/* Whether a line is indented more deeply than the fragment's keys, as the further lines of a node's
 * reason are. */
bool fragment_is_continued_by(const struct fragment *fragment, const char *line);

/* Whether the fragment has keys that scontrol always prints, and that a record made by hand lacks.
 * False for the lines of a topology. */
bool fragment_is_from_scontrol(const struct fragment *fragment);

/* The value of the fragment's first key: a job's id, or a node's name. */
const char *fragment_name(const struct fragment *fragment);

/* --- Where a record ends (record_end.c)
 *
 * A real record is told from an imitation by the keys that scontrol always prints, by the blank
 * line between records, and by the limit on the length of a name. An imitation that gets all three
 * right has the same bytes as a real record, and passes for a real record. */

/* The next fragments of a file, all examined. */
struct lookahead {
    struct fragment *const *v;
    int n;
    unsigned listed; /* FRAGMENT_BIT() of each kind that came earlier in the file */
};

/* How many of the following fragments belong to the record that the first fragment starts. If there
 * are any, append them to the first fragment and ask again. Returns -1 and fills err, naming the
 * job, if the record's end cannot be told. */
int record_end_find(const struct lookahead *fragments, struct error *err);

/* Whether a record is from scontrol and ends in a path or comment, which the next fragment may
 * continue. */
bool record_may_end_in_text(const struct fragment *record);

/* Refuse a job, naming the keys that it lacks: keys that we read, and keys that whole_job has.
 * whole_job is another job of the listing, or NULL. Returns -1. */
int record_refuse_partial_job(const struct fragment *job, const struct fragment *whole_job,
                              struct error *err);

#endif
