/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The file is a list of topologies, each of one type:
 *
 *     - topology: fabric
 *       cluster_default: true
 *       tree:
 *         switches:
 *           - switch: leaf1
 *             nodes: n[01-16]
 *
 * Blocks, rings and toruses are called switches here, as they are in the model. */
#include "read/slurm/topology.h"

#include <stdlib.h>
#include <string.h>

#include "read/slurm/yamldoc.h"
#include "read/text/pasted.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

#define TOPOLOGY_KEYS "topology cluster_default tree block ring torus3d flat"
#define REGION_KEYS "anchor dims nodes"
#define WORDS_FOR_TRUE "true True TRUE yes Yes y on 1"

static const struct topology_type {
    const char *key;         /* in the topology */
    const char *list_key;    /* of the list of switches; NULL if the type has none */
    const char *name_key;    /* of a switch's name */
    const char *switch_keys; /* all keys that a switch may have */
    const char *kind;        /* as in struct netswitch */
} types[] = {
    {
        .key = "tree",
        .list_key = "switches",
        .name_key = "switch",
        .switch_keys = "switch nodes children",
    },
    {
        .key = "block",
        .list_key = "blocks",
        .name_key = "block",
        .switch_keys = "block nodes",
        .kind = "block",
    },
    {
        .key = "ring",
        .list_key = "rings",
        .name_key = "ring",
        .switch_keys = "ring nodes",
        .kind = "ring",
    },
    {
        .key = "torus3d",
        .list_key = "toruses",
        .name_key = "name",
        .switch_keys = "name nodes dims regions placements",
        .kind = "torus",
    },
    { .key = "flat" },
};

struct reader {
    struct builder *builder;
    const char *file;
    struct yamldoc *doc;
};

/* Whether text is one word up to its comment or the end of its line. */
static bool is_one_word(const char *text)
{
    const char *rest = text + strcspn(text, " \r\n");

    rest += strspn(rest, " ");
    return !*rest || strchr("#\r\n", *rest);
}

static bool starts_with_topology_key(const char *text)
{
    return text_after(text, "topology:") || text_after(text, "cluster_default:") ||
           text_after(text, "tree:") || text_after(text, "block:");
}

bool topology_yaml_recognizes(const char *line)
{
    const char *item = text_after(line, "-");
    const char *name = text_after(line, "topology: ");

    if (item)
        return starts_with_topology_key(item + strspn(item, " {"));
    if (name)
        return is_one_word(name); /* several words make the line a title */
    return text_after(line, "cluster_default:") || text_after(line, "%YAML");
}

/* Append the value of key, or with commas the items of its list. */
static int append_list(struct yamldoc *doc, const yaml_node_t *map, const char *key,
                       struct strbuf *list, struct error *err)
{
    const yaml_node_t *parts = yamldoc_member(doc, map, key);

    for (int i = 0; i < yamldoc_item_count(parts); i++) {
        const yaml_node_t *part = yamldoc_item(doc, parts, i);

        if (yamldoc_check_type(doc, part, YAML_SCALAR_NODE, key, err) < 0)
            return -1;
        strbuf_separate(list, ",");
        strbuf_puts(list, yamldoc_text(part));
        if (list->len > MAX_LINE_BYTES) {
            error_format(err, "%s is over the limit of %d MiB", key, MAX_LINE_BYTES >> 20);
            return yamldoc_fail(doc, part, err);
        }
    }
    return 0;
}

/* Append the nodes of a switch, with those in the regions of a torus. */
static int append_nodes(struct yamldoc *doc, const yaml_node_t *item, struct strbuf *nodes,
                        struct error *err)
{
    const yaml_node_t *regions = yamldoc_member(doc, item, "regions");

    if (yamldoc_check_type(doc, regions, YAML_SEQUENCE_NODE, "regions", err) < 0)
        return -1;
    if (append_list(doc, item, "nodes", nodes, err) < 0)
        return -1;
    for (int i = 0; i < yamldoc_item_count(regions); i++) {
        const yaml_node_t *region = yamldoc_item(doc, regions, i);

        if (yamldoc_check_keys(doc, region, REGION_KEYS, "regions", err) < 0)
            return -1;
        if (append_list(doc, region, "nodes", nodes, err) < 0)
            return -1;
    }
    return 0;
}

