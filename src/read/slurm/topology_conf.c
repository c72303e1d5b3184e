/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/topology_conf.h"

#include <stdlib.h>
#include <string.h>

#include "read/text/conf.h"
#include "util/text.h"
#include "util/xalloc.h"

enum slot {
    SLOT_NAME,
    SLOT_NO_UNIT, /* starts a line that adds nothing to the switch layer */
    SLOT_NODES,
    SLOT_SWITCHES,
    SLOT_SPEED,
    SLOT_LEVEL,
    SLOT_UNUSED,
    SLOT_COUNT
};

static const struct key {
    const char *name;
    enum slot slot;
    const char *kind;
} keys[] = {
    { "SwitchName", SLOT_NAME, NULL },
    { "BlockName", SLOT_NAME, "block" },
    { "RingName", SLOT_NAME, "ring" },
    { "TorusName", SLOT_NAME, "torus" },
    { "AggregatedBlock", SLOT_NO_UNIT, NULL },
    { "BlockSizes", SLOT_NO_UNIT, NULL },
    { "Nodes", SLOT_NODES, NULL },
    { "Switches", SLOT_SWITCHES, NULL },
    { "LinkSpeed", SLOT_SPEED, NULL },
    { "Level", SLOT_LEVEL, NULL },
    { "BlockIndex", SLOT_UNUSED, NULL },
    { "BlockSize", SLOT_UNUSED, NULL },
    { "BlockLevel", SLOT_UNUSED, NULL },
    { "RingIndex", SLOT_UNUSED, NULL },
    { "RingSize", SLOT_UNUSED, NULL },
    { "Dims", SLOT_UNUSED, NULL },
};

struct entry {
    struct strbuf values[SLOT_COUNT];
    bool given[SLOT_COUNT];
    const char *kind;
    bool is_report; /* scontrol wrote it, and so quoted nothing */
};

/* If a known key and "=" are at text, set *value to what follows. */
static const struct key *key_at(const char *text, const char **value)
{
    for (int i = 0; i < ARRAY_LEN(keys); i++) {
        const char *end = text_after_nocase(text, keys[i].name);

        if (end && *(end += strspn(end, " \t")) == '=') {
            *value = end + 1;
            return &keys[i];
        }
    }
    return NULL;
}

bool topology_conf_starts_entry(const char *line)
{
    const char *rest = conf_included_name(line);
    const struct key *key;

    if (rest) { /* one word must follow: a sentence is a title */
        const char *end = rest + strcspn(rest, "#\r" TEXT_BLANKS);

        return *rest == '"' || strchr("#\r\n", end[strspn(end, " \t")]);
    }
    key = key_at(line, &rest);
    return key && (key->slot == SLOT_NAME || key->slot == SLOT_NO_UNIT);
}

bool topology_conf_starts_attribute(const char *line)
{
    return key_at(line, &line) != NULL;
}

static bool is_assignment(const char *text)
{
    return text[strcspn(text, "=" TEXT_BLANKS)] == '=' || key_at(text, &text);
}

/* Append the value at *at and step over it. Returns false for an unclosed quote. */
static bool read_value(const char **at, struct strbuf *value, bool is_report)
{
    const char *text = text_skip_blanks(*at);

    if (*text == '"') {
        const char *end = strchr(text + 1, '"');

        if (end) {
            strbuf_add(value, text + 1, (size_t)(end - text - 1));
            *at = end + 1;
        }
        return end != NULL;
    }
    if (text > *at && is_assignment(text))
        return true;
    /* A blank next to a comma leaves no doubt that the list goes on. */
    do {
        size_t len = strcspn(text, TEXT_BLANKS);

        strbuf_separate(value, " ");
        strbuf_add(value, text, len);
        *at = text + len;
        text = text_skip_blanks(*at);
    } while (*text && !is_assignment(text) && (is_report || (*at)[-1] == ',' || *text == ','));
    return true;
}

