/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What an update does to a topology file, as it is told to the user. */
#ifndef LML_ANALYSE_TOPOLOGY_TOPOLOGY_CHANGES_H
#define LML_ANALYSE_TOPOLOGY_TOPOLOGY_CHANGES_H

#include "util/strtab.h"

/* Hosts or switches that go the same way. Parallel switches are named by a host list. */
struct topology_change {
    enum topology_verb {
        TOPOLOGY_ADD,
        TOPOLOGY_MOVE,
        TOPOLOGY_REMOVE
    } verb;
    bool is_of_switches;
    const char *from, *to; /* switches; NULL for none */
    struct names names;
};

/* A zeroed one is empty. It owns its text. */
struct topology_changes {
    struct VEC_OF(struct topology_change) list;
    struct strtab keys, strings; /* private */
};

/* Add a name to the change that is like this one but for its names, which is added if it is new. */
void topology_changes_add(struct topology_changes *changes, struct topology_change like,
                          const char *name);
void topology_changes_release(struct topology_changes *changes);

#endif
