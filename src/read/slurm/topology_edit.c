/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/topology_edit.h"

#include <stdlib.h>

#include "read/slurm/topology_entry.h"
#include "read/text/conf.h"
#include "read/text/conf_text.h"
#include "util/xalloc.h"

struct topology_edit {
    struct conf_text *text;
    struct strtab names; /* numbers the switches */
    struct ints entries; /* the first line of each switch's entry, by that number */
    bool has_include;
};

static int check_entry(const struct topology_entry *entry, struct error *err)
{
    const struct strbuf *values = entry->values;

    if (!entry->has[TOPOLOGY_NAME] || entry->kind)
        return error_set(err, "it defines no switch");
    if (entry->has[TOPOLOGY_LEVEL])
        return error_set(err, "it is a line of scontrol's");
    if (values[TOPOLOGY_NODES].len > 0 && values[TOPOLOGY_SWITCHES].len > 0)
        return error_set(err, "Slurm refuses a switch with both Nodes and Switches");
    return 0;
}

/* In the file, a "#" in a switch's name has a backslash before it. */
static void add_switch(struct topology_edit *edit, const char *written_name, int line)
{
    struct strbuf name = { 0 };

    for (const char *c = written_name; *c; c++) {
        if (c[0] != '\\' || c[1] != '#')
            strbuf_putc(&name, *c);
    }
    if (strtab_add(&edit->names, strbuf_str(&name)) == edit->entries.n)
        vec_push(&edit->entries, line);
    strbuf_release(&name);
}

static int index_entry(struct topology_edit *edit, const char *joined, int line, struct error *err)
{
    struct topology_entry entry = { 0 };
    int rc;

    if (conf_included_name(joined)) {
        edit->has_include = true;
        return 0;
    }
    rc = topology_entry_parse(&entry, joined, err);
    if (rc == 0)
        rc = check_entry(&entry, err);
    if (rc == 0)
        add_switch(edit, strbuf_str(&entry.values[TOPOLOGY_NAME]), line);
    topology_entry_release(&entry);
    return rc;
}

static int index_entries(struct topology_edit *edit, const char *path, struct error *err)
{
    struct strbuf joined = { 0 };
    int line = conf_text_find_entry(edit->text, 0);

    while (line >= 0) {
        int next = conf_text_join(edit->text, line, &joined);

        if (index_entry(edit, joined.data, line, err) < 0)
            break;
        line = conf_text_find_entry(edit->text, next);
    }
    strbuf_release(&joined);
    if (line >= 0)
        return error_at(err, "%s:%d: --update takes only a topology.conf for topology/tree", path,
                        line + 1);
    return 0;
}

struct topology_edit *topology_edit_create(const char *path, const char *bytes, struct error *err)
{
    struct topology_edit *edit = xcalloc(1, sizeof *edit);

    edit->text = conf_text_create(bytes);
    if (index_entries(edit, path, err) < 0) {
        topology_edit_destroy(edit);
        return NULL;
    }
    return edit;
}

void topology_edit_destroy(struct topology_edit *edit)
{
    if (!edit)
        return;
    conf_text_destroy(edit->text);
    strtab_release(&edit->names);
    free(edit->entries.v);
    free(edit);
}

bool topology_edit_has_include(const struct topology_edit *edit)
{
    return edit->has_include;
}

bool topology_edit_defines(const struct topology_edit *edit, const char *name)
{
    return strtab_find(&edit->names, name) >= 0;
}

static int entry_of(const struct topology_edit *edit, const char *name)
{
    return edit->entries.v[strtab_find(&edit->names, name)];
}

void topology_edit_change_list(struct topology_edit *edit, const char *name, bool of_nodes,
                               const struct hostlist_change *change)
{
    enum topology_field field = of_nodes ? TOPOLOGY_NODES : TOPOLOGY_SWITCHES;
    int line = entry_of(edit, name);
    struct topology_entry entry = { 0 };
    struct strbuf joined = { 0 };
    struct splices splices = { 0 };
    struct topology_span span;
    struct error unused;

    conf_text_join(edit->text, line, &joined);
    topology_entry_parse(&entry, joined.data, &unused); /* the entry was parsed once before */
    span = entry.spans[field];
    strbuf_truncate(&joined, span.end);
    hostlist_edit(&splices, joined.data + span.start, change);
    for (int i = splices.n - 1; i >= 0; i--) {
        const struct splice *splice = &splices.v[i];

        conf_text_replace(edit->text, line, span.start + splice->start, splice->len, splice->text);
    }
    splices_release(&splices);
    strbuf_release(&joined);
    topology_entry_release(&entry);
}

void topology_edit_remove(struct topology_edit *edit, const char *name)
{
    conf_text_comment_out(edit->text, entry_of(edit, name));
}

void topology_edit_format(struct topology_edit *edit, const char *new_lines, struct strbuf *out)
{
    conf_text_format(edit->text, new_lines, out);
}
