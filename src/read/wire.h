/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Records on their way from a child process to its parent, which is the same program. */
#ifndef LML_READ_WIRE_H
#define LML_READ_WIRE_H

#include <stddef.h>

#include "model/snapshot.h"
#include "util/strbuf.h"

/* What is not a record. */
enum wire_note {
    WIRE_TOPOLOGY = KIND_COUNT, /* as "scontrol show topology" prints it */
    WIRE_WARNING,
    WIRE_FAILURE,
    WIRE_NO_TOPOLOGY, /* libslurm hides it; ask scontrol */
    WIRE_NO_CPUS,     /* likewise for the CPUs of jobs; the text says why */
    WIRE_END
};

/* Append to out, which is sent to standard output as it fills and at WIRE_END. */
void wire_put(struct strbuf *out, enum kind kind, const void *record);
void wire_put_note(struct strbuf *out, enum wire_note note, const char *text);

struct wire_item {
    int tag; /* an enum kind or an enum wire_note */
    union record record;
    const char *text;
};

/* Take the item at *offset, which borrows from bytes. Returns false if no whole one is left. */
bool wire_get(const struct strbuf *bytes, size_t *offset, struct wire_item *item);

#endif
