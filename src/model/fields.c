/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/fields.h"

#include <string.h>

#include "util/text.h"

static void *member_of(const struct field *field, void *record)
{
    return (char *)record + field->offset;
}

void record_init(enum kind kind, void *record)
{
    memset(record, 0, record_types[kind].size);
    FOR_EACH_FIELD (field, kind) {
        if (field_is_number(field) && field->type != FIELD_AMOUNT && field->type != FIELD_FLAGS)
            *(int64_t *)member_of(field, record) = NONE;
    }
}

int record_fail(enum kind kind, const void *record, struct error *err)
{
    return error_at(err, "%s \"%.80s\"", record_types[kind].noun, text_or(record_key(record), ""));
}

const struct field *field_find(enum kind kind, const char *key)
{
    FOR_EACH_FIELD (field, kind) {
        if (field->key[0] == key[0] && strcmp(field->key, key) == 0)
            return field;
    }
    return NULL;
}

int64_t field_number(const struct field *field, const void *record)
{

    if (field->type == FIELD_AMOUNT)
        return resources_count(field_resources(field, record), field->resource);
    return *(const int64_t *)field_member(field, record);
}

void field_set_text(const struct field *field, void *record, const char *text)
{
    *(const char **)member_of(field, record) = text;
}

void field_set_number(const struct field *field, void *record, int64_t number, struct pool *pool)
{
    if (field->type != FIELD_AMOUNT)
        *(int64_t *)member_of(field, record) = number;
    else if (number != field_number(field, record)) /* else keep the types that make it up */
        resources_put_count(pool, member_of(field, record), field->resource, number);
}

void field_set_resources(const struct field *field, void *record, const struct resources *list,
                         struct pool *pool)
{
    resources_merge(pool, member_of(field, record), list);
}

static bool has_gres(const struct resources *list)
{
    return resources_find(list, RESOURCE_GPU) || resources_find(list, RESOURCE_GRES);
}

static bool has_allocations(const struct field *field, const void *record)
{
    const struct allocations *allocations = field_member(field, record);

    return allocations->n > 0;
}

bool field_is_set(const struct field *field, const void *record)
{
    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_HOSTS:
        return field_text(field, record) != NULL;
    case FIELD_FLAGS:
        return field_number(field, record) != 0;
    case FIELD_GRES:
        return has_gres(field_resources(field, record));
    case FIELD_ALLOCATIONS:
        return has_allocations(field, record);
    default:
        return field_number(field, record) >= 0;
    }
}

bool field_equal(const struct field *field, const void *a, const void *b)
{
    if (field_is_text(field))
        return text_equal(field_text(field, a), field_text(field, b));
    if (field->type == FIELD_TIME)
        return moment_equal(field_moment(field, a), field_moment(field, b));
    if (field->type == FIELD_EPOCH)
        return true;
    if (field->type == FIELD_GRES)
        return resources_have_same_gres(field_resources(field, a), field_resources(field, b));
    if (field_is_number(field))
        return field_number(field, a) == field_number(field, b);
    return !has_allocations(field, a) && !has_allocations(field, b);
}
