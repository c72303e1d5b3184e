/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/yamldoc.h"

#include <stdlib.h>

#include "read/slurm/yaml_limits.h"
#include "util/text.h"
#include "util/xalloc.h"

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

    if (yaml_limits_check_text(file, text, err) < 0)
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
    if (yaml_limits_check_aliases(file, &doc->nodes, err) < 0) {
        yamldoc_destroy(doc);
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

/* scontrol prints every key, and marks those that are not set in these ways. */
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
