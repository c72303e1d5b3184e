/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The attributes of each kind of record, as tables.
 *
 * A row makes its attribute part of the snapshot format, of diff, of --anonymize and of PTP's
 * tables. The keys are released: add to them, but never rename one or change its meaning. */
#ifndef LML_MODEL_FIELDS_H
#define LML_MODEL_FIELDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "model/records.h"
#include "util/error.h"

/* The version of the snapshot format, which doc/format.md describes. */
enum {
    FORMAT_VERSION = 3
};

/* The types from FIELD_NUMBER to FIELD_AMOUNT are numbers. */
enum field_type {
    FIELD_TEXT,
    FIELD_HOSTS, /* text that is a host list */
    FIELD_NUMBER,
    FIELD_HUNDREDTHS,
    FIELD_TIME,   /* the local time of a moment */
    FIELD_EPOCH,  /* the same moment since the epoch; compared as part of the FIELD_TIME */
    FIELD_FLAGS,  /* a number whose bits have names */
    FIELD_AMOUNT, /* a number: the count of one kind in a list of resources */
    FIELD_GRES,   /* the GPUs and other GRES in such a list */
    FIELD_TRES,   /* a struct tres_list */
    FIELD_ALLOCATIONS
};

enum field_flag {
    FIELD_DRIFTS = 1 << 0,    /* changes while the state does not: with the clock, as a rule */
    FIELD_UNSTORED = 1 << 1,  /* passes from a reader to the builder, and no further */
    FIELD_OF_PHASE = 1 << 2,  /* of a job: changes when the job starts or ends */
    FIELD_OF_NODES = 1 << 3,  /* of a job: changes with the job's nodes, and so with its phase */
    FIELD_OF_CONFIG = 1 << 4, /* of the cluster: unknown without LISTING_CONFIG */
    FIELD_NAMES = 1 << 5,     /* a list with commas, each of whose names gets its own alias */
    FIELD_LICENSES = 1 << 6,  /* the same for a list of licences, which has counts too */
    FIELD_REQUIRED = 1 << 7,  /* every release has written the field for every record */
    FIELD_WEIGHTS = 1 << 8,   /* text that gives TRES their weights, and so may name licences */
};

struct field {
    const char *key;
    size_t offset;
    enum field_type type;
    unsigned flags;
    enum resource_kind resource;  /* the kind that an amount or allocations tell of */
    const char *const *bit_names; /* of flags, from the lowest bit up to a NULL */
    int64_t own_bits;             /* of flags that are only a part of their member; else 0 */
    const char *alias;            /* the stem of the aliases of --anonymize, such as "user" */
    int since;                    /* the format version that added the field; 0 for the first */
};

struct record_type {
    const char *noun, *plural; /* for messages, and for the output and the options of diff */
    const char *oid_prefix;    /* of the records' objects in LML */
    size_t size;
    const struct field *fields;
    int field_count;
    int since;            /* as for a field */
    enum listing listing; /* that the records come in; 0 if a state always has them */
    bool is_dispensable;  /* most commands do without such records; see builder_add_unreadable() */
    bool drifts;          /* the records come and go with jobs; as FIELD_DRIFTS */
};

extern const struct record_type record_types[KIND_COUNT];

#define FOR_EACH_FIELD(name, kind)                                                                 \
    for (const struct field *name = record_types[kind].fields,                                     \
                            *name##_end = name + record_types[kind].field_count;                   \
         name < name##_end; name++)

/* A record of which every attribute is unknown. */
const void *record_blank(enum kind kind);

/* Make record a copy of record_blank(). */
void record_init(enum kind kind, void *record);

/* Whether nothing but the key of the record is known. */
bool record_is_blank(enum kind kind, const void *record);

/* Put the record's kind and key before the text of err. Returns -1. */
int record_fail(enum kind kind, const void *record, struct error *err);

/* NULL if the kind has no such field. */
const struct field *field_find(enum kind kind, const char *key);

/* The same, and quick if the field is expected, or comes soon after expected in the table. */
const struct field *field_find_near(enum kind kind, const char *key, const struct field *expected);

static inline bool field_is_text(const struct field *field)
{
    return field->type == FIELD_TEXT || field->type == FIELD_HOSTS;
}

static inline bool field_is_number(const struct field *field)
{
    return field->type >= FIELD_NUMBER && field->type <= FIELD_AMOUNT;
}

/* Whether the field tells of a list of resources. Several fields may share one list. */
static inline bool field_is_resources(const struct field *field)
{
    return field->type == FIELD_AMOUNT || field->type == FIELD_GRES;
}

static inline const void *field_member(const struct field *field, const void *record)
{
    return (const char *)record + field->offset;
}

static inline const char *field_text(const struct field *field, const void *record)
{
    return *(const char *const *)field_member(field, record);
}

/* The value of a FIELD_TIME. */
static inline struct moment field_moment(const struct field *field, const void *record)
{
    return *(const struct moment *)field_member(field, record);
}

/* The whole list, where field_is_resources(). */
static inline const struct resources *field_resources(const struct field *field, const void *record)
{
    return *(const struct resources *const *)field_member(field, record);
}

static inline const struct tres_list *field_tres(const struct field *field, const void *record)
{
    return *(const struct tres_list *const *)field_member(field, record);
}

static inline int64_t field_number(const struct field *field, const void *record)
{
    if (field->type == FIELD_AMOUNT)
        return resources_count(field_resources(field, record), field->resource);
    if (field->own_bits)
        return *(const int64_t *)field_member(field, record) & field->own_bits;
    return *(const int64_t *)field_member(field, record);
}

/* The record borrows text. */
void field_set_text(const struct field *field, void *record, const char *text);

/* For a FIELD_AMOUNT, the changed list of resources goes into pool. */
void field_set_number(const struct field *field, void *record, int64_t number, struct pool *pool);

/* Where field_is_resources(): resources_merge() list into the field. */
void field_set_resources(const struct field *field, void *record, const struct resources *list,
                         struct pool *pool);

/* For a FIELD_TRES: parse text into pool, as tres_parse() does. */
int field_parse_tres(const struct field *field, void *record, const char *text, struct pool *pool,
                     struct error *err);

/* Whether the field differs from what record_init() leaves. */
static inline bool field_is_set(const struct field *field, const void *record)
{
    if (field_is_text(field))
        return field_text(field, record) != NULL;
    if (field->type == FIELD_FLAGS)
        return field_number(field, record) != 0;
    if (field_is_number(field))
        return field_number(field, record) >= 0;
    if (field->type == FIELD_GRES)
        return resources_have_gres(field_resources(field, record));
    if (field->type == FIELD_TRES)
        return field_tres(field, record) != NULL;
    return ((const struct allocations *)field_member(field, record))->n > 0;
}

/* Allocations mean nothing outside their snapshot, so a FIELD_ALLOCATIONS is equal only if both
 * records have no allocations. */
bool field_equal(const struct field *field, const void *a, const void *b);

#endif
