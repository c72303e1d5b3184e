/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Records on their way from a child process to its parent, which is the same program. */
#ifndef LML_READ_LIBSLURM_RECORD_PIPE_H
#define LML_READ_LIBSLURM_RECORD_PIPE_H

#include <stdbool.h>
#include <stddef.h>

#include "model/fields.h"
#include "util/strbuf.h"

/* What is sent beside records. */
enum pipe_note {
    PIPE_WARNING = KIND_COUNT,
    PIPE_FAILURE,
    PIPE_NO_TOPOLOGY,      /* libslurm does not show the topology; ask scontrol */
    PIPE_TOPOLOGY_FAILURE, /* libslurm cannot get the topology; the text says why */
    PIPE_NO_CPUS,          /* libslurm cannot give the CPU ids of jobs; the text says why */
    PIPE_END
};

/* The child's end, which is the child's standard output. A zeroed writer is ready. */
struct pipe_writer {
    struct strbuf unsent;
    struct pool pool;         /* for the resources of what is to be sent */
    struct strtab sent_lists; /* the addresses of the lists of resources sent so far */
};

/* pipe_put() takes a record of any kind but a job. */
void pipe_put(struct pipe_writer *writer, enum kind kind, const void *record);
void pipe_put_job(struct pipe_writer *writer, const struct job *job,
                  const struct allocation_groups *groups);

/* text may be NULL. PIPE_END sends all that is left. */
void pipe_put_note(struct pipe_writer *writer, enum pipe_note note, const char *text);

/* The parent's end. Set bytes and pool, and zero the other members. */
struct pipe_reader {
    const struct strbuf *bytes; /* all that the child wrote */
    struct pool *pool;          /* for the resources of what is received */
    size_t offset;
    bool is_cut_short;
    struct allocation_groups groups;
    struct idranges ranges;
    struct VEC_OF(const struct resources *) lists; /* by their number */
};

void pipe_reader_release(struct pipe_reader *reader);

/* An item borrows from the reader, until the next call of pipe_get(). */
struct pipe_item {
    int tag; /* an enum kind or an enum pipe_note */
    union record record;
    const struct allocation_groups *groups; /* of a job */
    const char *text;                       /* of a note */
};

/* Returns false if no whole item is left. */
bool pipe_get(struct pipe_reader *reader, struct pipe_item *item);

#endif
