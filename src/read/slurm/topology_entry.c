/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/topology_entry.h"

#include <string.h>

#include "util/text.h"
#include "util/vec.h"
#include "util/xalloc.h"

static const struct key {
    const char *name;
    enum topology_field field;
    const char *kind;
} keys[] = {
    { "SwitchName", TOPOLOGY_NAME, NULL },
    { "BlockName", TOPOLOGY_NAME, "block" },
    { "RingName", TOPOLOGY_NAME, "ring" },
    { "TorusName", TOPOLOGY_NAME, "torus" },
    { "AggregatedBlock", TOPOLOGY_AGGREGATE, NULL },
    { "BlockSizes", TOPOLOGY_BLOCK_SIZES, NULL },
    { "Nodes", TOPOLOGY_NODES, NULL },
    { "Switches", TOPOLOGY_SWITCHES, NULL },
    { "LinkSpeed", TOPOLOGY_LINK_SPEED, NULL },
    { "Level", TOPOLOGY_LEVEL, NULL },
    { "BlockIndex", TOPOLOGY_BLOCK_INDEX, NULL },
    { "BlockSize", TOPOLOGY_BLOCK_SIZE, NULL },
    { "BlockLevel", TOPOLOGY_IGNORED, NULL },
    { "RingIndex", TOPOLOGY_IGNORED, NULL },
    { "RingSize", TOPOLOGY_IGNORED, NULL },
    { "Dims", TOPOLOGY_IGNORED, NULL },
};

/* If a known key and "=" are at *at, return that key and step over both; otherwise return NULL. */
static const struct key *scan_key(const char **at)
{
    for (int i = 0; i < ARRAY_LEN(keys); i++) {
        const char *rest = text_after_nocase(*at, keys[i].name);

        if (!rest)
            continue;
        rest += strspn(rest, " \t");
        if (*rest == '=') {
            *at = rest + 1;
            return &keys[i];
        }
    }
    return NULL;
}

bool topology_entry_starts_with_key(const char *text)
{
    return scan_key(&text) != NULL;
}

bool topology_entry_starts_with_first_key(const char *text)
{
    const struct key *key = scan_key(&text);

    if (!key)
        return false;
    return key->field == TOPOLOGY_NAME || key->field == TOPOLOGY_BLOCK_SIZES ||
           key->field == TOPOLOGY_AGGREGATE;
}

static size_t word_len(const char *text)
{
    return strcspn(text, "=" TEXT_BLANKS);
}

/* Whether text starts with a key, known or not. */
static bool is_assignment(const char *text)
{
    return text[word_len(text)] == '=' || topology_entry_starts_with_key(text);
}

/* In a line of scontrol's, an apostrophe is part of a name. */
static bool is_quote(char c, bool is_from_scontrol)
{
    return c == '"' || (c == '\'' && !is_from_scontrol);
}

/* This function and the next two append a value and return the value's end, or NULL if a quote is
 * not closed. */
static const char *read_quoted(const char *quote, struct strbuf *value)
{
    const char *start = quote + 1;
    const char *end = strchr(start, *quote);

    if (!end)
        return NULL;
    strbuf_add(value, start, (size_t)(end - start));
    return end + 1;
}

/* An unquoted value is one word, with two exceptions. A blank next to a comma leaves no doubt that
 * a list goes on. And scontrol quotes nothing, so its values run up to the next key. */
static const char *read_unquoted(const char *word, bool is_from_scontrol, struct strbuf *value)
{
    for (;;) {
        const char *end = word + strcspn(word, TEXT_BLANKS);
        const char *next = text_skip_blanks(end);

        strbuf_separate(value, " ");
        strbuf_add(value, word, (size_t)(end - word));
        if (!*next || is_assignment(next))
            return end;
        if (!is_from_scontrol && end[-1] != ',' && *next != ',')
            return end;
        word = next;
    }
}

static const char *read_value(const char *after_equals, bool is_from_scontrol, struct strbuf *value)
{
    const char *start = text_skip_blanks(after_equals);

    if (is_quote(*start, is_from_scontrol))
        return read_quoted(start, value);
    if (start > after_equals && is_assignment(start))
        return after_equals; /* the value is empty, and the next key follows */
    return read_unquoted(start, is_from_scontrol, value);
}

static struct topology_span span_of_value(const char *text, const char *after_equals,
                                          const char *end, bool is_from_scontrol)
{
    const char *start = MIN(text_skip_blanks(after_equals), end);

    if (start < end && is_quote(*start, is_from_scontrol)) {
        start++;
        end--;
    }
    return (struct topology_span){ (size_t)(start - text), (size_t)(end - text) };
}

static int refuse_word(const char *text, struct error *err)
{
    const char *what = is_assignment(text) ? "unknown key" : "stray word";

    return error_set(err, "%s \"%.*s\"", what, (int)word_len(text), text);
}

int topology_entry_parse(struct topology_entry *entry, const char *text, struct error *err)
{
    bool is_from_scontrol = strstr(text, " Level=") || strstr(text, " BlockIndex=");

    for (const char *at = text_skip_blanks(text); *at; at = text_skip_blanks(at)) {
        const struct key *key = scan_key(&at);
        const char *after_equals = at;
        struct strbuf *value;

        if (!key)
            return refuse_word(at, err);
        if (key->field == TOPOLOGY_NAME) {
            if (entry->has[TOPOLOGY_NAME])
                return error_set(err, "two switches on one line");
            entry->kind = key->kind;
        }
        entry->has[key->field] = true;
        value = &entry->values[key->field];
        strbuf_truncate(value, 0);
        at = read_value(at, is_from_scontrol, value);
        if (!at)
            return error_set(err, "the quote after %s is not closed", key->name);
        entry->spans[key->field] = span_of_value(text, after_equals, at, is_from_scontrol);
    }
    return 0;
}

void topology_entry_release(struct topology_entry *entry)
{
    for (int i = 0; i < TOPOLOGY_FIELD_COUNT; i++)
        strbuf_release(&entry->values[i]);
}
