/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The parts of a job's record, told from the user's text in the record.
 *
 * scontrol quotes nothing. A job's name, MCS label, WCKey, network, command, paths and comments can
 * hold anything, even line ends and Slurm's own keys. Only the lines from JobState to Features have
 * no such text. */
#ifndef LML_READ_SCONTROL_JOB_PARTS_H
#define LML_READ_SCONTROL_JOB_PARTS_H

#include <stdbool.h>
#include <stdint.h>

#include "read/scontrol/keyvalue.h"
#include "util/strbuf.h"

enum {
    MAX_JOB_NAME_BYTES = 1024 /* slurmctld refuses a longer name or comment */
};

/* The keys near a record's end, behind the body. Only some records have each. */
enum job_end_key {
    END_KEY_WORK_DIR = 1 << 0,
    END_KEY_STDIO = 1 << 1, /* StdIn, of a batch job; it comes behind the comments */
    END_KEY_POWER = 1 << 2  /* before Slurm 24.05 */
};

struct job_parts {
    struct keyvalues header; /* the ids, and then the name */
    struct keyvalues body;   /* from UserId up to Command, without the words of any free text */
    struct keyvalues tail;   /* Slurm's own words among the paths and comments */
    const char *name_end;    /* in the record's text */
    const char *fault;       /* why the job cannot be read, or NULL */

    const char *label_start, *label_end; /* of the MCS label, which may hold blanks; or NULL */

    uint64_t keys;     /* a bit for each key of the body that every release prints */
    unsigned end_keys; /* of enum job_end_key, behind the body */
    bool has_state;
    bool has_lines;        /* the record is not in the layout of -o */
    bool is_batch;         /* or the record does not say */
    bool is_from_scontrol; /* the record is not made by hand */
    bool is_complete;      /* the record has all the lines that we read */
    bool has_comment;      /* or other prose of the user's, in the tail */
    bool has_burst_buffer;
    bool ends_in_text; /* no key of Slurm's follows the last path or comment */
};

/* The parts borrow from record and from storage, which is overwritten. Any text can be divided; a
 * text without a JobState is all body. */
struct job_parts job_parts_find(struct keyvalues record, struct keyvalue_list *storage);

/* The bits of enum job_end_key whose keys are anywhere among the words. */
unsigned job_parts_end_keys_in(struct keyvalues words);

/* Whether Slurm would accept a name as long as the text from the JobName in header up to end, plus
 * more bytes. */
bool job_parts_name_fits(struct keyvalues header, const char *end, size_t more);

/* The bytes from start to end that count towards a name's length: all but the indentation. */
size_t job_parts_text_size(const char *start, const char *end);

/* The number of whole_job's lines, from JobState to Features, of which the record has some keys but
 * not all. Deleting lines from a listing breaks no line, and cutting a listing short breaks one
 * line. */
int job_parts_broken_lines(const struct job_parts *parts, const struct job_parts *whole_job);

/* Append the keys that the body lacks: keys that we read, and keys that whole_job has. whole_job
 * may be NULL. */
void job_parts_list_missing(const struct job_parts *parts, const struct job_parts *whole_job,
                            struct strbuf *keys);

#endif
