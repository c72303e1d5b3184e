/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/natsort.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

/* What follows word, in any case, in a setting; NULL if the setting is NULL or lacks the word. */
static const char *after_word(const char *setting, const char *word)
{
    const char *found = setting ? strcasestr(setting, word) : NULL;

    return found ? found + strlen(word) : NULL;
}

static bool has_word(const char *setting, const char *word)
{
    return after_word(setting, word) != NULL;
}

/* The number that follows word; NONE if there is none. */
static int64_t number_after(const char *setting, const char *word)
{
    const char *number = after_word(setting, word);

    return number ? text_scan_number(&number) : NONE;
}

struct config {
    setting_value_fn *value_of;
    const void *source;
};

static const char *value(struct config config, const char *key)
{
    return config.value_of(config.source, key);
}

/* Older releases route by switch under RoutePlugin, and newer releases under TopologyParam. */
static bool routes_by_switch(struct config config)
{
    if (has_word(value(config, "TopologyPlugin"), "block"))
        return false;
    return has_word(value(config, "RoutePlugin"), "topology") ||
           has_word(value(config, "TopologyParam"), "RouteTree");
}

static const char *read_routing(struct config config)
{
    bool by_partition = has_word(value(config, "TopologyParam"), "RoutePart");

    if (routes_by_switch(config))
        return by_partition ? "switch,partition" : "switch";
    return by_partition ? "partition" : NULL;
}

static void read_backfill(const char *parameters, struct scheduling *scheduling)
{
    int64_t window_minutes = number_after(parameters, "bf_window=");

    if (has_word(parameters, "bf_interval=-1")) /* turns backfill off */
        scheduling->scheduler = "builtin";
    if (window_minutes > 0 && window_minutes <= INT32_MAX)
        scheduling->backfill_window_s = window_minutes * MINUTE_S;
    scheduling->backfill_resolution_s = number_after(parameters, "bf_resolution=");
    scheduling->backfill_interval_s = number_after(parameters, "bf_interval=");
    scheduling->backfill_depth = (struct backfill_depth){
        .in_all = number_after(parameters, "bf_max_job_test="),
        .of_user = number_after(parameters, "bf_max_job_user="),
        .of_association = number_after(parameters, "bf_max_job_assoc="),
        .in_partition = number_after(parameters, "bf_max_job_part="),
        .of_user_in_partition = number_after(parameters, "bf_max_job_user_part="),
    };
}

/* Before 23.02, Slurm hides a cloud node that is powered down, unless PrivateData has "cloud". */
static bool hides_cloud_nodes(struct config config, const char *release)
{
    return release && natsort_compare(release, "23.02") < 0 && value(config, "ResumeProgram") &&
           !has_word(value(config, "PrivateData"), "cloud");
}

/* Slurm looks for the words of MCSParameters before any colon, and for "select" last. */
static int64_t read_mcs_flags(const char *parameters)
{
    char *words = xstrndup(parameters, strcspn(parameters, ":"));
    int64_t flags = has_word(words, "enforced") ? SCHEDULING_LABELS_ALL_JOBS : 0;

    if (has_word(words, "noselect"))
        flags |= SCHEDULING_NEVER_BY_LABEL;
    else if (has_word(words, "select") && !has_word(words, "ondemandselect"))
        flags |= SCHEDULING_ALWAYS_BY_LABEL;
    free(words);
    return flags;
}

