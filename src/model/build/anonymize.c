/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/build/anonymize.h"

#include <stdlib.h>
#include <string.h>

#include "model/fields.h"
#include "model/job.h"
#include "model/store.h"
#include "model/wait_reason.h"
#include "util/text.h"
#include "util/xalloc.h"

/* The making of one field's new text. */
struct replacement {
    struct aliases *aliases;
    const char *stem;
    bool is_given; /* the name is from the user, who may have read it in an anonymous report */
    struct strbuf text;
};

void aliases_release(struct aliases *aliases)
{
    strtab_release(&aliases->originals);
    strtab_release(&aliases->stems);
    free(aliases->numbers.v);
    free(aliases->counts.v);
    free(aliases->mcs_plugin);
}

/* How many aliases have this stem. */
static int *count_of(struct aliases *aliases, const char *stem)
{
    int index = strtab_add(&aliases->stems, stem);

    if (index == aliases->counts.n)
        vec_push(&aliases->counts, 0);
    return &aliases->counts.v[index];
}

/* The number in the alias of a name. */
static int number_of(const struct replacement *to, const char *name)
{
    struct aliases *aliases = to->aliases;
    int *count = count_of(aliases, to->stem);
    int64_t own_number = text_number(text_after(name, to->stem));
    bool is_alias = to->is_given && own_number >= 1 && own_number <= *count;
    char *original = xasprintf("%s %s", to->stem, name);
    int index = strtab_find(&aliases->originals, original);

    if (index < 0 && !is_alias) {
        index = strtab_add(&aliases->originals, original);
        (*count)++;
        vec_push(&aliases->numbers, *count);
    }
    free(original);
    return index < 0 ? (int)own_number : aliases->numbers.v[index];
}

/* The next two functions append what stands for the first len bytes of text, and return the rest of
 * text. */

static const char *append_alias(struct replacement *to, const char *text, size_t len)
{
    char *name = xstrndup(text, len);

    if (len > 0)
        strbuf_printf(&to->text, "%s%d", to->stem, number_of(to, name));
    free(name);
    return text + len;
}

static const char *append_as_is(struct replacement *to, const char *text, size_t len)
{
    strbuf_add(&to->text, text, len);
    return text + len;
}

/* marks are the characters that may stand before a name. */
static void append_names(struct replacement *to, const char *list, const char *marks)
{
    while (*list) {
        list = append_as_is(to, list, strspn(list, marks));
        list = append_alias(to, list, strcspn(list, ","));
    }
}

/* Only the names are replaced: "a:2,b(n[1,3]):4" becomes "license1:2,license2(n[1,3]):4". */
static void append_licenses(struct replacement *to, const char *list)
{
    while (*list) {
        list = append_alias(to, list, strcspn(list, LICENSE_NAME_ENDS));
        if (*list == '(')
            list = append_as_is(to, list, strcspn(list, ")"));
        list = append_as_is(to, list, strcspn(list, ",;|"));
        list = append_as_is(to, list, strspn(list, ",;|"));
    }
}

/* In a list of TRES or of their weights, only the names of licences are replaced. */
static void append_tres(struct replacement *to, const char *list)
{
    while (*list) {
        if (text_after_nocase(list, TRES_LICENSE_PREFIX)) {
            list = append_as_is(to, list, strlen(TRES_LICENSE_PREFIX));
            list = append_alias(to, list, strcspn(list, "=,"));
        }
        list = append_as_is(to, list, strcspn(list, ","));
        list = append_as_is(to, list, strspn(list, ","));
    }
}

/* scontrol prints the blanks of a job's reason as _, and both spellings need the same alias. */
static void append_job_reason(struct replacement *to, const char *reason)
{
    char *printed;

    if (wait_reason_is_impersonal(reason)) {
        strbuf_puts(&to->text, reason);
        return;
    }
    printed = xstrdup(reason);
    for (char *blank = strchr(printed, ' '); blank; blank = strchr(blank, ' '))
        *blank = '_';
    append_alias(to, printed, strlen(printed));
    free(printed);
}

static void replace_licenses_in_tres(struct replacement *to, const struct field *field,
                                     void *record, struct pool *pool)
{
    struct strbuf original = { 0 };
    struct error cannot_happen;

    if (field->type == FIELD_TRES)
        tres_format(&original, field_tres(field, record));
    else
        strbuf_puts(&original, text_or(field_text(field, record), ""));
    to->stem = field_find(KIND_LICENSE, "license")->alias;
    strbuf_truncate(&to->text, 0);
    append_tres(to, strbuf_str(&original));
    if (field->type == FIELD_TRES)
        field_parse_tres(field, record, to->text.data, pool, &cannot_happen);
    else
        field_set_text(field, record, pool_text(pool, to->text.data));
    strbuf_release(&original);
}

