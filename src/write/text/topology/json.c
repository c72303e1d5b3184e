/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches as JSON. */
#include "write/text/topology/topology.h"

#include "write/text/table/json.h"

/* A key whose value is unknown is left out. */
static void set_if_known(json_t *object, const char *key, const char *value)
{
    if (value)
        json_object_set_new(object, key, json_string(value));
}

static json_t *switch_json(const struct slurm_tree_switch *sw)
{
    json_t *object = json_pack("{ss si}", "name", sw->name, "level", sw->level);

    set_if_known(object, "nodes", sw->nodes);
    set_if_known(object, "switches", sw->children);
    set_if_known(object, "description", sw->source->description);
    set_if_known(object, "guid", sw->source->guid);
    return object;
}

void topology_write_json(FILE *stream, const struct topology_report *report)
{
    struct jsonout out = jsonout_begin(stream, JSONOUT_INDENTED);

    jsonout_open_array(&out, "switches");
    for (int i = 0; i < report->tree->switches.n; i++)
        jsonout_put(&out, NULL, switch_json(&report->tree->switches.v[i]));
    jsonout_close_array(&out);
    jsonout_end(&out);
}
