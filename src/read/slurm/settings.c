/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/settings.h"

#include <stdio.h>
#include <string.h>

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

/* Older releases route by switch under RoutePlugin, and newer releases under TopologyParam. */
static bool routes_by_switch(const struct settings *settings)
{
    if (has_word(settings->topology_plugin, "block"))
        return false;
    return has_word(settings->route_plugin, "topology") ||
           has_word(settings->topology_param, "RouteTree");
}

static void apply_scheduling(const struct settings *settings, struct scheduling *scheduling)
{
    int64_t window_minutes = number_after(settings->scheduler_params, "bf_window=");

    scheduling->scheduler = after_word(settings->scheduler_type, "sched/");
    scheduling->priority_type = after_word(settings->priority_type, "priority/");
    if (window_minutes > 0 && window_minutes <= INT32_MAX)
        scheduling->backfill_window_s = window_minutes * MINUTE_S;
    scheduling->backfill_resolution_s = number_after(settings->scheduler_params, "bf_resolution=");
    scheduling->backfill_interval_s = number_after(settings->scheduler_params, "bf_interval=");
    scheduling->backfill_depth = number_after(settings->scheduler_params, "bf_max_job_test=");
}

void settings_apply(const struct settings *settings, struct cluster *cluster)
{
    bool by_switch = routes_by_switch(settings);
    bool by_partition = has_word(settings->topology_param, "RoutePart");
    const char *preempt_plugin = after_word(settings->preempt_type, "preempt/");

    if (by_switch && by_partition)
        cluster->routing = "switch,partition";
    else if (by_switch)
        cluster->routing = "switch";
    else if (by_partition)
        cluster->routing = "partition";
    cluster->preempt_type = text_or(preempt_plugin, "none");
    cluster->exempt_priority = number_after(settings->preempt_params, "min_exempt_priority=");
    cluster->select_type = after_word(settings->select_type, "select/");
    cluster->max_switch_wait_s = number_after(settings->scheduler_params, "max_switch_wait=");
    apply_scheduling(settings, &cluster->scheduling);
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
