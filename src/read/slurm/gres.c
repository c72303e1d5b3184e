/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/gres.h"

#include <stdlib.h>
#include <string.h>

#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

/* One "gpu:a100:2(IDX:0,3)" of a list. */
struct entry {
    int64_t count;
    bool is_total;   /* "gres/gpu=N", which covers the typed entries beside it */
    const char *ids; /* the text after "IDX:"; NULL if no index follows */
};

/* Commas inside parentheses do not divide entries. */
static const char *entry_end(const char *at)
{
    at += strcspn(at, ",(");
    if (*at == '(')
        at = strchrnul(at, ')');
    return strchrnul(at, ',');
}

/* The number that ends the text before end, behind a ":" or "="; 1 if there is none. */
static int64_t trailing_count(const char *start, const char *end)
{
    const char *digits = end;

    while (digits > start && text_is_digit(digits[-1]))
        digits--;
    if (digits == start || digits == end)
        return 1;
    if (digits[-1] != ':' && digits[-1] != '=')
        return 1;
    return text_scan_number(&digits);
}

/* Read what follows "gpu". */
static struct entry read_entry(const char *start)
{
    const char *detail = start + strcspn(start, ",(");
    const char *counted = text_after(detail, "(CNT:");
    const char *ids = text_after(detail, "(IDX:");
    struct entry entry = { .is_total = *start == '=' };

    entry.count = counted ? text_scan_number(&counted) : trailing_count(start, detail);
    if (ids && text_is_digit(*ids))
        entry.ids = ids;
    if (entry.count < 0 || text_after(start, "(IDX:N") || text_after(start, "(IDX:)"))
        entry.count = 0;
    entry.count = MIN(entry.count, INT32_MAX); /* still over every limit, and safe to add up */
    return entry;
}

/* What follows the name in an entry for GPUs; NULL in any other. */
static const char *after_gpu(const char *entry)
{
    static const char *const names[] = { "gpu", "gres/gpu", "gres:gpu" };

    for (int i = 0; i < ARRAY_LEN(names); i++) {
        const char *rest = text_after(entry, names[i]);

        if (rest && strchr(":=(,", *rest))
            return rest;
    }
    return NULL;
}

static bool next_gpu_entry(const char **text, struct entry *entry)
{
    while (*text && **text) {
        const char *rest = after_gpu(*text);
        const char *end = entry_end(*text);

        *text = *end ? end + 1 : end;
        if (rest) {
            *entry = read_entry(rest);
            return true;
        }
    }
    return false;
}

int64_t gres_count(const char *text)
{
    struct entry entry;
    int64_t sum = 0;

    while (next_gpu_entry(&text, &entry)) {
        if (entry.is_total)
            return entry.count;
        sum += entry.count;
    }
    return sum;
}

static int add_ids(struct idranges *ranges, const char *ids, struct error *err)
{
    char *list = xcheck(strndup(ids, strspn(ids, "0123456789,-")));
    int rc = idranges_parse(ranges, list, err);

    free(list);
    return rc;
}

int gres_read_held(struct pool *pool, const struct resources **held, const char *text,
                   struct error *err)
{
    struct resource gpus = { .kind = RESOURCE_GPU };
    struct idranges ranges = { 0 };
    bool all_have_ids = true;
    struct entry entry;
    int rc = 0;

    while (rc == 0 && next_gpu_entry(&text, &entry)) {
        gpus.count += entry.count;
        if (entry.ids)
            rc = add_ids(&ranges, entry.ids, err);
        else if (entry.count > 0)
            all_have_ids = false;
    }
    if (all_have_ids && ranges.n > 0)
        gpus = resource_of_ids(pool, RESOURCE_GPU, &ranges);
    resources_put(pool, held, gpus);
    free(ranges.v);
    return rc;
}

int64_t gres_count_job(const char *tres, const char *per_job, const char *per_node, int64_t nodes)
{
    int64_t count = gres_count(tres);

    if (count == 0)
        count = gres_count(per_job);
    if (count > 0)
        return count;
    count = gres_count(per_node);
    if (count > MAX_CPUS || nodes < 1 || nodes > MAX_NODES)
        return count;
    return count * nodes;
}
