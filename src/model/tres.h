/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Amounts of Slurm's trackable resources, in which its accounting sets limits. */
#ifndef LML_MODEL_TRES_H
#define LML_MODEL_TRES_H

#include <stdbool.h>
#include <stdint.h>

#include "model/pool.h"
#include "util/error.h"

#define TRES_LICENSE_PREFIX "license/"

struct tres {
    const char *name; /* as Slurm spells it: "cpu", "mem" (in MiB), "gres/gpu:a100" */
    int64_t count;
};

/* A pooled list, in order of name. The empty list is NULL. */
struct tres_list {
    int n;
    struct tres v[];
};

/* A list in the making. The names are on loan. */
struct tres_draft VEC_OF(struct tres);

static inline int tres_length(const struct tres_list *list)
{
    return list ? list->n : 0;
}

/* Make a list of the draft, and release the draft. Of a name that is repeated, one count stays. */
const struct tres_list *tres_finish(struct pool *pool, struct tres_draft *draft);

/* NONE if the list lacks the name. */
int64_t tres_count(const struct tres_list *list, const char *name);

/* The part of list whose names are in other too. */
const struct tres_list *tres_also_in(struct pool *pool, const struct tres_list *list,
                                     const struct tres_list *other);

/* The lists may be of different pools. */
bool tres_equal(const struct tres_list *a, const struct tres_list *b);

/* Append "cpu=128,gres/gpu=8". */
void tres_format(struct strbuf *out, const struct tres_list *list);

/* The reverse of tres_format(). Returns -1 and fills err if text is no such list. */
int tres_parse(struct pool *pool, const char *text, const struct tres_list **list,
               struct error *err);

#endif
