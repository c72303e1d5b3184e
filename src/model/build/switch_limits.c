/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/build/switch_limits.h"

#include <string.h>

#include "util/bounds.h"
#include "util/hostlist.h"

static void add_list(struct switch_totals *totals, const char *list)
{
    struct error unused;

    totals->names += hostlist_count(list, &unused);
    totals->bytes += hostlist_expanded_bytes(list);
}

int switch_limits_add(struct switch_totals *totals, const struct netswitch *sw, struct error *err)
{
    if (strlen(sw->name) > MAX_SWITCH_NAME_BYTES)
        return error_set(err, "its name is over the limit of %d bytes", MAX_SWITCH_NAME_BYTES);
    add_list(totals, sw->nodelist);
    add_list(totals, sw->switchlist);
    if (totals->names > MAX_SWITCH_MENTIONS)
        return error_set(err, "the lists of the switches are over the limit of %d names in all",
                         MAX_SWITCH_MENTIONS);
    if (totals->bytes > MAX_SWITCH_MENTION_BYTES)
        return error_set(
            err, "the lists of the switches, written out, are over the limit of %d MiB in all",
            MAX_SWITCH_MENTION_BYTES >> 20);
    return 0;
}
