/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/topology.h"

#include <string.h>
#include <yaml.h>

#include "util/text.h"
#include "util/xalloc.h"
#include "write/text/json.h"

int topology_check_conf(const struct topology_report *report, struct error *err)
{
    for (int i = 0; i < report->outline->list.n; i++) {
        const struct slurm_tree_switch *sw = &report->outline->list.v[i];

        if (strpbrk(sw->name, "\"\\") || strpbrk(text_or(sw->nodes, ""), "\"\\"))
            return error_set(err,
                             "switch \"%s\": topology.conf cannot hold a name with a quote or "
                             "a backslash; try --format yaml",
                             sw->name);
    }
    return 0;
}

static void write_conf_value(FILE *stream, const char *key, const char *value)
{
    const char *quote = strpbrk(value, " =") ? "\"" : "";

    fprintf(stream, "%s=%s", key, quote);
    for (; *value; value++) {
        if (*value == '#')
            putc('\\', stream);
        putc(*value, stream);
    }
    fputs(quote, stream);
}

void topology_write_conf(FILE *stream, const struct topology_report *report)
{
    if (report->comments)
        fputs("# topology.conf for topology/tree, written by lml_slurm\n", stream);
    if (report->comments && report->snap->cluster.fabric_gaps)
        fprintf(stream, "# The fabric was incomplete (%s)\n", report->snap->cluster.fabric_gaps);
    for (int i = 0; i < report->outline->list.n; i++) {
        const struct slurm_tree_switch *sw = &report->outline->list.v[i];
        const struct netswitch *source = sw->source;

        if (report->comments && (source->description || source->guid))
            fprintf(stream, "# %s (GUID %s)\n", text_or(source->description, "no description"),
                    text_or(source->guid, "unknown"));
        write_conf_value(stream, "SwitchName", sw->name);
        write_conf_value(stream, sw->nodes ? " Nodes" : " Switches",
                         text_or(sw->nodes, sw->children));
        if (source->link_speed > 0)
            fprintf(stream, " LinkSpeed=%lld", (long long)source->link_speed);
        putc('\n', stream);
    }
}

/* Quotes keep a name such as 10 or null a string. */
static int add_scalar(yaml_document_t *doc, const char *text, bool is_name)
{
    union {
        const char *ours;
        yaml_char_t *as_old_libyaml_has_it;
    } value = { text };
    bool plain =
        !is_name || (text_is_alpha(*text) &&
                     !text_in_list("null Null NULL true True TRUE false False FALSE yes Yes "
                                   "YES no No NO on On ON off Off OFF y Y n N",
                                   ' ', text));

    return yaml_document_add_scalar(doc, NULL, value.as_old_libyaml_has_it, -1,
                                    plain ? YAML_ANY_SCALAR_STYLE
                                          : YAML_SINGLE_QUOTED_SCALAR_STYLE);
}

static int add_member(yaml_document_t *doc, int map, const char *key, int value)
{
    yaml_document_append_mapping_pair(doc, map, add_scalar(doc, key, false), value);
    return value;
}

static int add_map_to(yaml_document_t *doc, int list)
{
    int map = yaml_document_add_mapping(doc, NULL, YAML_BLOCK_MAPPING_STYLE);

    yaml_document_append_sequence_item(doc, list, map);
    return map;
}

/* Errors show on the stream. Told of one, libyaml would free the document and then use it. */
static int emit(void *stream, unsigned char *bytes, size_t len)
{
    fwrite(bytes, 1, len, stream);
    return 1;
}

void topology_write_yaml(FILE *stream, const struct topology_report *report)
{
    yaml_emitter_t emitter;
    yaml_document_t doc;
    int topology, tree, list;

    if (!yaml_emitter_initialize(&emitter) ||
        !yaml_document_initialize(&doc, NULL, NULL, NULL, 0, 1))
        xcheck(NULL);
    topology = add_map_to(&doc, yaml_document_add_sequence(&doc, NULL, YAML_BLOCK_SEQUENCE_STYLE));
    add_member(&doc, topology, "topology", add_scalar(&doc, "default", true));
    add_member(&doc, topology, "cluster_default", add_scalar(&doc, "true", false));
    tree = add_member(&doc, topology, "tree",
                      yaml_document_add_mapping(&doc, NULL, YAML_BLOCK_MAPPING_STYLE));
    list = add_member(&doc, tree, "switches",
                      yaml_document_add_sequence(&doc, NULL, YAML_BLOCK_SEQUENCE_STYLE));
    for (int i = 0; i < report->outline->list.n; i++) {
        const struct slurm_tree_switch *sw = &report->outline->list.v[i];
        int map = add_map_to(&doc, list);

        add_member(&doc, map, "switch", add_scalar(&doc, sw->name, true));
        add_member(&doc, map, sw->nodes ? "nodes" : "children",
                   add_scalar(&doc, text_or(sw->nodes, sw->children), true));
    }
    yaml_emitter_set_output(&emitter, emit, stream);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_dump(&emitter, &doc); /* this deletes the document */
    yaml_emitter_flush(&emitter);
    yaml_emitter_delete(&emitter);
}

void topology_write_json(FILE *stream, const struct topology_report *report)
{
    json_t *list = json_array();

    for (int i = 0; i < report->outline->list.n; i++) {
        const struct slurm_tree_switch *sw = &report->outline->list.v[i];

        json_array_append_new(list, json_pack("{ss si ss* ss* ss* ss*}", "name", sw->name, "level",
                                              sw->level, "nodes", sw->nodes, "switches",
                                              sw->children, "description", sw->source->description,
                                              "guid", sw->source->guid));
    }
    jsonout_document(stream, json_pack("{so}", "switches", list));
}

/* Write text as it must stand between quotes, with the markup before it. */
static void write_dot_text(FILE *stream, const char *markup, const char *text)
{
    fputs(markup, stream);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            putc('\\', stream);
        putc(*text, stream);
    }
}

void topology_write_dot(FILE *stream, const struct topology_report *report)
{
    const struct network *network = snapshot_cabling(report->snap);
    struct strbuf hosts = { 0 };

    fputs("graph topology {\n    node [shape=box];\n", stream);
    for (const struct netswitch *sw = network->switches.v;
         sw < network->switches.v + network->switches.n; sw++) {
        write_dot_text(stream, "    \"", sw->name);
        if (slurm_tree_hosts(report->snap, sw, report->chosen, &hosts)) {
            write_dot_text(stream, "\" [style=rounded, label=\"", sw->name);
            write_dot_text(stream, "\\n", hosts.data);
        }
        fputs(hosts.len ? "\"];\n" : "\";\n", stream);
        for (int i = 0; i < sw->children.n; i++) {
            const struct netswitch *other = &network->switches.v[sw->children.v[i]];
            bool is_below = sw->hosts.n > other->hosts.n; /* dot draws the first one higher */

            write_dot_text(stream, "    \"", is_below ? other->name : sw->name);
            write_dot_text(stream, "\" -- \"", is_below ? sw->name : other->name);
            fputs("\";\n", stream);
        }
    }
    fputs("}\n", stream);
    strbuf_release(&hosts);
}
