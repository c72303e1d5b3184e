/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/lml.h"

#include <stdlib.h>

#include "write/lml/document.h"

enum {
    MAX_DETAILED = 500 /* nodes, and running jobs; each adds about 600 bytes to an answer */
};

static bool is_large(const struct snapshot *snap)
{
    int running = 0;

    for (int i = 0; i < snap->jobs.n; i++)
        running += job_is_on_nodes(&snap->jobs.v[i]);
    return snap->nodes.n > MAX_DETAILED || running > MAX_DETAILED;
}

static void write_document(struct document *doc)
{
    xmlout_start(doc->out, "lml:lgui");
    xmlout_constants(doc->out, " xmlns:lml=\"http://eclipse.org/ptp/lml\" version=\"1.1\"");
    objects_write(doc);
    if (doc->purpose != LML_RECORDS) {
        tables_write(doc);
        nodedisplay_write(doc);
        layout_write(doc);
        tables_write_layouts(doc);
    }
    xmlout_end(doc->out, "lml:lgui");
}

void lml_write(FILE *stream, const struct snapshot *snap, const struct display *display,
               enum lml_purpose purpose, const struct view *view)
{
    static const struct view default_view;
    struct document doc = {
        .out = xmlout_create(stream),
        .snap = snap,
        .display = display,
        .purpose = purpose,
        .view = view ? view : &default_view,
        .spares = spares_find(snap),
        .job_details = job_info_details(),
        .is_brief = purpose == LML_ANSWER && is_large(snap),
    };
    struct scheme *switches = doc.view->site_scheme ? NULL : scheme_of_switches(snap, display);

    doc.scheme = switches ? switches : doc.view->site_scheme;
    if (doc.is_brief) {
        spares_join(&doc.spares, snap, &doc.scheme->top);
        xmlout_join_lines(doc.out);
    }
    if (purpose == LML_ANSWER)
        xmlout_stop_indenting(doc.out);
    write_document(&doc);
    xmlout_finish(doc.out);
    scheme_destroy(switches);
    spares_release(&doc.spares);
    free(doc.job_details.v);
    strbuf_release(&doc.oid);
    strbuf_release(&doc.value);
}
