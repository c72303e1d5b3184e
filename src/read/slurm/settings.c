/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/slurm/settings.h"

#include <string.h>

#include "util/text.h"

static const char *after_word(const char *text, const char *word)
{
    const char *found = text ? strcasestr(text, word) : NULL;

    return found ? found + strlen(word) : NULL;
}

void settings_apply(const struct settings *settings, struct cluster *cluster)
{
    const char *exempt = after_word(settings->preempt_params, "min_exempt_priority=");
    bool by_partition = after_word(settings->topology_param, "RoutePart");
    bool by_switch = after_word(settings->route_plugin, "topology") ||
                     after_word(settings->topology_param, "RouteTree");

    if (after_word(settings->topology_plugin, "block"))
        by_switch = false;
    if (by_switch)
        cluster->routing = by_partition ? "switch,partition" : "switch";
    else if (by_partition)
        cluster->routing = "partition";
    cluster->preempt_type = text_or(after_word(settings->preempt_type, "preempt/"), "none");
    if (exempt)
        cluster->exempt_priority = text_scan_number(&exempt);
}
