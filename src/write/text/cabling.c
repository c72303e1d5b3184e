/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/cabling.h"

#include "util/hostlist.h"
#include "util/text.h"
#include "write/text/json.h"

static const char *const finding_names[] = { "miscabled", "missing", "extra" };

void findings_write_text(FILE *stream, const struct findings *findings)
{
    struct strbuf hosts = { 0 };

    for (int i = 0; i < findings->list.n; i++) {
        const struct finding *finding = &findings->list.v[i];

        strbuf_truncate(&hosts, 0);
        hostlist_format(&hosts, &finding->hosts);
        fprintf(stream, "%s %s", finding_names[finding->kind], strbuf_str(&hosts));
        if (finding->listed)
            fprintf(stream, ": listed under %s, ", finding->listed);
        else
            fputs(": not listed, ", stream);
        if (!finding->cabled)
            fputs("not found\n", stream);
        else if (finding->belongs && !text_equal(finding->belongs, finding->cabled))
            fprintf(stream, "cabled to %s (%s in the file)\n", finding->cabled, finding->belongs);
        else
            fprintf(stream, "cabled to %s\n", finding->cabled);
    }
    strbuf_release(&hosts);
}

void findings_write_json(FILE *stream, const struct findings *findings)
{
    json_t *list = json_array();

    for (int i = 0; i < findings->list.n; i++) {
        const struct finding *finding = &findings->list.v[i];

        json_array_append_new(
            list, json_pack("{ss so ss? ss? ss?}", "fault", finding_names[finding->kind], "nodes",
                            jsonout_hostlist(&finding->hosts), "listed", finding->listed, "cabled",
                            finding->cabled, "belongs", finding->belongs));
    }
    jsonout_document(stream, json_pack("{so}", "faults", list));
}