static int split_entry(struct entry *entry, const char *at, struct error *err)
{
    entry->is_report = strstr(at, " Level=") || strstr(at, " BlockIndex=");
    while (*(at = text_skip_blanks(at))) {
        const struct key *key = key_at(at, &at);

        if (!key)
            return error_set(err, "%s \"%.*s\"", is_assignment(at) ? "unknown key" : "stray word",
                             (int)strcspn(at, "=" TEXT_BLANKS), at);
        if (key->slot == SLOT_NAME && entry->given[SLOT_NAME])
            return error_set(err, "two switches on one line");
        if (key->slot == SLOT_NAME)
            entry->kind = key->kind;
        entry->given[key->slot] = true;
        strbuf_truncate(&entry->values[key->slot], 0);
        if (!read_value(&at, &entry->values[key->slot], entry->is_report))
            return error_set(err, "the quote after %s is not closed", key->name);
    }
    return 0;
}

/* Slurm does nothing with the speed, so one that it would refuse is only left out. */
static int64_t parse_speed(const char *text)
{
    int64_t speed = text_scan_number(&text);

    if (speed >= 0 && speed <= INT32_MAX && (text_equal(text, "k") || text_equal(text, "K")))
        return speed * 1024;
    return *text || speed <= 1 ? NONE : speed; /* scontrol prints 0 or 1 for none */
}

static int add_unit(struct builder *builder, const struct entry *entry, const char *origin,
                    struct error *err)
{
    struct netswitch sw;

    if (!entry->given[SLOT_NAME])
        return entry->given[SLOT_NO_UNIT] ? 0 : error_set(err, "the line names no switch");
    record_init(KIND_SWITCH, &sw);
    sw.name = entry->values[SLOT_NAME].data;
    sw.kind = entry->kind;
    sw.switchlist = entry->values[SLOT_SWITCHES].data;
    sw.link_speed = parse_speed(strbuf_str(&entry->values[SLOT_SPEED]));
    sw.origin = origin;
    if (!entry->given[SLOT_LEVEL] || !sw.switchlist) /* scontrol repeats all the nodes below */
        sw.nodelist = entry->values[SLOT_NODES].data;
    return builder_add(builder, KIND_SWITCH, &sw, err);
}

/* scontrol does not escape a "#" in a name, and writes no comments. */
static int join_entry(struct strbuf *text, struct input *in, const char *line, struct error *err)
{
    const char *start = text_skip_blanks(line), *end = start + strcspn(start, TEXT_BLANKS);

    if (!memchr(start, '#', (size_t)(end - start)) ||
        !(text_after(end, " Level=") || text_after(end, " BlockIndex=")))
        return conf_join(text, in, line, err);
    strbuf_puts(text, line);
    return 0;
}

static int read_included_entry(void *builder, struct input *in, char *line, int depth,
                               struct error *err)
{
    return topology_conf_read_entry(builder, in, line, depth, err);
}

int topology_conf_read_entry(struct builder *builder, struct input *in, char *line, int depth,
                             struct error *err)
{
    char *origin = xasprintf("%s:%d", input_name(in), input_line_number(in));
    struct entry entry = { 0 };
    struct strbuf text = { 0 };
    int rc = join_entry(&text, in, line, err);
    const char *included = conf_included_name(text.data);

    if (rc == 0 && included) {
        rc = conf_include(in, included, depth, read_included_entry, builder, err);
    } else if (rc == 0 && !strstr(text.data, " PlacementDims=")) { /* a detail of a torus */
        if (split_entry(&entry, text.data, err) < 0 || add_unit(builder, &entry, origin, err) < 0)
            rc = error_at(err, "%s", origin);
    }
    for (int i = 0; i < SLOT_COUNT; i++)
        strbuf_release(&entry.values[i]);
    strbuf_release(&text);
    free(origin);
    return rc;
}
