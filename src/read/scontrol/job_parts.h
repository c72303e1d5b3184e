/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The three parts of a job's record.
 *
 * scontrol quotes nothing, so a job's name and comment can hold anything, even text that looks
 * like Slurm's own keys. Only the keys of the body can be trusted. */
#ifndef LML_READ_SCONTROL_JOB_PARTS_H
#define LML_READ_SCONTROL_JOB_PARTS_H

#include <stdbool.h>

#include "read/scontrol/keyvalue.h"
#include "util/error.h"
#include "util/strbuf.h"

struct job_parts {
    struct keyvalues header; /* the ids, and then the name */
    struct keyvalues body;   /* from UserId on; Slurm alone writes it. Never empty */
    struct keyvalues tail;   /* commands, paths and comments, and a few more keys among them */
    bool is_complete;        /* the body has all the keys that scontrol always prints */
};

/* Returns -1 and fills err if the record has no body, or two that are equally likely. */
int job_parts_find(struct keyvalues record, struct job_parts *parts, struct error *err);

/* Append the keys, of those that scontrol always prints, that the body of a record lacks. */
void job_parts_list_missing(struct keyvalues record, struct strbuf *keys);

#endif
