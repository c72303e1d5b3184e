/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/html/sheet.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "util/xalloc.h"
#include "write/lml/value.h"

xmlNode *element_add(xmlNode *parent, const char *name)
{
    return xcheck(xmlNewChild(parent, NULL, (const xmlChar *)name, NULL));
}

static void element_add_text(xmlNode *parent, const char *text)
{
    xmlNode *node = xcheck(xmlNewText((const xmlChar *)text));

    xcheck(node->content);
    xmlAddChild(parent, node);
}

void element_set(xmlNode *element, const char *attribute, const char *text)
{
    xcheck(xmlNewProp(element, (const xmlChar *)attribute, (const xmlChar *)text));
}

void element_set_number(xmlNode *element, const char *attribute, int64_t number)
{
    char text[sizeof "-9223372036854775808"];

    snprintf(text, sizeof text, "%" PRId64, number);
    element_set(element, attribute, text);
}

struct sheet {
    const struct snapshot *snap;
    const struct fact *facts;
    struct VEC_OF(const struct field *) fields; /* for each fact; NULL if it has a function */
    struct strbuf text;
    struct strbuf value; /* scratch */
};

struct sheet *sheet_create(const struct snapshot *snap, enum kind kind, const struct fact *facts)
{
    struct sheet *sheet = xcalloc(1, sizeof *sheet);

    sheet->snap = snap;
    sheet->facts = facts;
    for (const struct fact *fact = facts; fact->key; fact++) {
        const struct field *field = fact->format ? NULL : field_find(kind, fact->key);

        assert(field || fact->format);
        vec_push(&sheet->fields, field);
        strbuf_separate(&sheet->text, "\t");
        strbuf_puts(&sheet->text, fact->key);
    }
    return sheet;
}

/* NULL if the value is unknown. The model has no text with a tab or a line end. */
static const char *value_of(struct sheet *sheet, int column, const void *record,
                            const void *subject)
{
    if (sheet->fields.v[column])
        return lml_format_value(sheet->snap, sheet->fields.v[column], record, &sheet->value);
    strbuf_truncate(&sheet->value, 0);
    sheet->facts[column].format(&sheet->value, subject);
    return sheet->value.len > 0 ? sheet->value.data : NULL;
}

void sheet_add(struct sheet *sheet, const void *record, const void *subject, xmlNode *element)
{
    for (int column = 0; column < sheet->fields.n; column++) {
        const char *value = value_of(sheet, column, record, subject);

        strbuf_putc(&sheet->text, column == 0 ? '\n' : '\t');
        if (!value)
            continue;
        strbuf_puts(&sheet->text, value);
        if (element && sheet->facts[column].is_plain)
            element_set(element, sheet->facts[column].key, value);
    }
}

void sheet_finish(struct sheet *sheet, xmlNode *parent, const char *name)
{
    xmlNode *element = element_add(parent, "sheet");

    element_set(element, "name", name);
    element_add_text(element, sheet->text.data);
    free(sheet->fields.v);
    strbuf_release(&sheet->text);
    strbuf_release(&sheet->value);
    free(sheet);
}
