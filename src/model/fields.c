/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/fields.h"

#include <string.h>

#include "util/text.h"

static void *member_of(const struct field *field, void *record)
{
    return (char *)record + field->offset;
}

/* Slurm limits the run time of a group alone, so no field names these members of a job_sums. */
static void blank_members_without_field(enum kind kind, union record *blank)
{
    if (kind == KIND_ASSOCIATION) {
        blank->association.own.wall_s = NONE;
    } else if (kind == KIND_QOS_LIMITS) {
        blank->qos_limits.per_user.wall_s = NONE;
        blank->qos_limits.per_account.wall_s = NONE;
    } else if (kind == KIND_QOS_USE) {
        blank->qos_use.used.wall_s = NONE;
    }
}

const void *record_blank(enum kind kind)
{
    static _Thread_local union record blanks[KIND_COUNT];
    static _Thread_local bool is_made[KIND_COUNT];

    if (is_made[kind])
        return &blanks[kind];
    FOR_EACH_FIELD (field, kind) {
        if (field_is_number(field) && field->type != FIELD_AMOUNT && field->type != FIELD_FLAGS)
            *(int64_t *)member_of(field, &blanks[kind]) = NONE;
    }
    blank_members_without_field(kind, &blanks[kind]);
    is_made[kind] = true;
    return &blanks[kind];
}

void record_init(enum kind kind, void *record)
{
    memcpy(record, record_blank(kind), record_types[kind].size);
}

bool record_is_blank(enum kind kind, const void *record)
{
    FOR_EACH_FIELD (field, kind) {
        if (field->offset != 0 && field_is_set(field, record))
            return false;
    }
    return true;
}

int record_fail(enum kind kind, const void *record, struct error *err)
{
    return error_at(err, "%s \"%.80s\"", record_types[kind].noun, text_or(record_key(record), ""));
}

const struct field *field_find_near(enum kind kind, const char *key, const struct field *expected)
{
    const struct field *fields = record_types[kind].fields;

    for (const struct field *field = expected; field < fields + record_types[kind].field_count;
         field++) {
        if (text_equal(field->key, key))
            return field;
    }
    for (const struct field *field = fields; field < expected; field++) {
        if (text_equal(field->key, key))
            return field;
    }
    return NULL;
}

const struct field *field_find(enum kind kind, const char *key)
{
    return field_find_near(kind, key, record_types[kind].fields);
}

void field_set_text(const struct field *field, void *record, const char *text)
{
    *(const char **)member_of(field, record) = text;
}

void field_set_number(const struct field *field, void *record, int64_t number, struct pool *pool)
{
    if (field->own_bits)
        number |= *(int64_t *)member_of(field, record) & ~field->own_bits;
    if (field->type != FIELD_AMOUNT)
        *(int64_t *)member_of(field, record) = number;
    else if (number != field_number(field, record)) /* an equal count keeps its types */
        resources_put_count(pool, member_of(field, record), field->resource, number);
}

void field_set_resources(const struct field *field, void *record, const struct resources *list,
                         struct pool *pool)
{
    resources_merge(pool, member_of(field, record), list);
}

int field_parse_tres(const struct field *field, void *record, const char *text, struct pool *pool,
                     struct error *err)
{
    return tres_parse(pool, text, member_of(field, record), err);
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
    if (field->type == FIELD_TRES)
        return tres_equal(field_tres(field, a), field_tres(field, b));
    if (field_is_number(field))
        return field_number(field, a) == field_number(field, b);
    return !field_is_set(field, a) && !field_is_set(field, b);
}
