/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/document.h"

#include "util/text.h"

/* Ids must be XML names. "_" starts an escape, so different keys keep different ids. */
const char *document_oid(struct document *doc, const char *prefix, const char *key)
{
    strbuf_truncate(&doc->oid, 0);
    strbuf_puts(&doc->oid, prefix);
    while (*key) {
        const char *end = key;

        while (text_is_alnum(*end) || *end == '-' || *end == '.')
            end++;
        strbuf_add(&doc->oid, key, (size_t)(end - key));
        if (*end)
            strbuf_printf(&doc->oid, "_%02X", (unsigned char)*end++);
        key = end;
    }
    return doc->oid.data;
}

const char *document_level(int level)
{
    static const char *const names[LML_LEVELS + 1] = { "el0", "el1", "el2", "el3", "el4", "el5",
                                                       "el6", "el7", "el8", "el9", "el10" };

    return names[level];
}

enum job_phase document_phase(const struct job *job)
{
    return job->state.is_completing ? JOB_ACTIVE : job->state.phase;
}

const char *document_status(enum job_phase phase)
{
    return phase == JOB_ACTIVE ? "RUNNING" : phase == JOB_ENDED ? "COMPLETED" : "SUBMITTED";
}

const struct node *document_node_at(const struct document *doc, int display_index)
{
    return &doc->snap->nodes.v[doc->display->order[display_index]];
}

void lml_write(FILE *stream, const struct snapshot *snap, const struct display *display,
               enum lml_purpose purpose, const struct view *view)
{
    static const struct view default_view;
    struct scheme *scheme = scheme_create(snap, display);
    struct document doc = {
        xmlout_create(stream), snap, display, scheme, purpose, .view = view ? view : &default_view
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
