/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/tres.h"

#include <stdlib.h>
#include <string.h>

#include "model/resource.h"
#include "util/text.h"

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct tres *)a)->name, ((const struct tres *)b)->name);
}

static int compare_names_then_counts(const void *a, const void *b)
{
    int order = compare_names(a, b);

    return order ? order : ORDER(((const struct tres *)a)->count, ((const struct tres *)b)->count);
}

/* Pool the names, sort the draft, and drop the entries that repeat a name. */
static void normalize(struct pool *pool, struct tres_draft *draft)
{
    int kept = 0;

    for (int i = 0; i < draft->n; i++)
        draft->v[i].name = text_or(pool_text(pool, draft->v[i].name), "?");
    vec_sort(draft, compare_names_then_counts);
    for (int i = 0; i < draft->n; i++) {
        if (kept == 0 || !text_equal(draft->v[kept - 1].name, draft->v[i].name))
            draft->v[kept++] = draft->v[i];
    }
    draft->n = kept;
}

const struct tres_list *tres_finish(struct pool *pool, struct tres_draft *draft)
{
    const struct tres_list *pooled = NULL;

    normalize(pool, draft);
    if (draft->n > 0) {
        size_t size = (size_t)draft->n * sizeof *draft->v;
        struct tres_list *list = pool_begin_struct(pool, sizeof *list + size);

        list->n = draft->n;
        memcpy(list->v, draft->v, size);
        pooled = pool_end_struct(pool);
    }
    free(draft->v);
    *draft = (struct tres_draft){ 0 };
    return pooled;
}

int64_t tres_count(const struct tres_list *list, const char *name)
{
    const struct tres wanted = { .name = name };
    const struct tres *found =
        list ? bsearch(&wanted, list->v, (size_t)list->n, sizeof wanted, compare_names) : NULL;

    return found ? found->count : NONE;
}

const struct tres_list *tres_also_in(struct pool *pool, const struct tres_list *list,
                                     const struct tres_list *other)
{
    struct tres_draft common = { 0 };

    for (int i = 0; i < tres_length(list); i++) {
        if (tres_count(other, list->v[i].name) != NONE)
            vec_push(&common, list->v[i]);
    }
    return tres_finish(pool, &common);
}

bool tres_equal(const struct tres_list *a, const struct tres_list *b)
{
    if (tres_length(a) != tres_length(b))
        return false;
    for (int i = 0; i < tres_length(a); i++) {
        if (compare_names_then_counts(&a->v[i], &b->v[i]) != 0)
            return false;
    }
    return true;
}

void tres_format(struct strbuf *out, const struct tres_list *list)
{
    for (int i = 0; i < tres_length(list); i++) {
        strbuf_printf(out, "%s%s=", i > 0 ? "," : "", list->v[i].name);
        strbuf_number(out, (uint64_t)list->v[i].count, 0);
    }
}

int tres_parse(struct pool *pool, const char *text, const struct tres_list **list,
               struct error *err)
{
    struct tres_draft draft = { 0 };

    for (const char *at = text; at && *at; at += *at == ',') {
        size_t name_len = strcspn(at, "=,");
        struct tres tres = { pool_text_n(pool, at, name_len), NONE };

        at = text_after(at + name_len, "=");
        if (at)
            tres.count = text_scan_number(&at);
        if (!tres.name || tres.count < 0 || (*at && *at != ',')) {
            free(draft.v);
            return error_set(err, "\"%.60s\" is not a list such as cpu=4,mem=8000", text);
        }
        vec_push(&draft, tres);
    }
    *list = tres_finish(pool, &draft);
    return 0;
}
