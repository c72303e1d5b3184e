/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The reports of "lml_slurm fit". */
#ifndef LML_WRITE_TEXT_FIT_FIT_H
#define LML_WRITE_TEXT_FIT_FIT_H

#include <stdio.h>

#include "analyse/fit/job_list.h"
#include "analyse/fit/room.h"
#include "analyse/policy/line.h"
#include "write/text/table/json.h"

struct fit_report {
    const struct snapshot *snap;
    const struct job_request *request;
    const struct room *room;    /* NULL for the text of a start, and if not sought */
    const struct start *start;  /* NULL under --room */
    bool with_all_options;      /* else the text has only the best few */
    struct place_in_line place; /* zeroed to leave the place out */
};

/* Errors show on the stream. */
void fit_write_start(FILE *stream, const struct fit_report *report);
void fit_write_room(FILE *stream, const struct fit_report *report);
void fit_write_json(FILE *stream, const struct fit_report *report);

/* For several jobs: a line each, the counts by cause, and the JSON. */
void fit_write_list(FILE *stream, const struct snapshot *snap, const struct job_list *list);
void fit_write_counts(FILE *stream, const struct snapshot *snap, const struct job_list *list);
void fit_write_list_json(FILE *stream, const struct snapshot *snap, const struct job_list *list);

/* The parts of the text of a start, in their order, so that the web page can lay out each part. A
 * part that has nothing to say writes nothing. */
struct fit_part {
    const char *name; /* NULL ends the table */
    void (*write)(FILE *stream, const struct fit_report *report);
};

extern const struct fit_part fit_start_parts[];

/* --- What the reports share */

/* options.c: the places, as a table under a heading, and as the JSON member "options". */
void fit_options_write_text(FILE *stream, const struct fit_report *report,
                            const struct fit_options *options);
void fit_options_write_json(struct jsonout *out, const struct fit_report *report,
                            const struct fit_options *options);

/* list.c: the start in each partition. */
void fit_write_partitions(FILE *stream, const struct fit_report *report);
json_t *fit_partitions_json(const struct fit_report *report);

/* parts.c */
void fit_write_request(FILE *stream, const struct fit_report *report);
void fit_write_remarks(FILE *stream, const struct fit_report *report);
void fit_write_why_not(FILE *stream, const struct snapshot *snap, const struct why_not *why_not);
void fit_write_smaller(FILE *stream, const char *heading, const struct smaller_requests *smaller);

/* Append " (in 13 h 50 min)"; nothing for a delay of 0 or less. */
void fit_format_delay(struct strbuf *text, int64_t delay_s);

#endif
