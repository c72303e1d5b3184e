/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Changing a host list that someone has written, so that it keeps their spelling. */
#include "util/hostlist.h"

#include <stdlib.h>
#include <string.h>

#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

#define SEPARATORS "," TEXT_BLANKS

/* What stands between two separators, such as "n[1-4,7]". */
struct item {
    size_t start, end;
    struct strbuf text; /* the new text; empty if the item is removed */
};

struct items VEC_OF(struct item);

static size_t item_len(const char *item)
{
    size_t len = strcspn(item, "[" SEPARATORS);

    while (item[len] == '[') {
        len += strcspn(item + len, "]");
        len += strcspn(item + len, "[" SEPARATORS);
    }
    return len;
}

static struct items split_items(const char *list)
{
    struct items items = { 0 };
    size_t at = strspn(list, SEPARATORS);

    while (list[at]) {
        struct item item = { .start = at, .end = at + item_len(list + at) };

        strbuf_add(&item.text, list + at, item.end - at);
        vec_push(&items, item);
        at = item.end + strspn(list + item.end, SEPARATORS);
    }
    return items;
}

/* Add the names of list to names, except those in without. Returns whether any name was left
 * out. */
static bool expand(struct strtab *names, const char *list, const struct strtab *without)
{
    struct hostlist_walk walk;
    bool has_lost = false;

    hostlist_begin(&walk, list);
    for (const char *name = hostlist_next(&walk); name; name = hostlist_next(&walk)) {
        if (without && strtab_find(without, name) >= 0)
            has_lost = true;
        else
            strtab_add(names, name);
    }
    return has_lost;
}

static void rewrite(struct strbuf *text, const struct names *names)
{
    strbuf_truncate(text, 0);
    hostlist_format(text, names);
}

static void remove_names(struct item *item, const struct strtab *removed)
{
    struct strtab kept = { 0 };

    if (expand(&kept, item->text.data, removed))
        rewrite(&item->text, &kept.strings);
    strtab_release(&kept);
}

/* Fold the added names into the item's ranges, if the item is spelt as we would spell it, and stays
 * one item. Returns whether the names were folded in. */
static bool fold_into(struct item *item, const struct names *added)
{
    struct strtab own = { 0 };
    struct names all = { 0 };
    struct strbuf text = { 0 };
    bool folds;

    expand(&own, strbuf_str(&item->text), NULL);
    for (int i = 0; i < own.strings.n; i++)
        vec_push(&all, own.strings.v[i]);
    vec_sort(&all, natsort_compare_first);
    rewrite(&text, &all);
    folds = all.n > 0 && text_equal(text.data, item->text.data);
    for (int i = 0; i < added->n; i++)
        vec_push(&all, added->v[i]);
    vec_sort(&all, natsort_compare_first);
    rewrite(&text, &all);
    folds = folds && item_len(text.data) == text.len;
    if (folds)
        rewrite(&item->text, &all);
    strbuf_release(&text);
    free(all.v);
    strtab_release(&own);
    return folds;
}

/* The index of the last item that stays; -1 if none does. */
static int last_kept(const struct items *items)
{
    int last = items->n - 1;

    while (last >= 0 && items->v[last].text.len == 0)
        last--;
    return last;
}

/* There must be an item. */
static void add_names(struct items *items, const struct names *added, bool with_ranges)
{
    struct strbuf *last = &items->v[MAX(last_kept(items), 0)].text;

    if (!with_ranges) {
        for (int i = 0; i < added->n; i++) {
            strbuf_separate(last, ",");
            strbuf_puts(last, added->v[i]);
        }
        return;
    }
    for (int i = items->n - 1; i >= 0; i--) {
        if (fold_into(&items->v[i], added))
            return;
    }
    strbuf_separate(last, ",");
    hostlist_format(last, added);
}

/* Only what differs is replaced, so that a line break within the item can stay. */
static void splice_item(struct splices *splices, const char *list, const struct item *item)
{
    const char *text = item->text.data;
    size_t start = item->start;

    while (start < item->end && list[start] == *text) {
        start++;
        text++;
    }
    if (start < item->end || *text)
        vec_push(splices, (struct splice){ start, item->end - start, xstrdup(text) });
}

static void splice_out(struct splices *splices, size_t start, size_t end)
{
    vec_push(splices, (struct splice){ start, end - start, xstrdup("") });
}

/* A removed item takes the separator after it along; at the end of the list, the separator before
 * it. */
static void make_splices(struct splices *splices, const char *list, const struct items *items)
{
    int last = last_kept(items);

    for (int i = 0; i <= last; i++) {
        if (items->v[i].text.len > 0)
            splice_item(splices, list, &items->v[i]);
        else
            splice_out(splices, items->v[i].start, items->v[i + 1].start);
    }
    if (last < items->n - 1)
        splice_out(splices, last < 0 ? items->v[0].start : items->v[last].end,
                   items->v[items->n - 1].end);
}

void hostlist_edit(struct splices *splices, const char *list, const struct hostlist_change *change)
{
    struct items items = split_items(list);
    bool avoids_ranges = items.n > 1 && !strchr(list, '[');

    for (int i = 0; i < items.n; i++)
        remove_names(&items.v[i], change->removed);
    if (items.n == 0)
        vec_push(&items, (struct item){ 0 });
    if (change->added->n > 0)
        add_names(&items, change->added, change->may_fold && !avoids_ranges);
    make_splices(splices, list, &items);
    for (int i = 0; i < items.n; i++)
        strbuf_release(&items.v[i].text);
    free(items.v);
}

void splices_release(struct splices *splices)
{
    for (int i = 0; i < splices->n; i++)
        free(splices->v[i].text);
    free(splices->v);
}
