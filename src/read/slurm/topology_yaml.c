/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/topology_yaml.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

/* libyaml takes time in the square of the nesting. */
enum {
    MAX_OPEN_BRACKETS = 500
};

static const struct layout {
    const char *key;       /* in the topology */
    const char *list;      /* of its units; NULL if it has none */
    const char *name;      /* the key of a unit's name */
    const char *unit_keys; /* all that a unit may have */
    const char *kind;
} layouts[] = {
    { "tree", "switches", "switch", "switch nodes children", NULL },
    { "block", "blocks", "block", "block nodes", "block" },
    { "ring", "rings", "ring", "ring nodes", "ring" },
    { "torus3d", "toruses", "name", "name nodes dims regions placements", "torus" },
    { "flat", NULL, NULL, NULL, NULL },
};

struct reader {
    struct builder *builder;
    const char *file;
    yaml_document_t doc;
    struct error *err;
};

static bool is_last_word(const char *text)
{
    text += strcspn(text, " \r\n");
    return strchr("#\r\n", text[strspn(text, " ")]) != NULL;
}

bool topology_yaml_recognizes(const char *line)
{
    static const char *const starts[] = { "topology:", "cluster_default:", "tree:", "block:" };

    if (*line == '-')
        line += 1 + strspn(line + 1, " {");
    else if (text_after(line, "topology:")) /* not a title, unless a name follows alone */
        return line[9] == ' ' && is_last_word(line + 10);
    else if (!text_after(line, "cluster_default:"))
        return text_after(line, "%YAML") != NULL;
    for (int i = 0; i < ARRAY_LEN(starts); i++) {
        if (text_after(line, starts[i]))
            return true;
    }
    return false;
}

static int fail(const struct reader *reader, const yaml_node_t *node)
{
    return error_at(reader->err, "%s:%zu", reader->file, node->start_mark.line + 1);
}

/* Here and in item(), what is no list stands for a list of just itself. */
static int item_count(const yaml_node_t *list)
{
    if (!list || list->type != YAML_SEQUENCE_NODE)
        return list != NULL;
    return (int)(list->data.sequence.items.top - list->data.sequence.items.start);
}

static const yaml_node_t *item(struct reader *reader, const yaml_node_t *list, int index)
{
    if (list->type != YAML_SEQUENCE_NODE)
        return list;
    return yaml_document_get_node(&reader->doc, list->data.sequence.items.start[index]);
}

