/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each set is a tree: sets[member] is the parent of member, and a root is its own parent. */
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
    while (sets[member] != member) {
        int grandparent = sets[sets[member]];

        sets[member] = grandparent; /* halves the path for the next search */
        member = grandparent;
    }
    return member;
}

void unionfind_join(int *sets, int a, int b)
{
    int root_a = unionfind_root(sets, a);
    int root_b = unionfind_root(sets, b);

    if (root_a < root_b)
        sets[root_b] = root_a;
    else
        sets[root_a] = root_b;
}
