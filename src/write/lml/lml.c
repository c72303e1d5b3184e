/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/lml.h"

#include "write/lml/document.h"
#include "write/lml/layout.h"
#include "write/lml/nodedisplay.h"
#include "write/lml/objects.h"
#include "write/lml/tables.h"

void lml_write(FILE *stream, const struct snapshot *snap, const struct display *display,
               enum lml_purpose purpose, const struct view *view)
{
    static const struct view default_view;
    struct scheme *scheme = scheme_create(snap, display);
    struct document doc = {
        .out = xmlout_create(stream),
        .snap = snap,
        .display = display,
        .scheme = scheme,
        .purpose = purpose,
        .view = view ? view : &default_view,
    };

    xmlout_start(doc.out, "lml:lgui");
    xmlout_constants(doc.out, " xmlns:lml=\"http://eclipse.org/ptp/lml\" version=\"1.1\"");
    objects_write(&doc);
    if (purpose != LML_PAGE)
        tables_write(&doc);
    nodedisplay_write(&doc);
    if (purpose != LML_PAGE) {
        layout_write(&doc);
        tables_write_layouts(&doc);
    }
    xmlout_end(doc.out, "lml:lgui");
    xmlout_finish(doc.out);
    scheme_destroy(scheme);
    strbuf_release(&doc.oid);
    strbuf_release(&doc.value);
}
