/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/layout/scheme_hint.h"

#include <stdlib.h>

void hint_release(struct hint *hint)
{
    for (int i = 0; i < hint->children.n; i++)
        hint_release(&hint->children.v[i]);
    free(hint->children.v);
    free(hint->list.v);
    free(hint->map.v);
    *hint = (struct hint){ 0 };
}

int hint_count(const struct hint *hint)
{
    if (hint->list.n > 0)
        return hint->list.n;
    return (hint->max - hint->min) / hint->step + 1;
}

int hint_index(const struct hint *hint, int position)
{
    if (hint->list.n > 0)
        return hint->list.v[position];
    return hint->min + position * hint->step;
}
