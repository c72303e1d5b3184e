/* SPDX-License-Identifier: GPL-2.0-or-later */
/* LML's <schemehint>: the scheme that a request wishes for. It is a site's plan of its machines, or
 * else the scheme of the last answer. */
#ifndef LML_ANALYSE_LAYOUT_SCHEME_HINT_H
#define LML_ANALYSE_LAYOUT_SCHEME_HINT_H

#include "util/vec.h"

struct hint;
struct hints VEC_OF(struct hint);

/* An element, which stands for one or more places that are alike. */
struct hint {
    const char *tagname; /* or NULL */

    /* Its indices: */
    int min, max, step;
    struct ints list; /* in place of those, unless it is empty */

    /* Its names: */
    const char *mask;
    struct names map; /* in place of that, unless it is empty; it may have too few */

    struct hints children;
};

void hint_release(struct hint *hint);

/* How many places it stands for, and the index of each. */
int hint_count(const struct hint *hint);
int hint_index(const struct hint *hint, int position);

#endif
