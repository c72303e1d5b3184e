/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Records on their way from a child process to its parent, which is the same program. */
#ifndef LML_READ_LIBSLURM_RECORD_PIPE_H
#define LML_READ_LIBSLURM_RECORD_PIPE_H

#include <stddef.h>

#include "model/snapshot.h"
#include "util/strbuf.h"

/* What is not a record. */
enum record_pipe_note {
    PIPE_TOPOLOGY = KIND_COUNT, /* as "scontrol show topology" prints it */
    PIPE_WARNING,
    PIPE_FAILURE,
    PIPE_NO_TOPOLOGY, /* libslurm hides it; ask scontrol */
    PIPE_NO_CPUS,     /* likewise for the CPUs of jobs; the text says why */
    PIPE_END
};

/* Append to out, which is sent to standard output as it fills and at WIRE_END. */
void record_pipe_put(struct strbuf *out, enum kind kind, const void *record);
void record_pipe_put_note(struct strbuf *out, enum record_pipe_note note, const char *text);

struct record_pipe_item {
    int tag; /* an enum kind or an enum wire_note */
    union record record;
    const char *text;
};

/* Take the item at *offset, which borrows from bytes. Returns false if no whole one is left. */
bool record_pipe_get(const struct strbuf *bytes, size_t *offset, struct record_pipe_item *item);

#endif
