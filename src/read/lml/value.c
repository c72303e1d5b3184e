/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/lml/value.h"

#include <stdlib.h>
#include <string.h>

#include "util/bounds.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

static int64_t parse_number(enum field_type type, const char *text)
{
    if (type == FIELD_TIME)
        return timestamp_parse(text);
    return type == FIELD_HUNDREDTHS ? text_hundredths(text) : text_number(text);
}

int lml_parse_value(const struct field *field, void *record, const char *text, struct pool *pool,
                    struct error *err)
{
    int64_t number;

    if (field_is_text(field)) {
        field_set_text(field, record, text);
        return 0;
    }
    number = parse_number(field->type, text);
    if (number < 0)
        return error_set(err, "\"%.40s\" is not a %s", text,
                         field->type == FIELD_TIME ? "date and time" : "number");
    field_set_number(field, record, number, pool);
    return 0;
}

/* text is ids, or x and a count. Empty, it means none; but a job always has CPUs, so for those it
 * means that not even the count is known. */
static int parse_resource(enum resource_kind kind, const char *text, const struct resources **held,
                          struct pool *pool, struct error *err)
{
    int64_t count = text_number(text_after(text, "x"));

    if (!*text)
        resources_put_count(pool, held, kind, resource_is_essential(kind) ? NONE : 0);
    else if (count >= 0 && count <= MAX_CPUS)
        resources_put_count(pool, held, kind, count);
    else
        return resources_put_ids(pool, held, kind, text, err);
    return 0;
}

/* Cut text at its last slash, and return what follows; NULL if it has none. */
static char *cut_last_part(char *text)
{
    char *slash = strrchr(text, '/');

    if (!slash)
        return NULL;
    *slash = '\0';
    return slash + 1;
}

/* From the end, as a host's name may hold a slash. */
static int parse_group(char *text, const char *original, struct allocation_group *group,
                       struct pool *pool, struct error *err)
{
    const char *gpus = cut_last_part(text);
    const char *cpus = cut_last_part(text);

    if (!cpus)
        return error_set(err, "\"%.60s\" is not HOSTS/CPUS/GPUS", original);
    *group = (struct allocation_group){ .hosts = pool_text(pool, text) };
    if (parse_resource(RESOURCE_CPU, cpus, &group->resources, pool, err) < 0)
        return -1;
    return parse_resource(RESOURCE_GPU, gpus, &group->resources, pool, err);
}

int lml_parse_allocations(const char *text, struct allocation_groups *groups, struct pool *pool,
                          struct error *err)
{
    char *copy = xstrdup(text);
    char *rest;
    char *word = strtok_r(copy, TEXT_BLANKS, &rest);
    int rc = 0;

    for (; word && rc == 0; word = strtok_r(NULL, TEXT_BLANKS, &rest)) {
        struct allocation_group group;

        rc = parse_group(word, text + (word - copy), &group, pool, err);
        if (rc == 0)
            vec_push(groups, group);
    }
    free(copy);
    return rc;
}
