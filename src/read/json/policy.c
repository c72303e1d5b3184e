/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The partitions, reservations and licences of Slurm's JSON. */
#include "read/json/draft.h"

#include <stdlib.h>

#include "model/setting_table.h"
#include "read/json/values.h"
#include "read/slurm/settings.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

static int64_t read_flags(const struct partition_draft *draft)
{
    static const struct word_bit known[] = {
        { "DEFAULT", PARTITION_IS_DEFAULT },
        { "ROOT_ONLY", PARTITION_ROOT_ONLY },
        { "REQ_RESV", PARTITION_NEEDS_RESERVATION },
        { "reservation_required", PARTITION_NEEDS_RESERVATION },
        { "exclusive_user", PARTITION_EXCLUSIVE_USER },
        { "EXCLUSIVE_TOPO", PARTITION_EXCLUSIVE_TOPO },
        { "LLN", PARTITION_LEAST_LOADED },
        { "least_loaded_nodes", PARTITION_LEAST_LOADED },
        { "NO_ROOT", PARTITION_NOT_FOR_ROOT },
    };
    int64_t flags = values_bits(draft->flags, known, ARRAY_LEN(known));

    if (text_equal(draft->exclusive, "USER"))
        flags |= PARTITION_EXCLUSIVE_USER;
    if (text_equal(draft->exclusive, "TOPO"))
        flags |= PARTITION_EXCLUSIVE_TOPO;
    return flags;
}

/* From v0.0.45 on, the words are those of slurm.conf. */
static int64_t read_select_parameters(json_t *words, struct pool *pool)
{
    static const struct word_bit older[] = {
        { "CPU", SELECT_BY_CPU },
        { "CORE", SELECT_BY_CORE },
        { "SOCKET", SELECT_BY_SOCKET },
        { "MEMORY", SELECT_WITH_MEMORY },
        { "ONE_TASK_PER_CORE", SELECT_TASK_PER_CORE },
    };

    return settings_select_parameters(values_joined(words, pool)) |
           values_bits(words, older, ARRAY_LEN(older));
}

static const char *read_oversubscribe(const struct partition_draft *draft, struct pool *pool)
{
    if (text_equal(draft->exclusive, "NODE"))
        return "EXCLUSIVE";
    if (draft->exclusive || draft->max_share == NONE)
        return draft->partition.oversubscribe;
    return settings_oversubscribe(pool, (unsigned)draft->max_share);
}

/* NULL if the partition has the cluster's mode. */
static const char *read_preempt_mode(json_t *words, struct pool *pool)
{
    if (values_have(words, "CLUSTER_GLOBAL"))
        return NULL;
    return values_have(words, "DISABLED") ? "OFF" : values_joined(words, pool);
}

/* v0.0.39 has only libslurm's one number for both amounts, whose highest bit says "per CPU". */
static void split_memory(int64_t bits, int64_t *per_cpu, int64_t *per_node)
{
    int64_t mib = bits & INT64_MAX;

    if (mib == 0 || mib > RESOURCE_MAX_COUNT)
        return;
    if (bits < 0)
        *per_cpu = mib;
    else
        *per_node = mib;
}

int json_partition_add(struct builder *builder, struct partition_draft *draft, struct error *err)
{
    struct pool *pool = builder_pool(builder);
    struct partition *partition = &draft->partition;
    struct job_terms *terms = &partition->terms;

    partition->flags = read_flags(draft);
    partition->oversubscribe = read_oversubscribe(draft, pool);
    partition->preempt_mode = read_preempt_mode(draft->preempt_mode, pool);
    terms->select_parameters = read_select_parameters(draft->select_type, pool);
    split_memory(draft->default_memory, &terms->default_mib_per_cpu, &terms->default_mib_per_node);
    split_memory(draft->max_memory, &terms->max_mib_per_cpu, &terms->max_mib_per_node);
    setting_note(pool, &partition->unmodelled, KIND_PARTITION, "AllocNodes", draft->alloc_nodes);
    setting_note(pool, &partition->unmodelled, KIND_PARTITION, "Alternate", draft->alternate);
    setting_note(pool, &partition->unmodelled, KIND_PARTITION, "Flags",
                 values_joined(draft->flags, pool));
    return builder_add(builder, KIND_PARTITION, partition, err);
}

