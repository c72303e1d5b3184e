/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where each of some nodes sits in the switch tree. */
#ifndef LML_ANALYSE_NETWORK_SWITCH_PATH_H
#define LML_ANALYSE_NETWORK_SWITCH_PATH_H

#include "analyse/layout/display.h"

struct switch_path {
    int node;
    const char *path; /* "core/spine1/leaf3"; "" for a node on no switch */
    const char *code; /* "1.0": its place at each level on which the nodes part ways */
};

/* A zeroed one is empty. */
struct switch_paths {
    struct VEC_OF(struct switch_path) list; /* in display order */
    struct strtab strings;
};

void switch_paths_fill(struct switch_paths *addresses, const struct display *display,
                       const struct ints *nodes);
void switch_paths_release(struct switch_paths *addresses);

#endif
