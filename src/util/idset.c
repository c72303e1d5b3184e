/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/idset.h"

#include <stdbool.h>

#include "util/bounds.h"
#include "util/text.h"

/* Read the range at *text, and step over it and its comma. *text stays if it is malformed. */
static bool scan_range(const char **text, struct idrange *range)
{
    const char *at = *text;
    int64_t first = text_scan_number(&at);
    int64_t last = first;

    if (*at == '-') {
        at++;
        last = text_scan_number(&at);
    }
    if (first < 0 || last < first || last >= MAX_CPUS)
        return false;
    if (*at && *at != ',')
        return false;
    *range = (struct idrange){ (int)first, (int)last };
    *text = *at ? at + 1 : at;
    return true;
}

int idranges_parse(struct idranges *ranges, const char *text, struct error *err)
{
    struct idrange range;

    while (scan_range(&text, &range))
        vec_push(ranges, range);
    if (*text)
        return error_set(err, "\"%.40s\" is not a list of ids within the limit of %d CPUs a node",
                         text, MAX_CPUS);
    return 0;
}

void idranges_add_set(struct idranges *ranges, const struct idset *set)
{
    for (int i = 0; i < set->range_count; i++)
        vec_push(ranges, set->ranges[i]);
}

static int compare_ranges(const void *a, const void *b)
{
    const struct idrange *x = a, *y = b;

    return ORDER(x->first, y->first);
}

int idranges_normalize(struct idranges *ranges)
{
    int kept = 0;
    int count = 0;

    vec_sort(ranges, compare_ranges);
    for (int i = 0; i < ranges->n; i++) {
        struct idrange *previous = kept ? &ranges->v[kept - 1] : NULL;

        if (!previous || ranges->v[i].first > previous->last + 1)
            ranges->v[kept++] = ranges->v[i];
        else if (ranges->v[i].last > previous->last)
            previous->last = ranges->v[i].last;
    }
    ranges->n = kept;
    for (int i = 0; i < kept; i++)
        count += ranges->v[i].last - ranges->v[i].first + 1;
    return count;
}

void idranges_format(struct strbuf *out, const struct idrange *ranges, int count)
{
    for (int i = 0; i < count; i++) {
        struct idrange range = ranges[i];

        if (i > 0)
            strbuf_putc(out, ',');
        strbuf_number(out, (uint64_t)range.first, 0);
        if (range.last > range.first) {
            strbuf_putc(out, '-');
            strbuf_number(out, (uint64_t)range.last, 0);
        }
    }
}

void idset_format(struct strbuf *out, const struct idset *set)
{
    idranges_format(out, set->ranges, set->range_count);
}

int idset_highest(const struct idset *set)
{
    return set->range_count ? set->ranges[set->range_count - 1].last : -1;
}
