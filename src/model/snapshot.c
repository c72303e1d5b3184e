/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "model/alloc.h"
#include "model/graph.h"
#include "model/state.h"
#include "util/bounds.h"
#include "util/hostlist.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

struct snapshot *snapshot_create(void)
{
    struct snapshot *snap = xcalloc(1, sizeof *snap);

    record_init(KIND_CLUSTER, &snap->cluster);
    return snap;
}

static void forget_keys(struct snapshot *snap, enum kind kind)
{
    strtab_release(&snap->keys[kind]);
    free(snap->places[kind].v);
    snap->places[kind] = (struct ints){ 0 };
}

void snapshot_drop_switches(struct snapshot *snap)
{
    graph_release(&snap->switches);
    graph_release(&snap->chips);
    forget_keys(snap, KIND_SWITCH);
    forget_keys(snap, KIND_PHYSICAL_SWITCH);
    snap->cluster.fabric_gaps = NULL;
}

void snapshot_destroy(struct snapshot *snap)
{
    if (!snap)
        return;
    snapshot_drop_switches(snap);
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        forget_keys(snap, kind);
    free(snap->nodes.v);
    free(snap->jobs.v);
    free(snap->partitions.v);
    free(snap->qos.v);
    free(snap->shares.v);
    free(snap->tenants);
    free(snap->warnings.v);
    strtab_release(&snap->strings);
    strbuf_release(&snap->scratch);
    free(snap);
}

const char *snapshot_intern(struct snapshot *snap, const char *text)
{
    if (text && !text_is_plain(text)) {
        strbuf_truncate(&snap->scratch, 0);
        text_clean(&snap->scratch, text);
        text = strbuf_str(&snap->scratch);
    }
    return text && *text ? strtab_intern(&snap->strings, text) : NULL;
}

void snapshot_warn(struct snapshot *snap, const char *format, ...)
{
    struct error warning;
    const char *text;
    va_list args;

    va_start(args, format);
    error_vformat(&warning, format, args);
    va_end(args);
    text = snapshot_intern(snap, warning.text);
    for (int i = 0; i < snap->warnings.n; i++) {
        if (snap->warnings.v[i] == text)
            return;
    }
    vec_push(&snap->warnings, text);
}

void snapshot_warn_names(struct snapshot *snap, struct names *names, const char *noun,
                         const char *what)
{
    struct strbuf list = { 0 };

    if (names->n == 0)
        return;
    vec_sort(names, natsort_compare_first);
    hostlist_format(&list, names);
    snapshot_warn(snap, "%d %s%s %s: %.120s%s", names->n, noun,
                  names->n > 1 && text_equal(noun, "switch") ? "es" : text_plural(names->n), what,
                  list.data, list.len > 120 ? "..." : "");
    strbuf_release(&list);
}

int snapshot_count(const struct snapshot *snap, enum kind kind)
{
    return kind == KIND_CLUSTER ? 1 : snap->places[kind].n;
}

const void *snapshot_record(const struct snapshot *snap, enum kind kind, int index)
{
    switch (kind) {
    case KIND_NODE:
        return &snap->nodes.v[index];
    case KIND_JOB:
        return &snap->jobs.v[index];
    case KIND_PARTITION:
        return &snap->partitions.v[index];
    case KIND_QOS:
        return &snap->qos.v[index];
    case KIND_SWITCH:
        return &snap->switches.v[index];
    case KIND_PHYSICAL_SWITCH:
        return &snap->chips.v[index];
    default:
        return &snap->cluster;
    }
}

static void append(struct snapshot *snap, enum kind kind, const union record *record)
{
    if (kind == KIND_NODE)
        vec_push(&snap->nodes, record->node);
    else if (kind == KIND_JOB)
        vec_push(&snap->jobs, record->job);
    else if (kind == KIND_PARTITION)
        vec_push(&snap->partitions, record->partition);
    else if (kind == KIND_QOS)
        vec_push(&snap->qos, record->qos);
    else
        vec_push(kind == KIND_SWITCH ? &snap->switches : &snap->chips, record->netswitch);
}

int snapshot_find(const struct snapshot *snap, enum kind kind, const char *key)
{
    int number = key ? strtab_find(&snap->keys[kind], key) : -1;

    return number < 0 ? -1 : snap->places[kind].v[number];
}

static void merge_cluster(struct cluster *into, const struct cluster *from)
{
    const struct record_type *type = &record_types[KIND_CLUSTER];

    for (const struct field *f = type->fields; f < type->fields + type->field_count; f++) {
        if (field_is_text(f) && field_text(f, from))
            field_set_text(f, into, field_text(f, from));
        else if (!field_is_text(f) && field_number(f, from) > field_number(f, into))
            field_set_number(f, into, field_number(f, from));
    }
}