/* Append the flags as scontrol shows them. */
static void format_reservation_flags(struct strbuf *out, const struct reservation_draft *draft)
{
    static const char *const before_purge[] = {
        "MAINT",      "FLEX",      "OVERLAP",      "IGNORE_JOBS", "HOURLY",
        "DAILY",      "WEEKDAY",   "WEEKEND",      "WEEKLY",      "SPEC_NODES",
        "ALL_NODES",  "ANY_NODES", "STATIC",       "PART_NODES",  "FIRST_CORES",
        "TIME_FLOAT", "REPLACE",   "REPLACE_DOWN", NULL,
    };
    static const char *const after_purge[] = { "NO_HOLD_JOBS_AFTER_END", "MAGNETIC", "USER_DELETE",
                                               "FORCE_START", NULL };
    /* v0.0.38, which is known by its lack of partial nodes, has the time in place of the flag. */
    bool purges = values_have(draft->flags, "PURGE_COMP") || !draft->partial_nodes;

    values_append_known(out, draft->flags, before_purge, ",");
    if (purges && draft->purge_s != NONE) {
        strbuf_separate(out, ",");
        strbuf_puts(out, "PURGE_COMP=");
        duration_format(out, draft->purge_s);
    }
    values_append_known(out, draft->flags, after_purge, ",");
}

static void format_partial_nodes(struct strbuf *out, json_t *specializations)
{
    struct names names = { 0 };

    for (size_t i = 0; i < json_array_size(specializations); i++) {
        const char *name = values_text(json_object_get(json_array_get(specializations, i), "node"));

        if (name && hostlist_is_name(name))
            vec_push(&names, name);
    }
    hostlist_format(out, &names);
    free(names.v);
}

static void note_reservation_settings(struct reservation_draft *draft, struct pool *pool)
{
    const char **list = &draft->reservation.unmodelled;

    setting_note(pool, list, KIND_RESERVATION, "Flags", values_joined(draft->flags, pool));
    setting_note_if(pool, list, KIND_RESERVATION, "Watts", draft->watts > 0);
}

int json_reservation_add(struct builder *builder, struct reservation_draft *draft,
                         struct error *err)
{
    struct strbuf flags = { 0 }, partial_nodes = { 0 };
    int rc;

    format_reservation_flags(&flags, draft);
    format_partial_nodes(&partial_nodes, draft->partial_nodes);
    draft->reservation.flags = flags.data;
    draft->reservation.partial_nodes = partial_nodes.data;
    note_reservation_settings(draft, builder_pool(builder));
    rc = builder_add(builder, KIND_RESERVATION, &draft->reservation, err);
    strbuf_release(&flags);
    strbuf_release(&partial_nodes);
    return rc;
}

int json_license_add(struct builder *builder, struct license_draft *draft, struct strtab *names,
                     struct error *err)
{
    struct license *license = &draft->license;
    const char *name = text_or(license->name, "");
    bool is_repeated = strtab_find(names, name) >= 0;

    strtab_add(names, name);
    if (draft->nodes || is_repeated) { /* before v0.0.44, only a repeat shows a layer */
        license->total = NONE;
    } else if (license->total == NONE) {
        error_format(err, "license \"%.80s\" lacks its Total", name);
        return builder_add_unreadable(builder, KIND_LICENSE, license->name, err);
    }
    setting_note_if(builder_pool(builder), &license->unmodelled, KIND_LICENSE, "LastDeficit",
                    draft->deficit > 0);
    return builder_add(builder, KIND_LICENSE, license, err);
}
