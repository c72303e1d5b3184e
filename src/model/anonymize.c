/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/anonymize.h"

#include <stdlib.h>

#include "util/text.h"

static const char *alias_of(struct snapshot *snap, struct aliases *aliases, const char *stem,
                            const char *text)
{
    struct strbuf buf = { 0 };
    int kind = strtab_add(&aliases->stems, stem), original;

    if (kind == aliases->counts.n)
        vec_push(&aliases->counts, 0);
    strbuf_printf(&buf, "%s %s", stem, text);
    original = strtab_add(&aliases->originals, buf.data);
    if (original == aliases->numbers.n)
        vec_push(&aliases->numbers, ++aliases->counts.v[kind]);
    strbuf_truncate(&buf, 0);
    strbuf_printf(&buf, "%s%d", stem, aliases->numbers.v[original]);
    text = snapshot_intern(snap, buf.data);
    strbuf_release(&buf);
    return text;
}

static void replace_fields(struct snapshot *snap, struct aliases *aliases, enum kind kind,
                           void *record)
{
    const struct record_type *type = &record_types[kind];

    for (const struct field *f = type->fields; f < type->fields + type->field_count; f++) {
        if (f->alias && field_text(f, record))
            field_set_text(f, record, alias_of(snap, aliases, f->alias, field_text(f, record)));
    }
}

/* Slurm's commonest reasons for waiting identify nobody, and a bug report needs them. */
static bool is_slurm_reason(const char *reason)
{
    return reason && text_in_list("Priority Resources Dependency BeginTime JobHeldUser "
                                  "JobHeldAdmin JobArrayTaskLimit PartitionDown Reservation",
                                  ' ', reason);
}

void anonymize(struct snapshot *snap, struct aliases *aliases)
{
    for (int i = 0; i < snap->jobs.n; i++) {
        struct job *job = &snap->jobs.v[i];
        const char *kept = is_slurm_reason(job->reason) ? job->reason : NULL;

        if (kept)
            job->reason = NULL;
        replace_fields(snap, aliases, KIND_JOB, job);
        if (kept)
            job->reason = kept;
    }
    for (int i = 0; i < snap->nodes.n; i++)
        replace_fields(snap, aliases, KIND_NODE, &snap->nodes.v[i]);
}

void aliases_release(struct aliases *aliases)
{
    strtab_release(&aliases->originals);
    strtab_release(&aliases->stems);
    free(aliases->numbers.v);
    free(aliases->counts.v);
}
