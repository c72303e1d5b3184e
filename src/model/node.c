/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/node.h"

#include <string.h>

#include "util/xalloc.h"

static const struct state_word {
    const char *word;
    enum node_base base;
    unsigned flag;
} state_words[] = {
    { "IDLE", .base = NODE_BASE_IDLE },
    { "MIXED", .base = NODE_BASE_MIXED },
    { "ALLOCATED", .base = NODE_BASE_ALLOCATED },
    { "FUTURE", .base = NODE_BASE_FUTURE },
    { "ERROR", .base = NODE_BASE_ERROR },
    { "DOWN", .base = NODE_BASE_DOWN },
    { "BLOCKED", .flag = NODE_FLAG_BLOCKED },
    { "COMPLETING", .flag = NODE_FLAG_COMPLETING },
    { "DRAIN", .flag = NODE_FLAG_DRAIN },
    { "FAIL", .flag = NODE_FLAG_FAIL },
    { "INVALID_REG", .flag = NODE_FLAG_INVALID_REG },
    { "MAINTENANCE", .flag = NODE_FLAG_MAINTENANCE },
    { "NOT_RESPONDING", .flag = NODE_FLAG_NOT_RESPONDING },
    { "POWERED_DOWN", .flag = NODE_FLAG_POWERED_DOWN },
    { "POWERING_DOWN", .flag = NODE_FLAG_POWERING_DOWN },
    { "POWERING_UP", .flag = NODE_FLAG_POWERING_UP },
    { "RESERVED", .flag = NODE_FLAG_RESERVED },
};

static const struct state_word *find_word(const char *word, size_t len)
{
    for (int i = 0; i < ARRAY_LEN(state_words); i++) {
        const char *known = state_words[i].word;

        if (strncmp(known, word, len) == 0 && known[len] == '\0')
            return &state_words[i];
    }
    return NULL;
}

struct node_state node_state_parse(const char *text)
{
    struct node_state state = { .text = text };

    while (*text) {
        size_t len = strcspn(text, "+");
        const struct state_word *known = find_word(text, len);

        if (known && known->base > state.base)
            state.base = known->base;
        if (known)
            state.flags |= known->flag;
        text += len;
        text += strspn(text, "+");
    }
    return state;
}

enum node_condition node_condition_of(const struct node_state *state, bool in_use)
{
    bool has_jobs = in_use || node_state_is_busy(state) || (state->flags & NODE_FLAG_COMPLETING);

    if (state->base == NODE_BASE_DOWN || state->base == NODE_BASE_ERROR)
        return NODE_DOWN;
    if (state->flags & (NODE_FLAG_DRAIN | NODE_FLAG_FAIL))
        return has_jobs ? NODE_DRAINING : NODE_DRAINED;
    if (state->flags & NODE_FLAG_INVALID_REG)
        return NODE_DOWN;
    if (state->flags & (NODE_FLAG_POWERED_DOWN | NODE_FLAG_POWERING_DOWN))
        return NODE_OFF;
    if (state->base == NODE_BASE_FUTURE)
        return NODE_OFF;
    if (state->flags & (NODE_FLAG_MAINTENANCE | NODE_FLAG_RESERVED))
        return NODE_RESERVED;
    if (state->flags & NODE_FLAG_POWERING_UP) /* it does not respond yet, and that is no fault */
        return NODE_UP;
    return state->flags & NODE_FLAG_NOT_RESPONDING ? NODE_DOWN : NODE_UP;
}

bool node_takes_jobs(const struct node *node)
{
    if (node->state.flags & (NODE_FLAG_BLOCKED | NODE_FLAG_COMPLETING))
        return false;
    return node->condition == NODE_UP;
}

bool node_is_bare(const struct node *node)
{
    if (node->state.base != NODE_BASE_UNKNOWN || node->state.flags || node->cores != NONE)
        return false;
    return node->allocations.n > 0 || node_total(node, RESOURCE_CPU) == 1;
}

const char *node_condition_name(enum node_condition condition)
{
    static const char *const names[NODE_CONDITION_COUNT] = {
        [NODE_UP] = "up",
        [NODE_DOWN] = "down",
        [NODE_DRAINED] = "drained",
        [NODE_DRAINING] = "draining",
        [NODE_RESERVED] = "reserved",
        [NODE_OFF] = "off",
    };

    return names[condition];
}

int node_ids_per_unit(const struct node *node, enum resource_kind kind)
{
    if (kind != RESOURCE_CPU || node->threads <= 1)
        return 1;
    return node_total(node, RESOURCE_CPU) == node->cores ? (int)node->threads : 1;
}
