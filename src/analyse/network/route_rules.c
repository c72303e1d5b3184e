/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/route_rules.h"

#include "analyse/network/route_reverse.h"
#include "util/text.h"

/* Releases of Slurm, as parse_release() numbers them. */
enum {
    NARROW_DEFAULT_SINCE = 2311,
    EVEN_CUT_SINCE = 2411,
    CLIENT_CUTS_BY_WIDTH_SINCE = 2505,
    NEWEST_RELEASE = 2605
};

enum {
    WIDE_DEFAULT_WIDTH = 50,
    NARROW_DEFAULT_WIDTH = 16,
    MAX_WIDTH = UINT16_MAX /* Slurm holds TreeWidth in 16 bits */
};

/* "24.11" and "24.11.5" are 2411. Returns -1 if version is NULL or has another form. */
static int parse_release(const char *version)
{
    const char *at = text_or(version, "");
    int64_t year = text_scan_number(&at);
    int64_t month;

    if (year < 0 || year > 99 || *at != '.')
        return -1;
    at++;
    month = text_scan_number(&at);
    if (month < 1 || month > 12)
        return -1;
    if (*at != '\0' && *at != '.')
        return -1;
    return (int)(year * 100 + month);
}

static int choose_release(const struct cluster *cluster, const struct route_overrides *overrides)
{
    int release = parse_release(text_or(overrides->version, cluster->slurm_version));

    return release < 0 ? NEWEST_RELEASE : release;
}

static int choose_width(const struct cluster *cluster, const struct route_overrides *overrides,
                        int release)
{
    int64_t width = overrides->width > 0 ? overrides->width : cluster->tree_width;

    if (width > 0)
        return (int)MIN(width, MAX_WIDTH);
    return release >= NARROW_DEFAULT_SINCE ? NARROW_DEFAULT_WIDTH : WIDE_DEFAULT_WIDTH;
}

static struct route_rules forwarding_rules(const struct snapshot *snap,
                                           const struct route_overrides *overrides)
{
    const struct cluster *cluster = &snap->cluster;
    int release = choose_release(cluster, overrides);
    bool wants_switches = overrides->by_switch || text_in_list(cluster->routing, ',', "switch");
    bool wants_partitions = text_in_list(cluster->routing, ',', "partition");

    return (struct route_rules){
        .cut = release >= EVEN_CUT_SINCE ? ROUTE_CUT_EVEN : ROUTE_CUT_GREEDY,
        .width = choose_width(cluster, overrides, release),
        .by_switch = wants_switches && snap->network.switches.n > 0,
        .by_partition = wants_partitions && !overrides->from_client,
        .first_cut_by_width = overrides->from_client && release >= CLIENT_CUTS_BY_WIDTH_SINCE,
    };
}

int route_rules_choose(struct route_rules *rules, const struct snapshot *snap,
                       const struct route_overrides *overrides, struct error *err)
{
    if (overrides->version && parse_release(overrides->version) < 0)
        return error_set(err, "--slurm-version: \"%s\" is not a release, such as 24.11",
                         overrides->version);
    if (overrides->by_switch && snap->network.switches.n == 0)
        return error_set(err, "--by-switch: there are no switches; give them with -t FILE");
    if (overrides->reverse)
        *rules = (struct route_rules){ .cut = ROUTE_CUT_REVERSE, .width = ROUTE_REVERSE_WIDTH };
    else
        *rules = forwarding_rules(snap, overrides);
    return 0;
}
