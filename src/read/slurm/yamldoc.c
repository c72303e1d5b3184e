/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/yamldoc.h"

#include <stdlib.h>
#include <sys/param.h>

#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

/* --- The limits. libyaml has none, and takes time in the square of the nesting, and of the number
 * of anchors or tags. */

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
        counts->entries++; /* the first entry, which has no comma */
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
    case YAML_TAG_TOKEN:
    case YAML_TAG_DIRECTIVE_TOKEN:
        counts->labels++;
        break;
    default:
        break;
    }
}

static int check_token(struct counts *counts, yaml_token_type_t type, struct error *err)
{
    if (type == YAML_ALIAS_TOKEN)
        return error_set(err, "a YAML alias, which Slurm refuses too; write the value out");
    count_token(counts, type);
    if (counts->depth > MAX_YAML_DEPTH)
        return error_set(err, "brackets nest, or lines are indented, over the limit of %d levels",
                         MAX_YAML_DEPTH);
    if (counts->entries > MAX_YAML_ENTRIES)
        return error_set(err, "over the limit of %d items and keys", MAX_YAML_ENTRIES);
    if (counts->labels > MAX_YAML_LABELS)
        return error_set(err, "over the limit of %d anchors and tags", MAX_YAML_LABELS);
    return 0;
}

/* Check the text before it is parsed. Bad syntax is left for the parser to report. */
static int check_tokens(const char *file, const struct strbuf *text, struct error *err)
{
    struct counts counts = { 0 };
    yaml_parser_t scanner;
    yaml_token_t token;
    int rc = 0;

    if (!yaml_parser_initialize(&scanner))
        xcheck(NULL); /* out of memory */
    yaml_parser_set_input_string(&scanner, (const unsigned char *)strbuf_str(text), text->len);
    while (rc == 0 && yaml_parser_scan(&scanner, &token) && token.type != YAML_NO_TOKEN) {
        if (check_token(&counts, token.type, err) < 0)
            rc = error_at(err, "%s:%zu", file, token.start_mark.line + 1);
        yaml_token_delete(&token);
    }
    yaml_parser_delete(&scanner);
    return rc;
}

/* --- The document */

struct yamldoc {
    const char *file;
    yaml_parser_t parser;
    yaml_document_t nodes;
};

static int parse_next(struct yamldoc *doc, yaml_document_t *into, struct error *err)
{
    const yaml_parser_t *parser = &doc->parser;

    if (yaml_parser_load(&doc->parser, into))
        return 0;
    return error_set(err, "%s:%zu: bad YAML: %s", doc->file, parser->problem_mark.line + 1,
                     text_or(parser->problem, "out of memory"));
}

struct yamldoc *yamldoc_load(const char *file, const struct strbuf *text, struct error *err)
{
    struct yamldoc *doc;

    if (check_tokens(file, text, err) < 0)
        return NULL;
    doc = xcalloc(1, sizeof *doc);
    doc->file = file;
    if (!yaml_parser_initialize(&doc->parser))
        xcheck(NULL); /* out of memory */
    yaml_parser_set_input_string(&doc->parser, (const unsigned char *)strbuf_str(text), text->len);
    if (parse_next(doc, &doc->nodes, err) < 0) {
        yaml_parser_delete(&doc->parser);
        free(doc);
        return NULL;
    }
    return doc;
}

void yamldoc_destroy(struct yamldoc *doc)
{
    if (!doc)
        return;
    yaml_document_delete(&doc->nodes);
    yaml_parser_delete(&doc->parser);
    free(doc);
}

const yaml_node_t *yamldoc_root(struct yamldoc *doc)
{
    return yaml_document_get_root_node(&doc->nodes);
}

const char *yamldoc_text(const yaml_node_t *node)
{
    if (!node || node->type != YAML_SCALAR_NODE)
        return NULL;
    return (const char *)node->data.scalar.value;
}

int yamldoc_item_count(const yaml_node_t *list)
{
    if (!list)
        return 0;
    if (list->type != YAML_SEQUENCE_NODE)
        return 1;
    return (int)(list->data.sequence.items.top - list->data.sequence.items.start);
}

const yaml_node_t *yamldoc_item(struct yamldoc *doc, const yaml_node_t *list, int index)
{
    if (list->type != YAML_SEQUENCE_NODE)
        return list;
    return yaml_document_get_node(&doc->nodes, list->data.sequence.items.start[index]);
}

