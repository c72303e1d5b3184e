/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/gres.h"

#include <stdlib.h>
#include <string.h>

#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

/* --- The syntax of one entry */

#define NO_TYPE "(null)"
#define SEPARATORS "," TEXT_BLANKS
#define WORD_ENDS ":=(" SEPARATORS

struct word {
    const char *start;
    size_t len;
};

static bool word_is(struct word word, const char *text)
{
    return text_after(word.start, text) == word.start + word.len;
}

static struct word scan_word(const char **at)
{
    struct word word = { *at,
                         text_after(*at, NO_TYPE) ? strlen(NO_TYPE) : strcspn(*at, WORD_ENDS) };

    *at += word.len;
    return word;
}

/* "4" or "4G"; NONE for any other word, such as the type "1g.10gb". */
static int64_t count_of(struct word word)
{
    static const char suffixes[] = "kmgtp";
    size_t digits = strspn(word.start, "0123456789");
    const char *at = word.start;
    int64_t count = text_scan_number(&at);
    const char *suffix;

    if (digits == 0 || digits + 1 < word.len)
        return NONE;
    if (count < 0)
        count = RESOURCE_MAX_COUNT;
    if (digits == word.len)
        return count;
    suffix = strchr(suffixes, text_to_lower(word.start[digits]));
    if (!suffix)
        return NONE;
    for (const char *step = suffixes; step <= suffix; step++)
        count = MIN(count, RESOURCE_MAX_COUNT) * 1024;
    return count;
}

/* The words behind the name: a type, "no_consume" and a count, each of which may be missing. */
static void read_words(const char **at, struct gres_entry *entry, struct pool *pool)
{
    while (**at == ':' || **at == '=') {
        struct word word;
        bool is_last;

        (*at)++;
        word = scan_word(at);
        is_last = **at != ':' && **at != '=';
        if (is_last && count_of(word) != NONE) {
            entry->resource.count = MIN(count_of(word), RESOURCE_MAX_COUNT);
            entry->states_count = true;
        } else if (!word_is(word, NO_TYPE) && !word_is(word, "no_consume")) {
            entry->resource.type = pool_text_n(pool, word.start, word.len);
        }
    }
}

/* What stands in parentheses, which may hold commas. */
static void read_detail(const char **at, struct gres_entry *entry)
{
    const char *counted = text_after(*at, "(CNT:");
    const char *ids = text_after(*at, "(IDX:");

    if (**at != '(')
        return;
    entry->sockets = text_after(*at, "(S:");
    if (counted) {
        int64_t count = text_scan_number(&counted);

        entry->resource.count = MIN(MAX(count, 0), RESOURCE_MAX_COUNT);
        entry->states_count = true;
    } else if (ids && text_is_digit(*ids)) {
        entry->ids = ids;
    } else if (ids && !entry->states_count) {
        entry->resource.count = 0;
    } else if (text_is_digit((*at)[1]) || text_after(*at, "(-/")) {
        entry->shares = *at + 1;
    }
    *at = strchrnul(*at, ')');
}

/* Returns false for an entry without a name. */
static bool read_entry(const char **at, struct gres_entry *entry, struct pool *pool)
{
    struct word name;

    *entry = (struct gres_entry){ .resource = { .kind = RESOURCE_GPU, .count = 1 } };
    while (text_after(*at, "gres/") || text_after(*at, "gres:")) {
        entry->has_prefix = true;
        *at += strlen("gres/");
    }
    name = scan_word(at);
    read_words(at, entry, pool);
    read_detail(at, entry);
    *at += strcspn(*at, SEPARATORS);
    if (word_is(name, "gpu"))
        return true;
    entry->resource.kind = RESOURCE_GRES;
    entry->resource.name = pool_text_n(pool, name.start, name.len);
    return entry->resource.name && !word_is(name, NO_TYPE) && !word_is(name, "N/A");
}

bool gres_entry_next(const char **text, struct gres_entry *entry, struct pool *pool)
{
    if (!*text)
        return false;
    for (*text += strspn(*text, SEPARATORS); **text; *text += strspn(*text, SEPARATORS)) {
        if (read_entry(text, entry, pool))
            return true;
    }
    return false;
}

/* --- Whole lists */

const struct resources *gres_parse(struct pool *pool, const char *text)
{
    const struct resources *list = NULL;
    struct gres_entry entry;

    while (gres_entry_next(&text, &entry, pool)) {
        bool is_cpus = !entry.has_prefix && text_equal(entry.resource.name, "cpu"); /* of a task */

        if (!is_cpus)
            resources_add(pool, &list, entry.resource);
    }
    return list;
}

const char *gres_parse_sockets(struct pool *pool, const char *text)
{
    struct strbuf list = { 0 };
    struct gres_entry entry;

    if (!text || !strstr(text, "(S:"))
        return NULL;
    while (gres_entry_next(&text, &entry, pool)) {
        if (entry.resource.kind != RESOURCE_GPU || !entry.sockets)
            continue;
        strbuf_separate(&list, " ");
        strbuf_printf(&list, "%s=", text_or(entry.resource.type, ""));
        strbuf_add(&list, entry.sockets, strspn(entry.sockets, "0123456789,-"));
    }
    return pool_take_text(pool, &list);
}

/* In a list of TRES, an entry without a type is the sum over all types. Subtract the typed entries
 * from it: "gres/gpu=4,gres/gpu:a100=3" leaves 1 GPU without a type. */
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

/* Append the index of each GPU of which shares are held: "3/4,0/4" gives GPU 0. From Slurm 26.05, a
 * GPU that is held whole has "-/4". */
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
    list = xstrndup(entry->ids, strspn(entry->ids, "0123456789,-"));
    rc = idranges_parse(ranges, list, err);
    free(list);
    return rc;
}

/* The number of GPUs behind an entry of shares in GresUsed; NONE if the entry does not tell. */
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

/* Slurm cuts a long list of indices short. Fewer indices than the count are therefore ignored. */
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
