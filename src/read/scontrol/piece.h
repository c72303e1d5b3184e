/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A piece of scontrol's text: a line that looks like the start of a record, and the lines up to
 * the next such line.
 *
 * As a rule a piece is a record. But a name or a comment can hold a line end, and after it what
 * looks like the start of another record. extent.h tells the two apart. */
#ifndef LML_READ_SCONTROL_PIECE_H
#define LML_READ_SCONTROL_PIECE_H

#include <stdbool.h>

#include "read/scontrol/job_parts.h"
#include "read/scontrol/keyvalue.h"
#include "util/strbuf.h"

enum piece_kind {
    PIECE_OTHER, /* lines of no record: prompts, titles, errors, "No jobs in the system" */
    PIECE_NODE,
    PIECE_JOB,
    PIECE_PARTITION,
    PIECE_RESERVATION,
    PIECE_LICENSE,
    PIECE_CONFIG,
    PIECE_UNUSED, /* of a listing that we know and do not read */
    PIECE_TOPOLOGY,
    PIECE_JSON /* only the first line of a document */
};

#define PIECE_BIT(kind) (1U << (kind))

struct piece {
    enum piece_kind kind;
    struct strbuf text; /* with its blank lines */
    int first_line, key_count;
    int line_count; /* without the blank ones */
    bool follows_blank_line;
    int first_indent, key_indent; /* of its first line and of its second */
    bool has_comment;             /* of a node or reservation; all that follows may be prose */

    /* from piece_examine() */
    struct keyvalues words;
    struct job_parts job; /* for a piece of any kind, which may hold the rest of a job */
    unsigned closings;    /* of enum job_closing, anywhere in it */

    /* private */
    struct keyvalue_buffer buffer;
    struct keyvalue_list job_words;
};

/* What a line, less its indentation, starts. */
enum piece_kind piece_kind_of(const char *line);

/* Make it empty, for a new use. A zeroed one is ready for this. */
void piece_reset(struct piece *piece, enum piece_kind kind, int first_line,
                 bool follows_blank_line);
void piece_release(struct piece *piece);

/* These two return false once the piece is longer than any record. */
bool piece_add_line(struct piece *piece, const char *line);
bool piece_append(struct piece *piece, const struct piece *next);

/* Find its words, and with may_be_of_job what it has of a job. Adding text undoes this. */
void piece_examine(struct piece *piece, bool may_be_of_job);

/* Whether a line is indented more deeply than the piece's keys, as the further lines of a node's
 * reason are. */
bool piece_is_continued_by(const struct piece *piece, const char *line);

/* Whether it is a record with the keys by which one of scontrol's differs from one that is made by
 * hand. No line of a topology is. */
bool piece_is_from_scontrol(const struct piece *piece);

/* The value of its first key: a job's id, or a node's name. */
const char *piece_name(const struct piece *piece);

#endif