static int read_switch(const struct reader *reader, const struct topology_type *type,
                       const yaml_node_t *item, struct error *err)
{
    struct yamldoc *doc = reader->doc;
    char *origin = xasprintf("%s:%zu", reader->file, yamldoc_line(item));
    struct strbuf nodes = { 0 }, children = { 0 };
    struct netswitch sw;
    int rc = -1;

    if (yamldoc_check_keys(doc, item, type->switch_keys, type->list_key, err) < 0)
        goto done;
    if (append_nodes(doc, item, &nodes, err) < 0)
        goto done;
    if (append_list(doc, item, "children", &children, err) < 0)
        goto done;
    if (nodes.len > 0 && children.len > 0) {
        builder_warn(reader->builder,
                     "%s: where a switch has nodes and children, its children are "
                     "ignored, as Slurm does",
                     reader->file);
        strbuf_release(&children);
    }
    record_init(KIND_SWITCH, &sw);
    sw.name = yamldoc_member_text(doc, item, type->name_key);
    sw.kind = type->kind;
    sw.nodelist = nodes.data;
    sw.switchlist = children.data;
    sw.origin = origin;
    if (netswitch_is_block(&sw))
        sw.block_index = builder_count(reader->builder, KIND_SWITCH);
    rc = builder_add(reader->builder, KIND_SWITCH, &sw, err);
    if (rc < 0)
        yamldoc_fail(doc, item, err);
    else if (netswitch_is_block(&sw))
        topology_blocks_default_sizes(reader->builder, &sw);
done:
    strbuf_release(&nodes);
    strbuf_release(&children);
    free(origin);
    return rc;
}

static int read_block_sizes(const struct reader *reader, const yaml_node_t *topology,
                            struct error *err)
{
    const yaml_node_t *body = yamldoc_member(reader->doc, topology, "block");
    struct strbuf sizes = { 0 };
    int rc = body ? append_list(reader->doc, body, "block_sizes", &sizes, err) : 0;

    if (rc == 0 && sizes.len > 0)
        topology_blocks_set_sizes(reader->builder, sizes.data, reader->file);
    strbuf_release(&sizes);
    return rc;
}

/* Set *type to the topology's type, or to NULL if the topology has no type. */
static int find_type(struct yamldoc *doc, const yaml_node_t *topology,
                     const struct topology_type **type, struct error *err)
{
    *type = NULL;
    for (int i = 0; i < ARRAY_LEN(types); i++) {
        if (!yamldoc_member(doc, topology, types[i].key))
            continue;
        if (*type) {
            error_format(err, "a topology cannot be both %s and %s", (*type)->key, types[i].key);
            return yamldoc_fail(doc, topology, err);
        }
        *type = &types[i];
    }
    return 0;
}

/* The topology's list of switches, which its type requires. Returns NULL on failure. */
static const yaml_node_t *find_switches(struct yamldoc *doc, const yaml_node_t *topology,
                                        const struct topology_type *type, struct error *err)
{
    const yaml_node_t *body = yamldoc_member(doc, topology, type->key);
    const yaml_node_t *switches = yamldoc_member(doc, body, type->list_key);

    if (yamldoc_check_type(doc, body, YAML_MAPPING_NODE, type->key, err) < 0)
        return NULL;
    if (yamldoc_check_type(doc, switches, YAML_SEQUENCE_NODE, type->list_key, err) < 0)
        return NULL;
    if (!switches) {
        error_format(err, "%s has no %s", type->key, type->list_key);
        yamldoc_fail(doc, body, err);
    }
    return switches;
}

static const char *name_of(struct yamldoc *doc, const yaml_node_t *topology)
{
    return yamldoc_member_text(doc, topology, "topology");
}

/* Check one topology of the file, and read its switches if the topology is the chosen one. */
static int read_topology(const struct reader *reader, const yaml_node_t *topology, bool is_chosen,
                         struct error *err)
{
    struct yamldoc *doc = reader->doc;
    const struct topology_type *type;
    const yaml_node_t *switches;

