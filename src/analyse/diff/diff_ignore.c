/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/diff/diff_ignore.h"

#include "model/fields.h"
#include "util/text.h"

static bool is_date(enum kind kind, const char *key)
{
    const struct field *field = field_find(kind, key);

    return field && field->type == FIELD_TIME;
}

static bool covers(const char *ignored, enum kind kind, const char *key)
{
    const char *after_kind = text_after(ignored, record_types[kind].noun);

    if (text_equal(ignored, record_types[kind].plural))
        return true;
    if (!key)
        return false;
    if (text_equal(ignored, "times"))
        return is_date(kind, key);
    if (after_kind && text_equal(text_after(after_kind, "."), key))
        return true;
    /* Jobs have a key "nodes" too, but that word alone means the kind. */
    return text_equal(ignored, key) && !text_equal(key, record_types[KIND_NODE].plural);
}

static bool covers_anything(const char *ignored)
{
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        FOR_EACH_FIELD (field, kind) {
            if (covers(ignored, kind, field->key))
                return true;
        }
    }
    if (covers(ignored, KIND_NODE, KEY_SWITCH) || covers(ignored, KIND_NODE, KEY_CABLING))
        return true;
    return covers(ignored, KIND_SWITCH, KEY_PARENT) ||
           covers(ignored, KIND_PHYSICAL_SWITCH, KEY_CABLES);
}

int diff_ignore_check(const struct names *ignored, struct error *err)
{
    for (int i = 0; i < ignored->n; i++) {
        if (!covers_anything(ignored->v[i]))
            return error_set(err,
                             "--ignore: unknown key \"%s\"; try one that diff prints, such as "
                             "reason or node.state, a kind, such as jobs, or times",
                             ignored->v[i]);
    }
    return 0;
}

bool diff_ignores(const struct names *ignored, enum kind kind, const char *key)
{
    for (int i = 0; i < ignored->n; i++) {
        if (covers(ignored->v[i], kind, key))
            return true;
    }
    return false;
}
