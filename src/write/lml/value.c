/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/value.h"

#include "model/gres_text.h"
#include "util/timestamp.h"
#include "write/lml/allocations.h"

static void format_flags(struct strbuf *out, const struct field *field, int64_t flags)
{
    for (int bit = 0; field->bit_names[bit]; bit++) {
        if (flags & (INT64_C(1) << bit)) {
            strbuf_separate(out, ",");
            strbuf_puts(out, field->bit_names[bit]);
        }
    }
}

static void format_number(struct strbuf *out, const struct field *field, int64_t number)
{
    if (field->type == FIELD_TIME) {
        timestamp_format(out, number);
    } else if (field->type == FIELD_FLAGS) {
        format_flags(out, field, number);
    } else if (field->type == FIELD_HUNDREDTHS) {
        strbuf_number(out, (uint64_t)number / 100, 0);
        strbuf_putc(out, '.');
        strbuf_number(out, (uint64_t)number % 100, 2);
    } else {
        strbuf_number(out, (uint64_t)number, 0);
    }
}

const char *lml_format_value(const struct snapshot *snap, const struct field *field,
                             const void *record, struct strbuf *scratch)
{
    if (field_is_text(field))
        return field_text(field, record);
    if (!field_is_set(field, record))
        return NULL;
    strbuf_truncate(scratch, 0);
    if (field_is_number(field))
        format_number(scratch, field, field_number(field, record));
    else if (field->type == FIELD_GRES)
        gres_format(scratch, field_resources(field, record));
    else
        lml_format_allocations(scratch, snap, field, record);
    return scratch->len ? scratch->data : NULL;
}
