/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/route/route_rules.h"

#include "analyse/route/route_reverse.h"
#include "util/text.h"

/* Releases of Slurm, as parse_release() numbers them. */
enum {
    NARROW_DEFAULT_SINCE = 231100,
    EVEN_CUT_SINCE = 241100,
    CUTS_PARTITIONS_SINCE = 241100,
    CLIENT_CUTS_BY_WIDTH_SINCE = 250500,
    LONE_LEAF_FORWARDS_SINCE = 260502,
    NEWEST_RELEASE = 260599
};

enum {
    LAST_UPDATE = 99, /* of a release */
    WIDE_DEFAULT_WIDTH = 50,
    NARROW_DEFAULT_WIDTH = 16,
    MAX_WIDTH = UINT16_MAX /* Slurm holds TreeWidth in 16 bits */
};

/* "24.11.5" is 241105, and "24.11" its last update. Returns -1 if version is NULL or has another
 * form. */
static int parse_release(const char *version)
{
    const char *at = text_or(version, "");
    int64_t year = text_scan_number(&at);
    int64_t month, update;

    if (year < 0 || year > 99 || *at != '.')
        return -1;
    at++;
    month = text_scan_number(&at);
    if (month < 1 || month > 12)
        return -1;
    if (*at == '.')
        at++;
    else if (*at != '\0')
        return -1;
    update = text_scan_number(&at);
    if (update < 0 || update > LAST_UPDATE)
        update = LAST_UPDATE;
    return (int)(year * 10000 + month * 100 + update);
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

/* Only topology/tree follows RouteTree. Blocks, rings and toruses have a kind. */
static bool is_tree(const struct network *network)
{
    return network->switches.n > 0 && !network->switches.v[0].kind;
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
        .by_switch = wants_switches && is_tree(&snap->network),
        .by_partition = wants_partitions && !overrides->from_client,
        .first_cut_by_width = overrides->from_client && release >= CLIENT_CUTS_BY_WIDTH_SINCE,
        .cuts_partitions = release >= CUTS_PARTITIONS_SINCE,
        .lone_leaf_forwards = release >= LONE_LEAF_FORWARDS_SINCE,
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