    if (yamldoc_check_keys(doc, topology, TOPOLOGY_KEYS, "a topology", err) < 0)
        return -1;
    if (find_type(doc, topology, &type, err) < 0)
        return -1;
    if (is_chosen)
        builder_cluster(reader->builder)->topology =
            pool_text(builder_pool(reader->builder), name_of(doc, topology));
    if (!type || !type->list_key)
        return 0;
    switches = find_switches(doc, topology, type, err);
    if (!switches)
        return -1;
    if (!is_chosen)
        return 0;
    for (int i = 0; i < yamldoc_item_count(switches); i++) {
        if (read_switch(reader, type, yamldoc_item(doc, switches, i), err) < 0)
            return -1;
    }
    return read_block_sizes(reader, topology, err);
}

/* The index of the topology that is marked as the default, or else 0. */
static int find_default(struct yamldoc *doc, const yaml_node_t *topologies)
{
    for (int i = 0; i < yamldoc_item_count(topologies); i++) {
        const yaml_node_t *topology = yamldoc_item(doc, topologies, i);
        const char *is_default = yamldoc_member_text(doc, topology, "cluster_default");

        if (is_default && text_in_list(WORDS_FOR_TRUE, ' ', is_default))
            return i;
    }
    return 0;
}

/* The index of the topology with this name, or -1. */
static int find_named(struct yamldoc *doc, const yaml_node_t *topologies, const char *name)
{
    for (int i = 0; i < yamldoc_item_count(topologies); i++) {
        const yaml_node_t *topology = yamldoc_item(doc, topologies, i);

        if (text_equal(name_of(doc, topology), name))
            return i;
    }
    return -1;
}

static int refuse_name(const struct reader *reader, const yaml_node_t *topologies, const char *name,
                       struct error *err)
{
    struct strbuf names = { 0 };

    for (int i = 0; i < yamldoc_item_count(topologies); i++) {
        const yaml_node_t *topology = yamldoc_item(reader->doc, topologies, i);
        const char *own = name_of(reader->doc, topology);

        strbuf_separate(&names, ", ");
        strbuf_printf(&names, "%.40s", text_or(own, "?"));
    }
    error_format(err, "%s: no topology \"%s\"; it has %s", reader->file, name, strbuf_str(&names));
    strbuf_release(&names);
    return -1;
}

static int read_topologies(const struct reader *reader, const char *name, struct error *err)
{
    struct yamldoc *doc = reader->doc;
    const yaml_node_t *topologies = yamldoc_root(doc);
    int chosen = name ? find_named(doc, topologies, name) : find_default(doc, topologies);

    if (chosen < 0)
        return refuse_name(reader, topologies, name, err);
    for (int i = 0; i < yamldoc_item_count(topologies); i++) {
        if (read_topology(reader, yamldoc_item(doc, topologies, i), i == chosen, err) < 0)
            return -1;
    }
    return yamldoc_check_end(doc, err);
}

static bool starts_topology(const char *line)
{
    if (text_after(line, "- ") || text_equal(line, "-"))
        return true;
    return *line != '%' && topology_yaml_recognizes(line);
}

/* A prompt or a title is not YAML, so the lines before the first topology are left blank. The later
 * lines thus keep their numbers. */
static int collect_text(struct input *in, struct strbuf *text, struct error *err)
{
    bool has_started = false;

    for (;;) {
        char *line;
        int rc = input_line(in, &line, err);

        if (rc <= 0)
            return rc;
        if (text->len + strlen(line) >= MAX_YAML_BYTES) {
            error_format(err, "the file is over the limit of %d MiB", MAX_YAML_BYTES >> 20);
            return input_fail(in, err);
        }
        pasted_straighten_quotes(line);
        if (!has_started)
            has_started = starts_topology(text_skip_blanks(line));
        if (has_started)
            strbuf_puts(text, line);
        strbuf_putc(text, '\n');
    }
}

int topology_yaml_read(struct builder *builder, struct input *in, const char *name,
                       struct error *err)
{
    struct reader reader = { .builder = builder, .file = input_name(in) };
    struct strbuf text = { 0 };
    int rc = -1;

    if (collect_text(in, &text, err) < 0)
        goto done;
    reader.doc = yamldoc_load(reader.file, &text, err);
    if (reader.doc)
        rc = read_topologies(&reader, name, err);
done:
    yamldoc_destroy(reader.doc);
    strbuf_release(&text);
    return rc;
}