static int pair_count(const yaml_node_t *map)
{
    return (int)(map->data.mapping.pairs.top - map->data.mapping.pairs.start);
}

static const yaml_node_t *key_at(struct yamldoc *doc, const yaml_node_t *map, int pair)
{
    return yaml_document_get_node(&doc->nodes, map->data.mapping.pairs.start[pair].key);
}

static const yaml_node_t *value_at(struct yamldoc *doc, const yaml_node_t *map, int pair)
{
    return yaml_document_get_node(&doc->nodes, map->data.mapping.pairs.start[pair].value);
}

/* The first pair of a mapping that has this key, or -1. */
static int find_pair(struct yamldoc *doc, const yaml_node_t *map, const char *key)
{
    for (int pair = 0; pair < pair_count(map); pair++) {
        const char *own = yamldoc_text(key_at(doc, map, pair));

        if (text_equal(own, key))
            return pair;
    }
    return -1;
}

/* scontrol prints every key, and shows an unset value in one of these ways. */
static bool is_unset(const yaml_node_t *node)
{
    const char *text = yamldoc_text(node);

    if (node->type == YAML_MAPPING_NODE)
        return pair_count(node) == 0;
    if (!text)
        return false;
    if (!*text)
        return true;
    if (node->data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
        return false;
    return text_in_list("~ null Null NULL false False FALSE", ' ', text);
}

const yaml_node_t *yamldoc_member(struct yamldoc *doc, const yaml_node_t *map, const char *key)
{
    const yaml_node_t *value;
    int pair;

    if (map->type != YAML_MAPPING_NODE)
        return NULL;
    pair = find_pair(doc, map, key);
    if (pair < 0)
        return NULL;
    value = value_at(doc, map, pair);
    return is_unset(value) ? NULL : value;
}

const char *yamldoc_member_text(struct yamldoc *doc, const yaml_node_t *map, const char *key)
{
    return yamldoc_text(yamldoc_member(doc, map, key));
}

size_t yamldoc_line(const yaml_node_t *node)
{
    return node->start_mark.line + 1;
}

int yamldoc_fail(const struct yamldoc *doc, const yaml_node_t *node, struct error *err)
{
    return error_at(err, "%s:%zu", doc->file, yamldoc_line(node));
}

int yamldoc_check_type(const struct yamldoc *doc, const yaml_node_t *node, yaml_node_type_t type,
                       const char *what, struct error *err)
{
    static const char *const nouns[] = {
        [YAML_SCALAR_NODE] = "string",
        [YAML_SEQUENCE_NODE] = "list",
        [YAML_MAPPING_NODE] = "mapping",
    };

    if (!node || node->type == type)
        return 0;
    error_format(err, "%s must be a %s", what, nouns[type]);
    return yamldoc_fail(doc, node, err);
}

/* A misspelt or repeated key would otherwise lose its value without a word. */
int yamldoc_check_keys(struct yamldoc *doc, const yaml_node_t *map, const char *allowed,
                       const char *what, struct error *err)
{
    if (yamldoc_check_type(doc, map, YAML_MAPPING_NODE, what, err) < 0)
        return -1;
    for (int pair = 0; pair < pair_count(map); pair++) {
        const yaml_node_t *key = key_at(doc, map, pair);
        const char *text = text_or(yamldoc_text(key), "");

        if (!text_in_list(allowed, ' ', text)) {
            error_format(err, "unknown key \"%.40s\" in %s", text, what);
            return yamldoc_fail(doc, key, err);
        }
        if (find_pair(doc, map, text) < pair) {
            error_format(err, "\"%s\" is given twice; is a \"-\" missing?", text);
            return yamldoc_fail(doc, key, err);
        }
    }
    return 0;
}

int yamldoc_check_end(struct yamldoc *doc, struct error *err)
{
    yaml_document_t next;
    const yaml_node_t *root;
    int rc = 0;

    if (parse_next(doc, &next, err) < 0)
        return -1;
    root = yaml_document_get_root_node(&next);
    if (root && !is_unset(root)) {
        error_format(err, "a second YAML document");
        rc = yamldoc_fail(doc, root, err);
    }
    yaml_document_delete(&next);
    return rc;
}
