/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One element stands for a run of siblings that differ only in their names. */
#include "write/lml/nodedisplay_scheme.h"

#include <string.h>

#include "util/text.h"

#define CORE_MASK "-c%02d"

enum {
    MAX_MAP_NAMES = 64 /* PTP splits a map again for every name in it */
};

const char *nodedisplay_scheme_tagname(const struct place *place)
{
    switch (place->kind) {
    case PLACE_SWITCH:
        return "switch";
    case PLACE_NAMED_BOX:
        return "box";
    case PLACE_GROUP:
        return "group";
    case PLACE_OTHERS:
        return TAGNAME_OTHERS;
    case PLACE_SITE_BOX:
        return place->tagname;
    default:
        return text_or(place->tagname, "node");
    }
}

static bool have_same_cells(const struct place_cells *a, const struct place_cells *b)
{
    if (a->cores != b->cores || a->gpus != b->gpus || a->first_index != b->first_index)
        return false;
    return text_equal(text_or(a->mask, CORE_MASK), text_or(b->mask, CORE_MASK));
}

/* Whether they differ in no more than their own index and name. */
static bool are_alike(const struct place *a, const struct place *b)
{
    if (!text_equal(nodedisplay_scheme_tagname(a), nodedisplay_scheme_tagname(b)))
        return false;
    if (!text_equal(a->mask, b->mask) || !have_same_cells(&a->cells, &b->cells))
        return false;
    if (a->children.n != b->children.n)
        return false;
    for (int i = 0; i < a->children.n; i++) {
        const struct place *x = &a->children.v[i], *y = &b->children.v[i];

        if (x->index != y->index || !text_equal(x->name, y->name) || !are_alike(x, y))
            return false;
    }
    return true;
}

/* PTP could not zoom to n100 in a map that also has n1. */
static bool clashes_in_map(const struct place *run, int count, const char *name)
{
    for (int i = 0; i < count; i++) {
        if (text_after(name, run[i].name) || text_after(run[i].name, name))
            return true;
    }
    return false;
}

/* How many of so many places, from the first on, one element can stand for. */
static int run_length(const struct place *places, int available)
{
    bool may_clash = false; /* the hosts of one length do not */
    int count = 1;

    for (; count < available; count++) {
        const struct place *next = &places[count];

        if (next->index != places->index + count || !are_alike(places, next))
            break;
        if (next->mask)
            continue;
        if (!next->node || !places->node || strlen(next->name) != strlen(places->name))
            may_clash = true;
        if (count == MAX_MAP_NAMES || (may_clash && clashes_in_map(places, count, next->name)))
            break;
    }
    return count;
}

/* A map has no way to hold a comma. PTP joins the names of the levels with nothing between, and
 * parses the result to zoom; so those of our boxes end in a slash. */
static void add_to_map(struct strbuf *map, const struct place *place)
{
    bool is_our_box = place->children.n > 0 && place->kind != PLACE_SITE_BOX;
    size_t start = map->len;

    strbuf_puts(map, place->name);
    for (char *comma = strchr(map->data + start, ','); comma; comma = strchr(comma, ','))
        *comma = ';';
    if (is_our_box)
        strbuf_putc(map, '/');
}

static void write_names(struct document *doc, const struct place *run, int count)
{
    if (run->mask) {
        xmlout_text(doc->out, "mask", run->mask);
        return;
    }
    strbuf_truncate(&doc->value, 0);
    for (int i = 0; i < count; i++) {
        if (i > 0)
            strbuf_putc(&doc->value, ',');
        add_to_map(&doc->value, &run[i]);
    }
    xmlout_text(doc->out, "map", strbuf_str(&doc->value));
}

static void write_gpus(struct document *doc, const struct place_cells *cells, int level)
{
    int offset = cells->first_index + cells->cores;
    int digits = cells->gpus > 10 ? 2 : 1;

    for (int first = 0; first < cells->gpus; first += MAX_MAP_NAMES) {
        int end = MIN(first + MAX_MAP_NAMES, cells->gpus);

        strbuf_truncate(&doc->value, 0);
        for (int gpu = first; gpu < end; gpu++) {
            strbuf_separate(&doc->value, ",");
            strbuf_puts(&doc->value, "-gpu");
            strbuf_number(&doc->value, (uint64_t)gpu, digits);
        }
        document_start_range(doc, level, offset + first, offset + end - 1);
        xmlout_text(doc->out, "tagname", "gpu");
        xmlout_text(doc->out, "map", doc->value.data);
        document_end_level(doc, level);
    }
}

static void write_cells(struct document *doc, const struct place_cells *cells, int level)
{
    document_start_range(doc, level, cells->first_index, cells->first_index + cells->cores - 1);
    xmlout_text(doc->out, "tagname", "core");
    xmlout_text(doc->out, "mask", text_or(cells->mask, CORE_MASK));
    document_end_level(doc, level);
    write_gpus(doc, cells, level);
}

static void write_places(struct document *doc, const struct places *places, int level)
{
    for (int first = 0; first < places->n;) {
        const struct place *run = &places->v[first];
        const char *tagname = nodedisplay_scheme_tagname(run);
        int count = run_length(run, places->n - first);

        document_start_range(doc, level, run->index, run->index + count - 1);
        if (tagname)
            xmlout_text(doc->out, "tagname", tagname);
        write_names(doc, run, count);
        if (run->children.n > 0)
            write_places(doc, &run->children, level + 1);
        else
            write_cells(doc, &run->cells, level + 1);
        document_end_level(doc, level);
        first += count;
    }
}

void nodedisplay_scheme_write(struct document *doc)
{
    xmlout_start(doc->out, "scheme");
    write_places(doc, &doc->scheme->top.children, 1);
    xmlout_end(doc->out, "scheme");
}
