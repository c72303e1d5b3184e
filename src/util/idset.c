/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/idset.h"

#include <stdlib.h>

#include "util/bounds.h"
#include "util/text.h"
#include "util/vec.h"

bool idset_next(const char **set, struct idrange *range)
{
    const char *at = *set;
    int64_t first = text_scan_number(&at), last = first;

    if (*at == '-') {
        at++;
        last = text_scan_number(&at);
    }
    if (first < 0 || last < first || last >= MAX_CPUS || (*at && *at != ','))
        return false;
    *range = (struct idrange){ (int)first, (int)last };
    *set = *at ? at + 1 : at;
    return true;
}

void idset_append(struct strbuf *out, struct idrange range)
{
    if (out->len && text_is_digit(out->data[out->len - 1]))
        strbuf_putc(out, ',');
    strbuf_number(out, (uint64_t)range.first, 0);
    if (range.last > range.first) {
        strbuf_putc(out, '-');
        strbuf_number(out, (uint64_t)range.last, 0);
    }
}

static int compare_ranges(const void *a, const void *b)
{
    return ORDER(((const struct idrange *)a)->first, ((const struct idrange *)b)->first);
}

int idset_normalize(struct strbuf *out, const char *set, struct error *err)
{
    struct VEC_OF(struct idrange) ranges = { 0 };
    struct idrange range;
    int count = 0;

    while (idset_next(&set, &range))
        vec_push(&ranges, range);
    vec_sort(&ranges, compare_ranges);
    strbuf_truncate(out, 0);
    for (int i = 0; i < ranges.n;) {
        for (range = ranges.v[i++]; i < ranges.n && ranges.v[i].first <= range.last + 1; i++) {
            if (ranges.v[i].last > range.last)
                range.last = ranges.v[i].last;
        }
        idset_append(out, range);
        count += range.last - range.first + 1;
    }
    free(ranges.v);
    if (*set)
        return error_set(err, "\"%.40s\" is not a list of ids within the limit of %d CPUs a node",
                         set, MAX_CPUS);
    return count;
}
