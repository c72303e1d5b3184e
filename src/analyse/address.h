/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where each of some nodes sits in the switch tree. */
#ifndef LML_ANALYSE_ADDRESS_H
#define LML_ANALYSE_ADDRESS_H

#include "analyse/display.h"

struct address {
    int node;
    const char *path; /* "core/spine1/leaf3"; "" for a node on no switch */
    const char *code; /* "1.0": its place at each level on which the nodes part ways */
};

/* A zeroed one is empty. */
struct addresses {
    struct VEC_OF(struct address) list; /* in display order */
    struct strtab strings;
};

void addresses_fill(struct addresses *addresses, const struct display *display,
                    const struct ints *nodes);
void addresses_release(struct addresses *addresses);

#endif
