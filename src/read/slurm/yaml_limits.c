/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/yaml_limits.h"

#include <stdlib.h>

#include "util/bounds.h"
#include "util/vec.h"
#include "util/xalloc.h"

enum {
    NODE_BYTES = 8 /* what a node counts for, beside its text */
};

struct counts {
    int depth, entries, labels;
};

static void count_token(struct counts *counts, yaml_token_type_t type)
{
    switch (type) {
    case YAML_BLOCK_SEQUENCE_START_TOKEN:
    case YAML_BLOCK_MAPPING_START_TOKEN:
        counts->depth++;
        break;
    case YAML_FLOW_SEQUENCE_START_TOKEN:
    case YAML_FLOW_MAPPING_START_TOKEN:
        counts->depth++;
        counts->entries++; /* the first, which has no comma */
        break;
    case YAML_BLOCK_END_TOKEN:
    case YAML_FLOW_SEQUENCE_END_TOKEN:
    case YAML_FLOW_MAPPING_END_TOKEN:
        counts->depth = MAX(counts->depth - 1, 0);
        break;
    case YAML_BLOCK_ENTRY_TOKEN:
    case YAML_FLOW_ENTRY_TOKEN:
    case YAML_KEY_TOKEN:
        counts->entries++;
        break;
    case YAML_ANCHOR_TOKEN:
    case YAML_ALIAS_TOKEN:
    case YAML_TAG_TOKEN:
    case YAML_TAG_DIRECTIVE_TOKEN:
        counts->labels++;
        break;
    default:
        break;
    }
}

static int check_counts(const struct counts *counts, struct error *err)
{
    if (counts->depth > MAX_YAML_DEPTH)
        return error_set(err, "brackets nest, or lines are indented, over the limit of %d levels",
                         MAX_YAML_DEPTH);
    if (counts->entries > MAX_YAML_ENTRIES)
        return error_set(err, "over the limit of %d items and keys", MAX_YAML_ENTRIES);
    if (counts->labels > MAX_YAML_LABELS)
        return error_set(err, "over the limit of %d anchors, aliases and tags", MAX_YAML_LABELS);
    return 0;
}

int yaml_limits_check_text(const char *file, const struct strbuf *text, struct error *err)
{
    struct counts counts = { 0 };
    yaml_parser_t scanner;
    yaml_token_t token;
    int rc = 0;

    if (!yaml_parser_initialize(&scanner))
        xcheck(NULL); /* out of memory */
    yaml_parser_set_input_string(&scanner, (const unsigned char *)strbuf_str(text), text->len);
    while (rc == 0 && yaml_parser_scan(&scanner, &token) && token.type != YAML_NO_TOKEN) {
        count_token(&counts, token.type);
        if (check_counts(&counts, err) < 0)
            rc = error_at(err, "%s:%zu", file, token.start_mark.line + 1);
        yaml_token_delete(&token);
    }
    yaml_parser_delete(&scanner);
    return rc;
}

/* Add the parts of a node to those that are still to be visited. Returns its own size. */
static size_t visit(const yaml_node_t *node, struct ints *pending)
{
    int pending_before = pending->n;

    if (node->type == YAML_SCALAR_NODE)
        return node->data.scalar.length;
    if (node->type == YAML_SEQUENCE_NODE) {
        const yaml_node_item_t *item = node->data.sequence.items.start;

        for (; item < node->data.sequence.items.top; item++)
            vec_push(pending, *item);
    } else {
        const yaml_node_pair_t *pair = node->data.mapping.pairs.start;

        for (; pair < node->data.mapping.pairs.top; pair++) {
            vec_push(pending, pair->key);
            vec_push(pending, pair->value);
        }
    }
    return (size_t)(pending->n - pending_before) * NODE_BYTES;
}

int yaml_limits_check_aliases(const char *file, yaml_document_t *document, struct error *err)
{
    const yaml_node_t *node = yaml_document_get_root_node(document);
    struct ints pending = { 0 };
    size_t size = 0;

    while (node) {
        size += visit(node, &pending);
        if (size > MAX_YAML_BYTES || pending.n == 0)
            break;
        pending.n--;
        node = yaml_document_get_node(document, pending.v[pending.n]);
    }
    free(pending.v);
    if (!node || size <= MAX_YAML_BYTES)
        return 0;
    return error_set(err,
                     "%s:%zu: with its aliases written out, the file is over the limit of %d MiB",
                     file, node->start_mark.line + 1, MAX_YAML_BYTES >> 20);
}
