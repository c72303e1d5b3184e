/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The values of a snapshot's keys; doc/format.md has their syntax. */
#include "read/lml/info.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "read/slurm/gres.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

static int64_t parse_number(const struct field *field, const char *text)
{
    switch (field->type) {
    case FIELD_TIME:
        return timestamp_parse(text);
    case FIELD_HUNDREDTHS:
        return text_hundredths(text);
    case FIELD_FLAGS: /* a flag that we do not know comes from a later release, and is ignored */
        return text_bits(text, field->bit_names);
    default:
        return text_number(text);
    }
}

int lml_parse_value(const struct field *field, void *record, const char *text, struct pool *pool,
                    struct error *err)
{
    int64_t number;

    if (field_is_text(field)) {
        field_set_text(field, record, text);
        return 0;
    }
    if (field->type == FIELD_TRES)
        return field_parse_tres(field, record, text, pool, err);
    if (field->type == FIELD_GRES) {
        field_set_resources(field, record, gres_parse(pool, text), pool);
        return 0;
    }
    number = parse_number(field, text);
    if (number < 0)
        return error_set(err, "\"%.40s\" is not a %s", text,
                         field->type == FIELD_TIME ? "date and time" : "number");
    field_set_number(field, record, number, pool);
    return 0;
}

/* --- What a job holds */

/* text is a list of ids, or "x" and a count. An empty text means none. But a job always has CPUs,
 * so for CPUs an empty text means that not even the count is known. */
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

/* Cut text at its last mark, and return what follows the mark; NULL if text has no mark. */
static char *cut_last_part(char *text, char mark)
{
    char *last = strrchr(text, mark);

    if (!last)
        return NULL;
    *last = '\0';
    return last + 1;
}

/* HOSTS/CPUS/GPUS, parsed from the end, as a host's name may hold a slash. */
static int parse_cpus_and_gpus(char *text, const char *original, struct allocation_group *group,
                               struct pool *pool, struct error *err)
{
    const char *gpus = cut_last_part(text, '/');
    const char *cpus = cut_last_part(text, '/');

    if (!cpus)
        return error_set(err, "\"%.60s\" is not HOSTS/CPUS/GPUS", original);
    group->hosts = pool_text(pool, text);
    if (parse_resource(RESOURCE_CPU, cpus, &group->resources, pool, err) < 0)
        return -1;
    return parse_resource(RESOURCE_GPU, gpus, &group->resources, pool, err);
}

/* [HOSTS=]VALUE */
static int parse_memory_or_gres(enum resource_kind kind, char *text, struct allocation_group *group,
                                struct pool *pool, struct error *err)
{
    const char *value = cut_last_part(text, '=');

    if (value)
        group->hosts = pool_text(pool, text);
    else
        value = text;
    if (kind == RESOURCE_GRES)
        return gres_read_held(pool, &group->resources, value, err);
    if (text_number(value) < 0)
        return error_set(err, "\"%.40s\" is not an amount of memory", value);
    resources_put_count(pool, &group->resources, kind, text_number(value));
    return 0;
}

int lml_parse_allocations(const struct field *field, const char *text,
                          struct allocation_groups *groups, struct pool *pool, struct error *err)
{
    char *copy = xstrdup(text);
    char *rest;
    char *word = strtok_r(copy, TEXT_BLANKS, &rest);
    int rc = 0;

    for (; word && rc == 0; word = strtok_r(NULL, TEXT_BLANKS, &rest)) {
        struct allocation_group group = { 0 };

        if (field->resource == RESOURCE_CPU)
            rc = parse_cpus_and_gpus(word, text + (word - copy), &group, pool, err);
        else
            rc = parse_memory_or_gres(field->resource, word, &group, pool, err);
        if (rc == 0)
            vec_push(groups, group);
    }
    free(copy);
    return rc;
}

/* --- Cables */

/* Replace each "%XX" by its byte, in place. */
static void unescape(char *text)
{
    char *to = strchrnul(text, '%');

    for (const char *from = to; *from; from++, to++) {
        if (*from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            const char digits[] = { from[1], from[2], '\0' };

            *to = (char)strtol(digits, NULL, 16);
            from += 2;
        } else {
            *to = *from;
        }
    }
    *to = '\0';
}

/* The cable's end borrows from word, which is cut up in place. */
static bool parse_end(char *word, const char *own_switch, struct cable_end *end)
{
    char *bracket = strchr(word, '[');
    char *slash;
    const char *at;
    int64_t port;

    if (!bracket)
        return false;
    *bracket = '\0';
    at = bracket + 1;
    port = text_scan_number(&at);
    if (port < 0 || port > MAX_PORT_NUMBER || !text_equal(at, "]"))
        return false;
    *end = (struct cable_end){ .name = word, .port = (int)port };
    slash = strchr(word, '/');
    if (slash) {
        *slash = '\0';
        unescape(slash + 1);
        end->adapter = slash + 1;
    } else if (!*word) {
        end->name = own_switch;
    }
    unescape(word);
    return end->name != NULL;
}

static bool parse_cable(char *text, const char *own_switch, struct cable *cable)
{
    char *near = strsep(&text, " ");
    const char *rate = strsep(&text, " ");
    char *far = text;

    if (!far)
        return false;
    cable->rate = link_rate_parse(rate);
    return parse_end(near, own_switch, &cable->ends[0]) &&
           parse_end(far, own_switch, &cable->ends[1]);
}

int lml_read_cables(struct builder *builder, const struct info *info, const char *sw,
                    struct error *err)
{
    struct info_entry entry = { 0 };
    struct strbuf copy = { 0 };
    int rc = 0;

    while (rc == 0 && info_next(info, &entry)) {
        struct cable cable;

        if (!text_equal(entry.key, "cable"))
            continue;
        strbuf_truncate(&copy, 0);
        strbuf_puts(&copy, entry.value);
        if (parse_cable(copy.data, sw, &cable))
            builder_add_cable(builder, &cable);
        else
            rc = error_set(err, "the cable \"%.80s\" is not END RATE END", entry.value);
    }
    strbuf_release(&copy);
    return rc;
}
