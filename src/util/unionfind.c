/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/unionfind.h"

#include "util/xalloc.h"

int *unionfind_create(int count)
{
    int *sets = xcalloc((size_t)count, sizeof *sets);

    for (int i = 0; i < count; i++)
        sets[i] = i;
    return sets;
}

int unionfind_root(int *sets, int member)
{
    while (sets[member] != member)
        member = sets[member] = sets[sets[member]];
    return member;
}

void unionfind_join(int *sets, int a, int b)
{
    a = unionfind_root(sets, a);
    b = unionfind_root(sets, b);
    sets[a > b ? a : b] = a > b ? b : a;
}
