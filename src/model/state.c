/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/state.h"

#include "util/text.h"
#include "util/xalloc.h"

/* The first that matches decides. A node that sleeps or boots does not respond either, which
 * is why NOT_RESPONDING comes after those. */
static const struct {
    const char *word;
    enum condition condition;
} node_rules[] = {
    { "DOWN", NODE_DOWN },         { "ERROR", NODE_DOWN },       { "DRAIN", NODE_DRAINED },
    { "FAIL", NODE_DRAINED },      { "INVALID_REG", NODE_DOWN }, { "POWERED_DOWN", NODE_OFF },
    { "POWERING_DOWN", NODE_OFF }, { "FUTURE", NODE_OFF },       { "MAINTENANCE", NODE_RESERVED },
    { "RESERVED", NODE_RESERVED }, { "POWERING_UP", NODE_UP },   { "NOT_RESPONDING", NODE_DOWN },
};

bool node_state_has(const struct node *node, const char *word)
{
    return text_in_list(node->state, '+', word);
}

enum condition node_condition(const struct node *node, bool busy)
{
    busy = busy || node_state_has(node, "ALLOCATED") || node_state_has(node, "MIXED") ||
           node_state_has(node, "COMPLETING");
    for (int i = 0; i < ARRAY_LEN(node_rules); i++) {
        if (node_state_has(node, node_rules[i].word))
            return node_rules[i].condition == NODE_DRAINED && busy ? NODE_DRAINING
                                                                   : node_rules[i].condition;
    }
    return NODE_UP;
}

const char *condition_name(enum condition condition)
{
    static const char *const names[CONDITION_COUNT] = { "up",       "down",     "drained",
                                                        "draining", "reserved", "off" };

    return names[condition];
}

enum phase job_phase(const char *state)
{
    if (!state || text_equal(state, "PENDING"))
        return JOB_WAITING;
    if (text_in_list("RUNNING CONFIGURING RESIZING SIGNALING STOPPED", ' ', state))
        return JOB_ACTIVE;
    if (text_equal(state, "SUSPENDED"))
        return JOB_PAUSED;
    if (text_in_list("COMPLETED COMPLETING CANCELLED FAILED TIMEOUT NODE_FAIL PREEMPTED BOOT_FAIL "
                     "DEADLINE OUT_OF_MEMORY STAGE_OUT REVOKED",
                     ' ', state))
        return JOB_ENDED;
    return JOB_WAITING;
}
