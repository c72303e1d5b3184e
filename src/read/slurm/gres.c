/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/gres.h"

#include <string.h>

#include "util/bounds.h"
#include "util/text.h"

/* One "gpu:a100:2(IDX:0,3)" of a list. */
struct entry {
    int64_t count;
    bool is_total;   /* "gres/gpu=N", which covers the typed entries beside it */
    const char *ids; /* NULL without any */
    size_t ids_len;
};

/* Commas inside parentheses do not divide entries. */
static const char *entry_end(const char *at)
{
    at += strcspn(at, ",(");
    if (*at == '(')
        at = strchrnul(at, ')');
    return strchrnul(at, ',');
}

/* Read what follows "gpu". */
static void read_entry(const char *start, const char *end, struct entry *entry)
{
    const char *detail = start + strcspn(start, ",("), *digits = detail, *at;

    *entry = (struct entry){ .count = 1, .is_total = *start == '=' };
    while (digits > start && text_is_digit(digits[-1]))
        digits--;
    if (digits > start && digits < detail && (digits[-1] == ':' || digits[-1] == '='))
        entry->count = text_scan_number(&digits);
    if (detail < end && (at = text_after(detail, "(CNT:")))
        entry->count = text_scan_number(&at);
    if (detail < end && (at = text_after(detail, "(IDX:")) && text_is_digit(*at)) {
        entry->ids = at;
        entry->ids_len = strspn(at, "0123456789,-");
    }
    if (entry->count > INT32_MAX) /* still over every limit, and safe to add up */
        entry->count = INT32_MAX;
    if (entry->count < 0 || text_after(start, "(IDX:N") || text_after(start, "(IDX:)"))
        entry->count = 0;
}

static bool next_gpu_entry(const char **text, struct entry *entry)
{
    while (*text && **text) {
        const char *start = *text, *end = entry_end(start);
        const char *rest = text_after(start, "gpu");

        *text = *end ? end + 1 : end;
        if (!rest)
            rest = text_or(text_after(start, "gres/gpu"), text_after(start, "gres:gpu"));
        if (rest && strchr(":=(,", *rest)) {
            read_entry(rest, end, entry);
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

void gres_hold(struct strbuf *out, const char *text)
{
    struct entry entry;
    int64_t count = 0;
    bool numbered = true;

    strbuf_truncate(out, 0);
    while (next_gpu_entry(&text, &entry)) {
        count += entry.count;
        if (entry.ids) {
            strbuf_separate(out, ",");
            strbuf_add(out, entry.ids, entry.ids_len);
        } else if (entry.count) {
            numbered = false;
        }
    }
    if (!numbered) {
        strbuf_truncate(out, 0);
        strbuf_putc(out, 'x');
        strbuf_number(out, (uint64_t)count, 0);
    }
}

int64_t gres_count_job(const char *tres, const char *per_job, const char *per_node, int64_t nodes)
{
    int64_t count = gres_count(tres);

    if (count == 0)
        count = gres_count(per_job);
    if (count == 0 && (count = gres_count(per_node)) <= MAX_CPUS && nodes > 0 && nodes <= MAX_NODES)
        count *= nodes;
    return count;
}