static const char *scalar(const yaml_node_t *node)
{
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

/* scontrol prints every key, and marks those that are not set in these ways. */
static bool is_unset(const yaml_node_t *node)
{
    if (node->type == YAML_MAPPING_NODE)
        return node->data.mapping.pairs.top == node->data.mapping.pairs.start;
    if (!scalar(node) || node->data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
        return text_equal(scalar(node), "");
    return text_in_list(" ~ null Null NULL false False FALSE", ' ', scalar(node));
}

static yaml_node_t *member(struct reader *reader, const yaml_node_t *map, const char *key)
{
    if (map->type != YAML_MAPPING_NODE)
        return NULL;
    for (yaml_node_pair_t *p = map->data.mapping.pairs.start; p < map->data.mapping.pairs.top;
         p++) {
        yaml_node_t *value = yaml_document_get_node(&reader->doc, p->value);

        if (text_equal(scalar(yaml_document_get_node(&reader->doc, p->key)), key))
            return is_unset(value) ? NULL : value;
    }
    return NULL;
}

static int expect(struct reader *reader, const yaml_node_t *node, yaml_node_type_t type,
                  const char *what)
{
    if (!node || node->type == type)
        return 0;
    error_format(reader->err, "%s must be a %s", what,
                 type == YAML_SEQUENCE_NODE  ? "list"
                 : type == YAML_MAPPING_NODE ? "mapping"
                                             : "string");
    return fail(reader, node);
}

/* A misspelt or repeated key would otherwise lose its nodes without a word. */
static int check_keys(struct reader *reader, const yaml_node_t *map, const char *allowed,
                      const char *what)
{
    if (expect(reader, map, YAML_MAPPING_NODE, what) < 0)
        return -1;
    for (yaml_node_pair_t *p = map->data.mapping.pairs.start; p < map->data.mapping.pairs.top;
         p++) {
        const yaml_node_t *key = yaml_document_get_node(&reader->doc, p->key);

        if (!text_in_list(allowed, ' ', text_or(scalar(key), "?"))) {
            error_format(reader->err, "unknown key \"%.40s\" in %s", text_or(scalar(key), ""),
                         what);
            return fail(reader, key);
        }
        for (yaml_node_pair_t *q = map->data.mapping.pairs.start; q < p; q++) {
            if (text_equal(scalar(yaml_document_get_node(&reader->doc, q->key)), scalar(key))) {
                error_format(reader->err, "\"%s\" is given twice; is a \"-\" missing?",
                             scalar(key));
                return fail(reader, key);
            }
        }
    }
    return 0;
}

/* A host list is a string; a list of them is just as clear. */
static int append_hosts(struct reader *reader, const yaml_node_t *map, const char *key,
                        struct strbuf *hosts)
{
    const yaml_node_t *value = member(reader, map, key);

    for (int i = 0; i < item_count(value); i++) {
        const yaml_node_t *part = item(reader, value, i);

        if (expect(reader, part, YAML_SCALAR_NODE, key) < 0)
            return -1;
        strbuf_separate(hosts, ",");
        strbuf_puts(hosts, scalar(part));
        if (hosts->len > MAX_LINE_BYTES) {
            error_format(reader->err, "%s is over the limit of %d MiB", key, MAX_LINE_BYTES >> 20);
            return fail(reader, part);
        }
    }
    return 0;
}

static int read_unit(struct reader *reader, const struct layout *layout, const yaml_node_t *unit)
{
    const yaml_node_t *regions = member(reader, unit, "regions");
    char *origin = xasprintf("%s:%zu", reader->file, unit->start_mark.line + 1);
    struct strbuf nodes = { 0 }, children = { 0 };
    struct netswitch sw;
    int rc = -1;

    if (check_keys(reader, unit, layout->unit_keys, layout->list) < 0 ||
        expect(reader, regions, YAML_SEQUENCE_NODE, "regions") < 0 ||
        append_hosts(reader, unit, "nodes", &nodes) < 0 ||
        append_hosts(reader, unit, "children", &children) < 0)
        goto done;
    for (int i = 0; i < item_count(regions); i++) {
        const yaml_node_t *region = item(reader, regions, i);

        if (check_keys(reader, region, "anchor dims nodes", "regions") < 0 ||
            append_hosts(reader, region, "nodes", &nodes) < 0)
            goto done;
    }
    record_init(KIND_SWITCH, &sw);
    sw.name = scalar(member(reader, unit, layout->name));
    sw.kind = layout->kind;
    sw.nodelist = nodes.data;
    sw.switchlist = nodes.len ? NULL : children.data;
    sw.origin = origin;
    if (nodes.len && children.len)
        builder_warn(reader->builder,
                     "%s: where a switch has nodes and children, its children are "
                     "ignored, as Slurm does",
                     reader->file);
    rc = builder_add(reader->builder, KIND_SWITCH, &sw, reader->err) < 0 ? fail(reader, unit) : 0;
done:
    strbuf_release(&nodes);
    strbuf_release(&children);
    free(origin);
    return rc;
}

/* Check one topology of the file, and read its units if it is the chosen one. */
static int read_topology(struct reader *reader, const yaml_node_t *topology, bool chosen)
{
    const struct layout *layout = NULL;
    const yaml_node_t *body, *units;

    if (check_keys(reader, topology, "topology cluster_default tree block ring torus3d flat",
                   "a topology") < 0)
        return -1;
    for (int i = 0; i < ARRAY_LEN(layouts); i++) {
        if (!member(reader, topology, layouts[i].key))
            continue;
        if (layout) {
            error_format(reader->err, "a topology cannot be both %s and %s", layout->key,
                         layouts[i].key);
            return fail(reader, topology);
        }
        layout = &layouts[i];
    }
    if (!layout || !layout->list)
        return 0;
    body = member(reader, topology, layout->key);
    units = member(reader, body, layout->list);
    if (expect(reader, body, YAML_MAPPING_NODE, layout->key) < 0 ||
        expect(reader, units, YAML_SEQUENCE_NODE, layout->list) < 0)
        return -1;
    if (!units) {
        error_format(reader->err, "%s has no %s", layout->key, layout->list);
        return fail(reader, body);
    }
    for (int i = 0; chosen && i < item_count(units); i++) {
        if (read_unit(reader, layout, item(reader, units, i)) < 0)
            return -1;
    }
    return 0;
}

static int choose(struct reader *reader, const yaml_node_t *root, const char *name)
{
    struct strbuf names = { 0 };
    int chosen = -1;

    for (int i = 0; i < item_count(root) && chosen < 0; i++) {
        const char *own = scalar(member(reader, item(reader, root, i), "topology"));
        const char *is_default = scalar(member(reader, item(reader, root, i), "cluster_default"));

        if (name ? text_equal(own, name)
                 : is_default && text_in_list("true True TRUE yes Yes y on 1", ' ', is_default))
            chosen = i;
        strbuf_printf(&names, "%s%.40s", i ? ", " : "", text_or(own, "?"));
    }
    if (chosen < 0 && name)
        error_format(reader->err, "%s: no topology \"%s\"; it has %s", reader->file, name,
                     strbuf_str(&names));
    strbuf_release(&names);
    return chosen < 0 && !name ? 0 : chosen;
}

static int read_root(struct reader *reader, const char *name)
{
    const yaml_node_t *root = yaml_document_get_root_node(&reader->doc);
    int chosen = choose(reader, root, name);

    for (int i = 0; chosen >= 0 && i < item_count(root); i++) {
        if (read_topology(reader, item(reader, root, i), i == chosen) < 0)
            return -1;
    }
    return chosen < 0 ? -1 : 0;
}

static bool nests_too_deeply(const char *line, int *depth)
{
    for (; *(line += strcspn(line, "[]{}")); line++) {
        *depth += *line == '[' || *line == '{' ? 1 : -(*depth > 0);
        if (*depth > MAX_OPEN_BRACKETS)
            return true;
    }
    return false;
}

/* Lines before the first list item are blanked, since a prompt or a title is not YAML. */
static int collect_text(struct input *in, struct strbuf *text, struct error *err)
{
    bool started = false;
    char *line;
    int depth = 0, rc;

    while ((rc = input_line(in, &line, err)) > 0) {
        const char *start = text_skip_blanks(line);

        started = started || (*start != '%' && topology_yaml_recognizes(start)) ||
                  text_after(start, "- ") || text_equal(start, "-");
        if (nests_too_deeply(line, &depth)) {
            error_format(err, "brackets nest deeper than a topology's ever do");
            return input_fail(in, err);
        }
        if (started)
            strbuf_puts(text, line);
        strbuf_putc(text, '\n');
    }
    return rc;
}

static int load(struct reader *reader, yaml_parser_t *parser, yaml_document_t *doc)
{
    if (yaml_parser_load(parser, doc))
        return 0;
    return error_set(reader->err, "%s:%zu: bad YAML: %s", reader->file,
                     parser->problem_mark.line + 1, text_or(parser->problem, "out of memory"));
}

static int expect_end(struct reader *reader, yaml_parser_t *parser)
{
    yaml_document_t next;
    const yaml_node_t *root;
    int rc = 0;

    if (load(reader, parser, &next) < 0)
        return -1;
    root = yaml_document_get_root_node(&next);
    if (root && !is_unset(root)) {
        error_format(reader->err, "a second YAML document");
        rc = fail(reader, root);
    }
    yaml_document_delete(&next);
    return rc;
}

int topology_yaml_read(struct builder *builder, struct input *in, const char *name,
                       struct error *err)
{
    struct reader reader = { .builder = builder, .file = input_name(in), .err = err };
    struct strbuf text = { 0 };
    yaml_parser_t parser;
    int rc = collect_text(in, &text, err);

    if (!yaml_parser_initialize(&parser))
        xcheck(NULL);
    yaml_parser_set_input_string(&parser, (const unsigned char *)strbuf_str(&text), text.len);
    if (rc == 0 && (rc = load(&reader, &parser, &reader.doc)) == 0) {
        rc = read_root(&reader, name) < 0 ? -1 : expect_end(&reader, &parser);
        yaml_document_delete(&reader.doc);
    }
    yaml_parser_delete(&parser);
    strbuf_release(&text);
    return rc;
}
