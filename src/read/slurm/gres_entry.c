/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/gres_entry.h"

#include <string.h>

#include "util/text.h"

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