static int settle_node(struct node *node, struct error *err)
{
    if (!hostlist_is_name(node->name))
        return error_set(err, "not a host name");
    if (node->cpus > MAX_CPUS || node->gpus > MAX_CPUS || node->cores > MAX_CPUS ||
        node->threads > MAX_CPUS)
        return error_set(err, "over the limit of %d CPUs or GPUs a node", MAX_CPUS);
    if (node->cpus < 1)
        node->cpus = 1;
    if (node->gpus == 0)
        node->gpus = NONE;
    if (!node->state)
        node->state = "UNKNOWN";
    if (!node->reason) {
        node->reason_user = NULL;
        node->reason_time = NONE;
    }
    return 0;
}

static const char *make_label(struct snapshot *snap, const struct job *job)
{
    struct strbuf label = { 0 };
    const char *kept;

    if (job->array_id && job->array_tasks)
        strbuf_printf(&label, text_number(job->array_tasks) < 0 ? "%s_[%s]" : "%s_%s",
                      job->array_id, job->array_tasks);
    else if (job->het_id && job->het_offset >= 0)
        strbuf_printf(&label, "%s+%lld", job->het_id, (long long)job->het_offset);
    kept = label.len ? snapshot_intern(snap, label.data) : job->id;
    strbuf_release(&label);
    return kept;
}

/* Drop what means nothing in the job's phase. Slurm reports forecasts and leftovers there,
 * which would make equal states differ. */
static int settle_job(struct snapshot *snap, struct job *job, struct error *err)
{
    job->label = make_label(snap, job);
    job->phase = job_phase(job->state);
    if (job->phase == JOB_WAITING) {
        job->start_time = NONE;
        job->nodelist = NULL;
    } else {
        job->features = job->licenses = job->required = job->excluded = NULL;
    }
    if (job->phase == JOB_WAITING || job->phase == JOB_ENDED)
        job->preemptable_time = NONE;
    if (job->phase != JOB_ENDED)
        job->end_time = NONE;
    if (job->phase != JOB_ACTIVE)
        job->alloc = NULL;
    if (job->gpus == 0)
        job->gpus = NONE;
    if (text_equal(job->reason, "None"))
        job->reason = NULL;
    return alloc_check(job->alloc, err) < 0 ? -1 : 0;
}

/* Check the record's host lists, and count the names in those that will be expanded. */
static int count_mentions(struct snapshot *snap, enum kind kind, const union record *record,
                          struct error *err)
{
    const struct record_type *type = &record_types[kind];

    for (const struct field *f = type->fields; f < type->fields + type->field_count; f++) {
        int count = f->type == FIELD_HOSTS ? hostlist_count(field_text(f, record), err) : 0;

        if (count < 0)
            return -1;
        if (kind != KIND_PARTITION && (kind != KIND_JOB || record->job.phase != JOB_ENDED))
            snap->mentions += count;
    }
    if (kind == KIND_JOB && !record->job.nodelist)
        snap->mentions += alloc_check(record->job.alloc, err);
    if (snap->mentions > MAX_MENTIONS)
        return error_set(err, "jobs and switches are over the limit of %d host names in all",
                         MAX_MENTIONS);
    return 0;
}

static int check_repeat(struct snapshot *snap, enum kind kind, const void *earlier,
                        const void *record, struct error *err)
{
    const struct record_type *type = &record_types[kind];

    if (kind == KIND_SWITCH || kind == KIND_PHYSICAL_SWITCH)
        return error_set(err, "duplicate; it is already defined at %s",
                         text_or(((const struct netswitch *)earlier)->origin, "another place"));
    for (const struct field *f = type->fields; f < type->fields + type->field_count; f++) {
        if (!(f->flags & FIELD_DRIFTS) && !field_equal(f, earlier, record))
            return error_set(err, "listed twice, and its %s differs", f->key);
    }
    snap->repeats++;
    return 0;
}

static int admit(struct snapshot *snap, enum kind kind, union record *record, struct error *err)
{
    int count = snapshot_count(snap, kind), limit = kind == KIND_JOB ? MAX_JOBS : MAX_NODES;
    int number;

    if (kind == KIND_NODE && settle_node(&record->node, err) < 0)
        return -1;
    if (kind == KIND_JOB && settle_job(snap, &record->job, err) < 0)
        return -1;
    if (count_mentions(snap, kind, record, err) < 0)
        return -1;
    if (count == limit && snapshot_find(snap, kind, record_key(record)) < 0)
        return error_set(err, "over the limit of %d %s%s", limit, record_types[kind].noun,
                         kind == KIND_NODE || kind == KIND_JOB ? "s" : " records");
    number = strtab_add(&snap->keys[kind], record_key(record));
    if (number < count)
        return check_repeat(snap, kind, snapshot_record(snap, kind, number), record, err);
    vec_push(&snap->places[kind], count);
    append(snap, kind, record);
    return 0;
}

