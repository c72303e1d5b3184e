/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/gres.h"

#include <stdlib.h>
#include <string.h>

#include "read/slurm/gres_entry.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

const struct resources *gres_parse(struct pool *pool, const char *text)
{
    const struct resources *list = NULL;
    struct gres_entry entry;

    while (gres_entry_next(&text, &entry, pool)) {
        bool is_cpus = !entry.has_prefix && text_equal(entry.resource.name, "cpu"); /* a task's */

        if (!is_cpus)
            resources_add(pool, &list, entry.resource);
    }
    return list;
}

/* Leave in each entry without a type only what those with one do not account for. */
static void take_types_out_of_sums(struct pool *pool, const struct resources **list)
{
    const struct resources *with_sums = *list;

    FOR_EACH_RESOURCE (sum, with_sums) {
        struct resource rest = *sum;
        int64_t typed = resources_sum(with_sums, sum) - sum->count;

        if (sum->type || typed == 0)
            continue;
        rest.count -= typed;
        if (rest.count > 0)
            resources_put(pool, list, rest);
        else
            resources_remove(pool, list, sum);
    }
}

const struct resources *gres_parse_tres(struct pool *pool, const char *text)
{
    const struct resources *list = NULL;
    struct gres_entry entry;

    text = text ? strstr(text, "gres/") : NULL;
    while (gres_entry_next(&text, &entry, pool)) {
        if (entry.has_prefix)
            resources_put(pool, &list, entry.resource);
    }
    take_types_out_of_sums(pool, &list);
    return list;
}

/* Append the position of each GPU of which "3/4,0/4" says that shares are held. From Slurm 26.05,
 * one that is held whole has "-/4". */
static void add_shared_gpus(struct idranges *ranges, const char *shares)
{
    for (int gpu = 0; gpu < MAX_CPUS; gpu++) {
        if (text_scan_number(&shares) > 0)
            vec_push(ranges, (struct idrange){ gpu, gpu });
        shares += strcspn(shares, ",)");
        if (*shares != ',')
            break;
        shares++;
    }
}

static int add_ids(struct idranges *ranges, const struct gres_entry *entry, struct error *err)
{
    char *list;
    int rc;

    if (entry->shares && resource_is_share(&entry->resource))
        add_shared_gpus(ranges, entry->shares);
    if (!entry->ids)
        return 0;
    list = xcheck(strndup(entry->ids, strspn(entry->ids, "0123456789,-")));
    rc = idranges_parse(ranges, list, err);
    free(list);
    return rc;
}

/* The GPUs behind an entry of shares in GresUsed; NONE if it does not tell. */
static int64_t count_shared_gpus(const struct gres_entry *entry)
{
    struct idranges ranges = { 0 };
    struct error malformed;
    int64_t count = NONE;

    if (add_ids(&ranges, entry, &malformed) == 0 && ranges.n > 0)
        count = idranges_normalize(&ranges);
    free(ranges.v);
    return count;
}

const struct resources *gres_parse_used(struct pool *pool, const char *text, bool *gpus_are_known)
{
    const struct resources *list = NULL;
    struct gres_entry entry;

    *gpus_are_known = true;
    while (gres_entry_next(&text, &entry, pool)) {
        struct resource gpus = { .kind = RESOURCE_GPU, .type = entry.resource.type };

        resources_add(pool, &list, entry.resource);
        if (!resource_is_share(&entry.resource) || entry.resource.count == 0)
            continue;
        gpus.count = count_shared_gpus(&entry);
        if (gpus.count == NONE)
            *gpus_are_known = false;
        else
            resources_add(pool, &list, gpus);
    }
    return list;
}

/* Slurm cuts a long list of indices short. What is left of it is then of no use. */
static void give_ids(struct pool *pool, struct gres_entry *entry, struct idranges *ranges)
{
    const struct idset *ids = pool_idset(pool, ranges);

    if (resource_is_share(&entry->resource)) {
        entry->resource.ids = ids;
    } else if (!entry->states_count || entry->resource.count <= ids->count) {
        entry->resource.count = ids->count;
        entry->resource.ids = ids;
    }
}

int gres_read_held(struct pool *pool, const struct resources **held, const char *text,
                   struct error *err)
{
    struct idranges ranges = { 0 };
    struct gres_entry entry;
    int rc = 0;

    while (rc == 0 && gres_entry_next(&text, &entry, pool)) {
        ranges.n = 0;
        rc = add_ids(&ranges, &entry, err);
        if (ranges.n > 0)
            give_ids(pool, &entry, &ranges);
        if (entry.resource.count > 0)
            resources_add(pool, held, entry.resource);
    }
    if (!resources_find(*held, RESOURCE_GPU))
        resources_put_count(pool, held, RESOURCE_GPU, 0);
    free(ranges.v);
    return rc;
}

const char *tres_value(const char *text, const char *name)
{
    while (text && *text) {
        const char *value = text_after(text_after(text, name), "=");

        if (value)
            return value;
        text += strcspn(text, ",");
        text += strspn(text, ",");
    }
    return NULL;
}