static int64_t read_flags(struct config config)
{
    static const struct {
        const char *key, *word; /* any value has the word "" */
        enum scheduling_flag flag;
    } words[] = {
        { "SelectTypeParameters", "CR_LLN", SCHEDULING_LEAST_LOADED },
        { "SelectTypeParameters", "ENFORCE_BINDING_GRES", SCHEDULING_ENFORCES_BINDING },
        { "TopologyParam", "TopoOptional", SCHEDULING_TOPO_OPTIONAL },
        { "SchedulerParameters", "pack_serial_at_end", SCHEDULING_PACKS_SERIAL_JOBS },
        { "JobSubmitPlugins", "", SCHEDULING_FILTERS_SUBMISSIONS },
        { "CliFilterPlugins", "", SCHEDULING_FILTERS_SUBMISSIONS },
    };
    int64_t flags = read_mcs_flags(text_or(value(config, "MCSParameters"), ""));

    for (int i = 0; i < ARRAY_LEN(words); i++) {
        if (has_word(value(config, words[i].key), words[i].word))
            flags |= words[i].flag;
    }
    return flags;
}

static void read_scheduling(struct config config, struct scheduling *scheduling)
{
    const char *topology = after_word(value(config, "TopologyPlugin"), "topology/");
    const char *mcs = after_word(value(config, "MCSPlugin"), "mcs/");

    scheduling->scheduler = after_word(value(config, "SchedulerType"), "sched/");
    scheduling->priority_type = after_word(value(config, "PriorityType"), "priority/");
    if (text_equal(topology, "tree") || text_equal(topology, "block"))
        scheduling->topology = topology;
    if (!text_equal(mcs, "none"))
        scheduling->mcs = mcs;
    scheduling->flags = read_flags(config);
    read_backfill(value(config, "SchedulerParameters"), scheduling);
}

void settings_apply(struct cluster *cluster, setting_value_fn *value_of, const void *source)
{
    struct config config = { value_of, source };

    cluster->routing = read_routing(config);
    cluster->preempt_type = text_or(after_word(value(config, "PreemptType"), "preempt/"), "none");
    cluster->exempt_priority =
        number_after(value(config, "PreemptParameters"), "min_exempt_priority=");
    cluster->select_type = after_word(value(config, "SelectType"), "select/");
    cluster->max_switch_wait_s =
        number_after(value(config, "SchedulerParameters"), "max_switch_wait=");
    read_scheduling(config, &cluster->scheduling);
    if (hides_cloud_nodes(config, cluster->slurm_version))
        cluster->scheduling.flags |= SCHEDULING_HIDES_CLOUD_NODES;
}

int64_t settings_select_parameters(const char *text)
{
    static const struct {
        const char *word;
        int64_t bits;
    } words[] = {
        { "CR_CPU", SELECT_BY_CPU },
        { "CR_CPU_MEMORY", SELECT_BY_CPU | SELECT_WITH_MEMORY },
        { "CR_CORE", SELECT_BY_CORE },
        { "CR_CORE_MEMORY", SELECT_BY_CORE | SELECT_WITH_MEMORY },
        { "CR_SOCKET", SELECT_BY_SOCKET },
        { "CR_SOCKET_MEMORY", SELECT_BY_SOCKET | SELECT_WITH_MEMORY },
        { "CR_MEMORY", SELECT_WITH_MEMORY },
        { "CR_ONE_TASK_PER_CORE", SELECT_TASK_PER_CORE },
    };
    int64_t bits = 0;

    for (int i = 0; i < ARRAY_LEN(words); i++) {
        if (text_in_list_nocase(text, words[i].word))
            bits |= words[i].bits;
    }
    return bits;
}

void settings_job_defaults(const char *text, struct job_terms *terms)
{
    terms->default_cpus_per_gpu = number_after(text, "DefCpuPerGPU=");
    terms->default_mib_per_gpu = number_after(text, "DefMemPerGPU=");
}

const char *settings_oversubscribe(struct pool *pool, unsigned max_share)
{
    const unsigned force = 0x8000;
    unsigned jobs = max_share & (force - 1);
    char text[sizeof "FORCE:32767"];

    if (jobs == 0)
        return "EXCLUSIVE";
    if (jobs == 1 && !(max_share & force))
        return "NO";
    snprintf(text, sizeof text, "%s:%u", max_share & force ? "FORCE" : "YES", jobs);
    return pool_text(pool, text);
}
