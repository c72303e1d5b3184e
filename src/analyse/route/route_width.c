/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/route/route_width.h"

static int even_size(int width, int count, int branch)
{
    int size = count / width;

    return branch < count % width ? size + 1 : size;
}

/* In its first round, the greedy cut gives each branch in turn a head and width hosts. But once
 * the branches that remain suffice for one host each, they get just that. */
static int first_round_size(int width, int branch, int left)
{
    if (left <= width - branch)
        return 1;
    return MIN(left, width + 1);
}

/* Further rounds add width hosts to each branch in turn, until the extra hosts are used up. */
static int64_t later_rounds_size(int64_t width, int branch, int64_t extra)
{
    int64_t per_round = width * width;
    int64_t from_full_rounds = extra / per_round * width;
    int64_t left_in_last_round = extra % per_round - branch * width;

    if (left_in_last_round <= 0)
        return from_full_rounds;
    return from_full_rounds + MIN(left_in_last_round, width);
}

static int greedy_size(int width, int count, int branch, int left)
{
    int64_t in_first_round = (int64_t)width * (width + 1);

    if (count <= in_first_round)
        return first_round_size(width, branch, left);
    return width + 1 + (int)later_rounds_size(width, branch, count - in_first_round);
}

int route_width_branch_size(const struct route_rules *rules, int count, int branch, int left)
{
    if (rules->cut == ROUTE_CUT_EVEN)
        return even_size(rules->width, count, branch);
    return greedy_size(rules->width, count, branch, left);
}
