/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A piece of scontrol's text: a line that looks like the start of a record, and the lines up to
 * the next such line.
 *
 * As a rule a piece is a record. But a user can put a line end into a job's name or comment, and
 * after it what looks like the start of another record. The keys that a piece has tell the two
 * apart. */
#ifndef LML_READ_SCONTROL_PIECE_H
#define LML_READ_SCONTROL_PIECE_H

#include <stdbool.h>

#include "util/strbuf.h"

enum piece_kind {
    PIECE_NONE,
    PIECE_NODE,
    PIECE_JOB,
    PIECE_PARTITION,
    PIECE_RESERVATION,
    PIECE_LICENSE,
    PIECE_CONFIG,
    PIECE_UNUSED, /* of a listing that we know and do not read */
    PIECE_TOPOLOGY
};

struct piece {
    enum piece_kind kind;
    struct strbuf text;
    int first_line, line_count, key_count;
    bool follows_blank_line;
    unsigned landmarks; /* of a job: which of a few telling keys it has */
};

/* What a line, less its indentation, starts. */
enum piece_kind piece_kind_of(const char *line);

/* Make it empty, for a new use. */
void piece_reset(struct piece *piece, enum piece_kind kind, int first_line,
                 bool follows_blank_line);

/* These two return false once the piece is longer than any record. */
bool piece_add_line(struct piece *piece, const char *line);
bool piece_merge(struct piece *piece, const struct piece *next);

/* Whether it has the keys that the body of every job has: owner, state, partition and size. */
bool piece_has_body(const struct piece *piece);

/* Whether it is a job's, and stops before its state, and so inside its name. */
bool piece_stops_in_name(const struct piece *piece);

/* Whether it is a job's, of several lines, and stops inside the command or a comment. */
bool piece_stops_in_tail(const struct piece *piece);

/* Whether next, which looks like the start of a job, is more of the job before it. */
bool piece_continues(const struct piece *before, const struct piece *next);

/* Whether one of two jobs lacks a body, and could as well be part of the other's free text as a
 * job that was cut short. */
bool piece_is_ambiguous(const struct piece *before, const struct piece *next);

#endif