static void replace_field(struct replacement *to, enum kind kind, const struct field *field,
                          void *record, struct pool *pool)
{
    const char *text = field->alias ? field_text(field, record) : NULL;

    if (field->type == FIELD_TRES || (field->flags & FIELD_WEIGHTS))
        replace_licenses_in_tres(to, field, record, pool);
    if (!text)
        return;
    to->stem = field->alias;
    if (text_equal(field->alias, "label")) /* under mcs/user a label is a user's name, and so on */
        to->stem = text_or(to->aliases->mcs_plugin, field->alias);
    strbuf_truncate(&to->text, 0);
    if (field->flags & FIELD_LICENSES)
        append_licenses(to, text);
    else if (field->flags & FIELD_NAMES)
        append_names(to, text, kind == KIND_RESERVATION ? ",-" : ","); /* "-bob" is denied */
    else if (kind == KIND_JOB && field->offset == offsetof(struct job, reason))
        append_job_reason(to, text);
    else
        append_alias(to, text, strlen(text));
    field_set_text(field, record, pool_text(pool, to->text.data));
}

static void replace_fields(struct replacement *to, struct store *store, enum kind kind, int version)
{
    int count = kind == KIND_CLUSTER ? 1 : store_count(store, kind);

    for (int i = 0; i < count; i++) {
        void *record =
            kind == KIND_CLUSTER ? &store->cluster : record_table_at(&store->tables[kind], i);

        FOR_EACH_FIELD (field, kind) {
            if (MAX(MAX(record_types[kind].since, field->since), 1) == version)
                replace_field(to, kind, field, record, &store->pool);
        }
    }
}

/* These keys are made of the names that were replaced. */
static void rename_accounting_records(struct store *store)
{
    for (int i = 0; i < store_count(store, KIND_ASSOCIATION); i++) {
        struct association *association = record_table_at(&store->tables[KIND_ASSOCIATION], i);

        association->name = association_name(&store->pool, association);
    }
    for (int i = 0; i < store_count(store, KIND_QOS_USE); i++) {
        struct qos_use *use = record_table_at(&store->tables[KIND_QOS_USE], i);

        use->name = qos_use_name(&store->pool, use);
    }
    store_rekey(store, KIND_ASSOCIATION);
    store_rekey(store, KIND_QOS_USE);
}

/* The fields of each format version go in turn, so that a new field never renumbers the aliases of
 * an older field. */
void anonymize(struct store *store, struct aliases *aliases)
{
    struct replacement to = { .aliases = aliases };
    const char *mcs_plugin = store->cluster.scheduling.mcs;

    free(aliases->mcs_plugin);
    aliases->mcs_plugin = mcs_plugin ? xstrdup(mcs_plugin) : NULL;
    for (int version = 1; version <= FORMAT_VERSION; version++) {
        /* Jobs come first, so that user1 owns the first job. */
        replace_fields(&to, store, KIND_JOB, version);
        for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
            if (kind != KIND_JOB)
                replace_fields(&to, store, kind, version);
        }
    }
    strbuf_release(&to.text);
    store_rekey(store, KIND_RESERVATION);
    store_rekey(store, KIND_LICENSE);
    rename_accounting_records(store);
}

void anonymize_given_job(struct job *job, struct aliases *aliases, struct pool *pool)
{
    struct replacement to = { .aliases = aliases, .is_given = true };

    FOR_EACH_FIELD (field, KIND_JOB)
        replace_field(&to, KIND_JOB, field, job, pool);
    strbuf_release(&to.text);
}

static char *anonymize_given_list(const char *list, const char *job_key, struct aliases *aliases)
{
    struct replacement to = { aliases, field_find(KIND_JOB, job_key)->alias, .is_given = true };

    append_names(&to, list, ",");
    return strbuf_detach(&to.text);
}

char *anonymize_given_users(const char *list, struct aliases *aliases)
{
    return anonymize_given_list(list, "owner", aliases);
}

char *anonymize_given_accounts(const char *list, struct aliases *aliases)
{
    return anonymize_given_list(list, "account", aliases);
}
