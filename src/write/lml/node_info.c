/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The objects of nodes. PTP ignores a click on the object "empty", so a node's spare cells point to
 * the node's own object, which has their colour. */
#include "write/lml/document.h"

#include <stdlib.h>

#include "write/lml/colour.h"

/* PTP puts only the object "empty" last in a usage bar. Above this many nodes a bar is a few pixels
 * wide, and cannot be read unless its free part is always on the same side. */
enum {
    MAX_NODES_WITH_FREE_OBJECTS = 2500
};

const struct spare *node_info_spare(const struct document *doc, const struct node *node)
{
    return &doc->spares.of_node[node - doc->snap->nodes.v];
}

const struct node *node_info_shown_for(const struct document *doc, const struct node *node)
{
    const struct spare *spare = node_info_spare(doc, node);
    bool is_white = spare->part == PART_FREE || spare->part == PART_USED;

    if (node->condition != NODE_UP)
        return node;
    if (is_white && doc->snap->nodes.n > MAX_NODES_WITH_FREE_OBJECTS)
        return NULL;
    if (spare->part == PART_USED && doc->purpose == LML_ANSWER)
        return NULL;
    return &doc->snap->nodes.v[spare->first];
}

bool node_info_has_hidden_cells(const struct document *doc, const struct node *node)
{
    return node->condition != NODE_UP && node->hidden &&
           node_info_spare(doc, node)->part == PART_USED;
}

/* NULL for white. */
static const char *colour_of(const struct document *doc, const struct node *node)
{
    static const char *const colours[AMOUNT_PART_COUNT] = {
        [PART_STRANDED] = COLOUR_STRANDED,
        [PART_UNAVAILABLE] = COLOUR_UNAVAILABLE,
        [PART_UNKNOWN] = COLOUR_UNKNOWN,
    };

    if (node_info_has_hidden_cells(doc, node))
        return COLOUR_HIDDEN;
    if (node->condition != NODE_UP)
        return colour_of_condition(node->condition);
    return colours[node_info_spare(doc, node)->part];
}

static bool is_joined(const struct document *doc, const struct node *node)
{
    return doc->is_brief && node->condition == NODE_UP;
}

/* PTP's tooltip is "Job: " and the object's name. */
void node_info_write_object(struct document *doc, const char *oid, const struct node *node)
{
    const struct spare *spare = node_info_spare(doc, node);
    struct strbuf *name = &doc->value;

    strbuf_truncate(name, 0);
    strbuf_puts(name, node_info_has_hidden_cells(doc, node) ? "not visible to you (" : "none (");
    if (is_joined(doc, node)) {
        strbuf_puts(name, amount_part_name(spare->part));
    } else {
        strbuf_puts(name, node->name);
        if (node->condition != NODE_UP)
            strbuf_printf(name, " %s", node_condition_name(node->condition));
        else if (spare_cause(spare, node))
            strbuf_printf(name, " %s", amount_part_name(spare->part));
    }
    strbuf_putc(name, ')');
    document_write_object(doc, oid, KIND_NODE, name->data, colour_of(doc, node));
}

static void add_amount(struct strbuf *out, int64_t amount, const char *unit, const char *units)
{
    if (amount == 0)
        return;
    strbuf_separate(out, ", ");
    strbuf_number(out, (uint64_t)amount, 0);
    strbuf_puts(out, amount == 1 ? unit : units);
}

/* "14 CPUs, 3 GPUs stranded: no memory is left", on loan from the document's scratch space. */
static const char *describe_spare(struct document *doc, const struct node *node)
{
    const struct spare *spare = node_info_spare(doc, node);
    const char *cause = spare_cause(spare, node);
    struct strbuf *text = &doc->value;

    strbuf_truncate(text, 0);
    add_amount(text, spare->cpus, " CPU", " CPUs");
    add_amount(text, spare->gpus, " GPU", " GPUs");
    add_amount(text, spare->memory_mib, " MiB", " MiB");
    strbuf_putc(text, ' ');
    strbuf_puts(text, amount_part_name(spare->part));
    if (cause)
        strbuf_printf(text, ": %s", cause);
    return text->data;
}

static bool have_same_spare(const struct document *doc, const struct node *a, const struct node *b)
{
    const struct spare *x = node_info_spare(doc, a), *y = node_info_spare(doc, b);

    if (x->cpus != y->cpus || x->gpus != y->gpus || x->memory_mib != y->memory_mib)
        return false;
    return spare_cause(x, a) == spare_cause(y, b);
}

/* A line for each host list of nodes that have the same to spare. */
static void write_joined_data(struct document *doc, const struct node *first)
{
    const struct node *nodes = doc->snap->nodes.v;
    struct ints left = { 0 }, alike = { 0 };

    for (int i = (int)(first - nodes); i != NONE; i = doc->spares.of_node[i].next)
        vec_push(&left, i);
    while (left.n > 0) {
        const struct node *example = &nodes[left.v[0]];
        int kept = 0;

        alike.n = 0;
        for (int i = 0; i < left.n; i++) {
            if (have_same_spare(doc, example, &nodes[left.v[i]]))
                vec_push(&alike, left.v[i]);
            else
                left.v[kept++] = left.v[i];
        }
        left.n = kept;
        strbuf_truncate(&doc->oid, 0);
        snapshot_format(doc->snap, KIND_NODE, &alike, &doc->oid);
        document_write_data(doc, doc->oid.data, describe_spare(doc, example));
    }
    free(left.v);
    free(alike.v);
}

/* A snapshot tells only of cells that are not free, which spares most of its nodes a line. */
void node_info_write_data(struct document *doc, const struct node *node)
{
    const struct spare *spare = node_info_spare(doc, node);
    bool tells_of_free = spare->part == PART_FREE && doc->purpose == LML_ANSWER;

    if (is_joined(doc, node)) {
        write_joined_data(doc, node);
        return;
    }
    if (doc->purpose != LML_RECORDS && (tells_of_free || spare_cause(spare, node)))
        document_write_data(doc, "spare", describe_spare(doc, node));
    document_write_fields(doc, KIND_NODE, node);
}
