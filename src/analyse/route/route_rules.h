/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The rules by which Slurm builds a message tree. They depend on its release and its settings. */
#ifndef LML_ANALYSE_ROUTE_ROUTE_RULES_H
#define LML_ANALYSE_ROUTE_ROUTE_RULES_H

#include "model/snapshot.h"

/* How a sender cuts its list of hosts into branches. */
enum route_cut {
    ROUTE_CUT_GREEDY, /* up to 24.05: each branch is filled in turn */
    ROUTE_CUT_EVEN,   /* from 24.11: branches differ by at most one host */
    ROUTE_CUT_REVERSE /* the fixed tree of step completion */
};

struct route_rules {
    enum route_cut cut;
    int width;               /* TreeWidth */
    bool by_switch;          /* RouteTree */
    bool by_partition;       /* RoutePart, which only the first sender follows */
    bool first_cut_by_width; /* the first sender does not follow RouteTree */
    bool cuts_partitions;    /* by width, from 24.11; before, each is one branch */
    bool lone_leaf_forwards; /* from 26.05.2; before, each of its hosts is reached directly */
};

/* What a user asks for in place of the cluster's own settings. A zeroed one changes nothing. */
struct route_overrides {
    int64_t width;       /* 0 for the cluster's */
    const char *version; /* NULL for the cluster's, and failing that the newest */
    bool by_switch;
    bool from_client; /* the first sender is srun, and not the controller */
    bool reverse;
};

/* Returns -1 and fills err if the version is malformed, or switches are asked for and lacking. */
int route_rules_choose(struct route_rules *rules, const struct snapshot *snap,
                       const struct route_overrides *overrides, struct error *err);

#endif
