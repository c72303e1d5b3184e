/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The attributes of each kind of record, as tables.
 *
 * They drive the snapshot format in both directions, diff and --anonymize. The keys are
 * released: add to them, but never rename one or change its meaning. */
#ifndef LML_MODEL_FIELDS_H
#define LML_MODEL_FIELDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "model/records.h"
#include "util/error.h"
#include "util/strbuf.h"

/* Of the snapshot format; doc/format.md describes it. */
enum {
    FORMAT_VERSION = 1
};

enum kind {
    KIND_CLUSTER,
    KIND_NODE,
    KIND_JOB,
    KIND_PARTITION,
    KIND_QOS,
    KIND_SWITCH,
    KIND_PHYSICAL_SWITCH,
    KIND_COUNT
};

union record {
    struct cluster cluster;
    struct node node;
    struct job job;
    struct partition partition;
    struct qos qos;
    struct netswitch netswitch;
};

enum field_type {
    FIELD_TEXT,
    FIELD_HOSTS, /* text that is a host list */
    FIELD_NUMBER,
    FIELD_HUNDREDTHS,
    FIELD_TIME
};

enum {
    FIELD_DRIFTS = 1,   /* changes while the state does not: with the clock, as a rule */
    FIELD_UNSTORED = 2, /* passes from a reader to snapshot_finish() and no further */
};

struct field {
    const char *key;
    size_t offset;
    enum field_type type;
    unsigned flags;
    const char *alias; /* the stem of the names that replace it in an anonymous snapshot */
};

struct record_type {
    const char *noun;
    const char *oid_prefix; /* of its objects in LML */
    size_t size;
    const struct field *fields;
    int field_count;
};

extern const struct record_type record_types[KIND_COUNT];

/* Make every attribute absent. */
void record_init(enum kind kind, void *record);

const char *record_key(const void *record);

/* NULL if the kind has no such field. */
const struct field *field_find(enum kind kind, const char *key);

static inline bool field_is_text(const struct field *field)
{
    return field->type == FIELD_TEXT || field->type == FIELD_HOSTS;
}

static inline const char *field_text(const struct field *field, const void *record)
{
    return *(const char *const *)(const void *)((const char *)record + field->offset);
}

static inline int64_t field_number(const struct field *field, const void *record)
{
    return *(const int64_t *)(const void *)((const char *)record + field->offset);
}

void field_set_text(const struct field *field, void *record, const char *text);
void field_set_number(const struct field *field, void *record, int64_t number);

bool field_equal(const struct field *field, const void *a, const void *b);

/* The value as text, borrowed from the record or from scratch; NULL if it is absent. */
const char *field_format(const struct field *field, const void *record, struct strbuf *scratch);

/* The reverse. The record borrows text. Returns -1 and fills err if it is no such value. */
int field_parse(const struct field *field, void *record, const char *text, struct error *err);

#endif