int snapshot_add(struct snapshot *snap, enum kind kind, const void *record, struct error *err)
{
    const struct record_type *type = &record_types[kind];
    union record copy;

    memcpy(&copy, record, type->size);
    for (const struct field *f = type->fields; f < type->fields + type->field_count; f++) {
        if (field_is_text(f) && field_text(f, &copy))
            field_set_text(f, &copy, snapshot_intern(snap, field_text(f, &copy)));
    }
    if (kind == KIND_CLUSTER) {
        merge_cluster(&snap->cluster, &copy.cluster);
        return 0;
    }
    if (!record_key(&copy))
        return error_set(err, "a %s has no name", type->noun);
    if (admit(snap, kind, &copy, err) < 0)
        return error_at(err, "%s \"%.80s\"", type->noun, record_key(&copy));
    return 0;
}

static int add_bare_nodes(struct snapshot *snap, const char *list, struct error *err)
{
    struct hostlist_walk walk;
    struct node node;

    record_init(KIND_NODE, &node);
    for (hostlist_begin(&walk, list); (node.name = hostlist_next(&walk));) {
        if (snapshot_find(snap, KIND_NODE, node.name) < 0 &&
            snapshot_add(snap, KIND_NODE, &node, err) < 0)
            return -1;
    }
    return 0;
}

static int infer_nodes(struct snapshot *snap, struct error *err)
{
    for (int i = 0; i < snap->switches.n; i++) {
        if (add_bare_nodes(snap, snap->switches.v[i].nodes, err) < 0)
            return -1;
    }
    for (int i = 0; i < snap->jobs.n; i++) {
        if (snap->jobs.v[i].phase != JOB_ENDED &&
            add_bare_nodes(snap, snap->jobs.v[i].nodelist, err) < 0)
            return -1;
    }
    return 0;
}

static void sort_records(struct snapshot *snap)
{
    vec_sort(&snap->nodes, natsort_compare_first);
    vec_sort(&snap->jobs, natsort_compare_first);
    vec_sort(&snap->partitions, natsort_compare_first);
    vec_sort(&snap->qos, natsort_compare_first);
    vec_sort(&snap->switches, natsort_compare_first);
    vec_sort(&snap->chips, natsort_compare_first);
    for (enum kind kind = KIND_NODE; kind < KIND_COUNT; kind++) {
        const struct strtab *keys = &snap->keys[kind];

        for (int i = 0; i < keys->strings.n; i++) {
            const char *key = record_key(snapshot_record(snap, kind, i));

            if (strcmp(keys->strings.v[i], key) != 0)
                snap->places[kind].v[strtab_find(keys, key)] = i;
        }
    }
}

int snapshot_finish(struct snapshot *snap, struct error *err)
{
    bool inferred = snap->nodes.n == 0;

    if (inferred && infer_nodes(snap, err) < 0)
        return -1;
    sort_records(snap);
    if (graph_link(snap, err) < 0)
        return -1;
    if (snap->nodes.n == 0)
        return error_set(err, "no nodes in the input; add the output of \"scontrol show node\"");
    if (snap->repeats)
        snapshot_warn(snap, "%d repeated record%s read once", snap->repeats,
                      snap->repeats == 1 ? " was" : "s were");
    alloc_link(snap, inferred);
    return 0;
}

void snapshot_format(const struct snapshot *snap, enum kind kind, const struct ints *indices,
                     struct strbuf *out)
{
    struct names names = { xcalloc((size_t)indices->n, sizeof *names.v), indices->n, indices->n };

    for (int i = 0; i < indices->n; i++)
        names.v[i] = record_key(snapshot_record(snap, kind, indices->v[i]));
    hostlist_format(out, &names);
    free(names.v);
}

const char *snapshot_intern_list(struct snapshot *snap, enum kind kind, const struct ints *indices)
{
    if (indices->n <= 1)
        return indices->n ? record_key(snapshot_record(snap, kind, indices->v[0])) : NULL;
    strbuf_truncate(&snap->scratch, 0);
    snapshot_format(snap, kind, indices, &snap->scratch);
    return strtab_intern(&snap->strings, snap->scratch.data);
}

int64_t snapshot_run_time_s(const struct snapshot *snap, const struct job *job)
{
    int64_t until = job->phase == JOB_ENDED ? job->end_time : snap->cluster.time;

    if (job->start_time < 0 || until < 0)
        return NONE;
    return until > job->start_time ? until - job->start_time : 0;
}

bool *snapshot_partition_members(const struct snapshot *snap, const char *name)
{
    bool *members = xcalloc((size_t)snap->nodes.n, sizeof *members);
    int index = snapshot_find(snap, KIND_PARTITION, name);
    const char *list = index < 0 ? NULL : snap->partitions.v[index].nodes;
    struct hostlist_walk walk;

    for (int i = 0; i < snap->nodes.n; i++)
        members[i] =
            list ? text_equal(list, "ALL") : text_in_list(snap->nodes.v[i].partitions, ',', name);
    hostlist_begin(&walk, list);
    for (const char *host; (host = hostlist_next(&walk));) {
        int node = snapshot_find(snap, KIND_NODE, host);

        if (node >= 0)
            members[node] = true;
    }
    return members;
}
