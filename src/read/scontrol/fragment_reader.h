/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Hands each whole record of a text to the reader of its kind, and judges the lines between. */
#ifndef LML_READ_SCONTROL_FRAGMENT_READER_H
#define LML_READ_SCONTROL_FRAGMENT_READER_H

#include "read/scontrol/assoc_mgr.h"
#include "read/scontrol/fragment.h"
#include "read/text/input.h"

/* Set builder and in, and leave the rest zero. */
struct fragment_reader {
    struct builder *builder;
    struct input *in;
    unsigned listed; /* FRAGMENT_BIT() of each kind that has been read */

    bool has_scontrol_job;    /* some job is as scontrol prints it, and not made by hand */
    struct error partial_job; /* the refusal of the first job that lacks some of scontrol's keys */
    struct assoc_mgr assoc_mgr;
    int stray_count, first_stray_line; /* of the lines that belong to no record */
};

/* Returns -1 and fills err, with file and line, if the fragment is bad. Changes its text. */
int fragment_read(struct fragment_reader *reader, struct fragment *fragment, struct error *err);

/* Returns -1 and fills err if some jobs are as scontrol prints them, and another is cut short,
 * unless the builder does without jobs. */
int fragment_reader_check_jobs(const struct fragment_reader *reader, struct error *err);

/* Put the file and the line before the text of err. Returns -1. */
int fragment_reader_fail(const struct fragment_reader *reader, int line, struct error *err);

/* Warn of stray lines, and release the reader. */
void fragment_reader_finish(struct fragment_reader *reader);

/* Kinds of lines, which are given without their indentation. */
bool line_says_empty(const char *line); /* such as "No jobs in the system" */
bool line_starts_with_key(const char *text);
bool line_is_comment_or_prompt(const char *text);

#endif
