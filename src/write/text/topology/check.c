/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The report of "topology --check". */
#include "write/text/topology/topology.h"

#include "util/hostlist.h"
#include "util/text.h"
#include "write/text/table/json.h"

static const char *const finding_names[] = {
    [FINDING_MISCABLED] = "miscabled", [FINDING_MISSING] = "missing",   [FINDING_EXTRA] = "extra",
    [FINDING_MISPLACED] = "misplaced", [FINDING_UNJOINED] = "unjoined",
};

static void write_where_listed(FILE *stream, const struct finding *finding)
{
    if (finding->listed)
        fprintf(stream, "listed under %s", finding->listed);
    else
        fputs("not listed", stream);
}

static void write_where_cabled(FILE *stream, const struct finding *finding)
{
    if (finding->kind == FINDING_UNJOINED) {
        fputs("but no cable joins them", stream);
        return;
    }
    if (!finding->cabled) {
        fputs(finding->switches ? "in a fabric of its own" : "not found", stream);
        return;
    }
    fprintf(stream, "cabled to %s", finding->cabled);
    if (finding->belongs && !text_equal(finding->belongs, finding->cabled))
        fprintf(stream, " (%s in the file)", finding->belongs);
}

static void write_finding(FILE *stream, const struct finding *finding)
{
    struct strbuf hosts = { 0 };

    hostlist_format(&hosts, &finding->hosts);
    fprintf(stream, "%s %s: ", finding_names[finding->kind],
            text_or(finding->switches, strbuf_str(&hosts)));
    write_where_listed(stream, finding);
    fputs(", ", stream);
    write_where_cabled(stream, finding);
    putc('\n', stream);
    strbuf_release(&hosts);
}

void findings_write_text(FILE *stream, const struct conf_findings *findings)
{
    for (int i = 0; i < findings->list.n; i++)
        write_finding(stream, &findings->list.v[i]);
}

static json_t *finding_json(const struct finding *finding)
{
    json_t *object = json_object();

    json_object_set_new(object, "fault", json_string(finding_names[finding->kind]));
    json_object_set_new(object, "nodes", jsonout_hostlist(&finding->hosts));
    json_object_set_new(object, "switches", jsonout_text(finding->switches));
    json_object_set_new(object, "listed", jsonout_text(finding->listed));
    json_object_set_new(object, "cabled", jsonout_text(finding->cabled));
    json_object_set_new(object, "belongs", jsonout_text(finding->belongs));
    return object;
}

void findings_write_json(FILE *stream, const struct conf_findings *findings)
{
    struct jsonout out = jsonout_begin(stream, JSONOUT_INDENTED);

    jsonout_open_array(&out, "faults");
    for (int i = 0; i < findings->list.n; i++)
        jsonout_put(&out, NULL, finding_json(&findings->list.v[i]));
    jsonout_close_array(&out);
    jsonout_end(&out);
}
