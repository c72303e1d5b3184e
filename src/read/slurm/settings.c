/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/settings.h"

#include <string.h>

#include "util/text.h"

/* What follows word in a setting, whatever its case; NULL if the setting is NULL or lacks it. */
static const char *after_word(const char *setting, const char *word)
{
    const char *found = setting ? strcasestr(setting, word) : NULL;

    return found ? found + strlen(word) : NULL;
}

static bool has_word(const char *setting, const char *word)
{
    return after_word(setting, word) != NULL;
}

/* Older releases ask for it with RoutePlugin, and newer ones with TopologyParam. */
static bool routes_by_switch(const struct settings *settings)
{
    if (has_word(settings->topology_plugin, "block"))
        return false;
    return has_word(settings->route_plugin, "topology") ||
           has_word(settings->topology_param, "RouteTree");
}

void settings_apply(const struct settings *settings, struct cluster *cluster)
{
    bool by_switch = routes_by_switch(settings);
    bool by_partition = has_word(settings->topology_param, "RoutePart");
    const char *preempt_plugin = after_word(settings->preempt_type, "preempt/");
    const char *exempt_priority = after_word(settings->preempt_params, "min_exempt_priority=");

    if (by_switch && by_partition)
        cluster->routing = "switch,partition";
    else if (by_switch)
        cluster->routing = "switch";
    else if (by_partition)
        cluster->routing = "partition";
    cluster->preempt_type = text_or(preempt_plugin, "none");
    if (exempt_priority)
        cluster->exempt_priority = text_scan_number(&exempt_priority);
}
