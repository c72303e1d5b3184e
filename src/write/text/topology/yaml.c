/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches as a topology.yaml. libyaml knows each part of a document by a number. */
#include "write/text/topology/topology.h"

#include <yaml.h>

#include "util/text.h"
#include "util/xalloc.h"

/* What YAML 1.1 takes for a boolean or for null. */
#define KEYWORDS                                                                                   \
    "null Null NULL true True TRUE false False FALSE yes Yes YES no No NO on On ON off Off OFF "   \
    "y Y n N"

enum {
    UNLIMITED_WIDTH = -1
};

static int add_scalar(yaml_document_t *doc, const char *text, yaml_scalar_style_t style)
{
    /* libyaml copies the text, but older releases do not declare the parameter const. */
    union {
        const char *text;
        yaml_char_t *bytes;
    } value = { text };

    return yaml_document_add_scalar(doc, NULL, value.bytes, -1, style);
}

static int add_word(yaml_document_t *doc, const char *word)
{
    return add_scalar(doc, word, YAML_ANY_SCALAR_STYLE);
}

/* Quotes keep a name such as 10 or null from being read as a number or keyword. */
static int add_string(yaml_document_t *doc, const char *text)
{
    if (!text_is_alpha(*text) || text_in_list(KEYWORDS, ' ', text))
        return add_scalar(doc, text, YAML_SINGLE_QUOTED_SCALAR_STYLE);
    return add_word(doc, text);
}

static int add_map(yaml_document_t *doc)
{
    return yaml_document_add_mapping(doc, NULL, YAML_BLOCK_MAPPING_STYLE);
}

static int add_list(yaml_document_t *doc)
{
    return yaml_document_add_sequence(doc, NULL, YAML_BLOCK_SEQUENCE_STYLE);
}

static void set_member(yaml_document_t *doc, int map, const char *key, int value)
{
    yaml_document_append_mapping_pair(doc, map, add_word(doc, key), value);
}

static int add_switch(yaml_document_t *doc, const struct slurm_tree_switch *sw)
{
    int map = add_map(doc);

    set_member(doc, map, "switch", add_string(doc, sw->name));
    if (sw->nodes)
        set_member(doc, map, "nodes", add_string(doc, sw->nodes));
    else
        set_member(doc, map, "children", add_string(doc, sw->children));
    return map;
}

static int add_tree(yaml_document_t *doc, const struct slurm_tree *tree)
{
    int map = add_map(doc);
    int switches = add_list(doc);

    for (int i = 0; i < tree->switches.n; i++)
        yaml_document_append_sequence_item(doc, switches, add_switch(doc, &tree->switches.v[i]));
    set_member(doc, map, "switches", switches);
    return map;
}

static void fill_document(yaml_document_t *doc, const struct slurm_tree *tree)
{
    int topologies = add_list(doc); /* the part that is added first is the root */
    int topology = add_map(doc);

    set_member(doc, topology, "topology", add_string(doc, "default"));
    set_member(doc, topology, "cluster_default", add_word(doc, "true"));
    set_member(doc, topology, "tree", add_tree(doc, tree));
    yaml_document_append_sequence_item(doc, topologies, topology);
}

/* Always reports success, and leaves errors to show on the stream: after a failed write, libyaml
 * would free the document and then go on using the freed memory. */
static int write_bytes(void *stream, unsigned char *bytes, size_t len)
{
    fwrite(bytes, 1, len, stream);
    return 1;
}

void topology_write_yaml(FILE *stream, const struct topology_report *report)
{
    const int has_implicit_start = 0; /* write "---" */
    const int has_implicit_end = 1;   /* but no "..." */
    yaml_emitter_t emitter;
    yaml_document_t doc;

    /* Both calls fail only for lack of memory. */
    if (!yaml_emitter_initialize(&emitter))
        xcheck(NULL);
    if (!yaml_document_initialize(&doc, NULL, NULL, NULL, has_implicit_start, has_implicit_end))
        xcheck(NULL);
    fill_document(&doc, report->tree);
    yaml_emitter_set_output(&emitter, write_bytes, stream);
    yaml_emitter_set_width(&emitter, UNLIMITED_WIDTH);
    yaml_emitter_dump(&emitter, &doc); /* this deletes the document */
    yaml_emitter_flush(&emitter);
    yaml_emitter_delete(&emitter);
}
