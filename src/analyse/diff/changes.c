/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The list of changes, in which nodes that changed alike share an entry. */
#include "analyse/diff/comparison.h"

#include <stdlib.h>

#include "model/fields.h"
#include "util/text.h"
#include "util/xalloc.h"

void changes_release(struct changes *changes)
{
    for (int i = 0; i < changes->list.n; i++)
        free(changes->list.v[i].names.v);
    free(changes->list.v);
    strtab_release(&changes->values);
    strtab_release(&changes->node_changes);
    free(changes->list_indices.v);
}

/* Where the change belongs in the list: at the end, unless another node has changed alike. */
static int index_in_list(struct changes *changes, const struct change *change)
{
    char *text;
    int number;

    if (change->kind != KIND_NODE)
        return changes->list.n;
    text = xasprintf("%d\n%s\n%s\n%s\n%s", change->verb, text_or(change->key, ""),
                     text_or(change->before, ""), text_or(change->after, ""),
                     text_or(change->note, ""));
    number = strtab_add(&changes->node_changes, text);
    free(text);
    if (number == changes->list_indices.n)
        vec_push(&changes->list_indices, changes->list.n);
    return changes->list_indices.v[number];
}

const char *changes_keep_text(struct changes *changes, const char *text)
{
    return text && *text ? strtab_intern(&changes->values, text) : NULL;
}

void changes_add(struct changes *changes, struct change change, const char *name)
{
    int index = index_in_list(changes, &change);

    if (index == changes->list.n) {
        change.before = changes_keep_text(changes, change.before);
        change.after = changes_keep_text(changes, change.after);
        vec_push(&changes->list, change);
    }
    if (name)
        vec_push(&changes->list.v[index].names, name);
}

const char *change_noun(const struct change *change)
{
    return text_or(change->noun, record_types[change->kind].noun);
}

const char *change_verb_name(enum change_verb verb)
{
    static const char *const names[] = {
        [CHANGE_ADDED] = "added",         [CHANGE_REMOVED] = "removed",
        [CHANGE_MOVED] = "moved",         [CHANGE_CHANGED] = "changed",
        [CHANGE_SUBMITTED] = "submitted", [CHANGE_STARTED] = "started",
        [CHANGE_REQUEUED] = "requeued",   [CHANGE_ENDED] = "ended",
        [CHANGE_LOST] = "lost",           [CHANGE_SLOWER] = "slower",
        [CHANGE_FASTER] = "faster",       [CHANGE_LISTED] = "listed",
        [CHANGE_UNLISTED] = "unlisted",
    };

    return names[verb];
}
