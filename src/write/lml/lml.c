/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/lml.h"

#include "write/lml/document.h"

static void write_document(struct document *doc)
{
    xmlout_start(doc->out, "lml:lgui");
    xmlout_constants(doc->out, " xmlns:lml=\"http://eclipse.org/ptp/lml\" version=\"1.1\"");
    objects_write(doc);
    tables_write(doc);
    nodedisplay_write(doc);
    layout_write(doc);
    tables_write_layouts(doc);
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
    };
    struct scheme *switches = doc.view->site_scheme ? NULL : scheme_of_switches(snap, display);

    doc.scheme = switches ? switches : doc.view->site_scheme;
    if (purpose == LML_ANSWER)
        xmlout_stop_indenting(doc.out);
    write_document(&doc);
    xmlout_finish(doc.out);
    scheme_destroy(switches);
    strbuf_release(&doc.oid);
    strbuf_release(&doc.value);
}
