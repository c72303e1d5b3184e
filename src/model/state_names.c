/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/state_names.h"

#include <stdlib.h>
#include <string.h>

#include "util/guess.h"
#include "util/text.h"
#include "util/xalloc.h"

#define CONDITION(condition) (1U << (condition))

/* A node has the state if it has any of what the row names. */
static const struct state_name {
    const char *names;   /* with blanks between them; the first is the usual one */
    const char *words;   /* of Slurm's own spelling, likewise */
    unsigned conditions; /* by CONDITION() */
    bool only_in_service;
} state_names[] = {
    { "idle", "IDLE", .only_in_service = true },
    { "mixed mix", "MIXED", .only_in_service = true },
    { "allocated alloc", "ALLOCATED", .only_in_service = true },
    { "busy", "MIXED ALLOCATED", .only_in_service = true },
    { "down", .conditions = CONDITION(NODE_DOWN) },
    { "drain", "DRAIN", .conditions = CONDITION(NODE_DRAINED) | CONDITION(NODE_DRAINING) },
    { "drained", .conditions = CONDITION(NODE_DRAINED) },
    { "draining drng", .conditions = CONDITION(NODE_DRAINING) },
    { "reserved resv", "RESERVED", .conditions = CONDITION(NODE_RESERVED) },
    { "off", .conditions = CONDITION(NODE_OFF) },
    { "up", .conditions = CONDITION(NODE_UP) },
    { "blocked block", .words = "BLOCKED" },
    { "cloud", .words = "CLOUD" },
    { "completing comp", .words = "COMPLETING" },
    { "dynamic", .words = "DYNAMIC DYNAMIC_NORM DYNAMIC_FUTURE" },
    { "fail failing failg", .words = "FAIL" },
    { "future futr", .words = "FUTURE" },
    { "invalid_reg inval", .words = "INVALID_REG" },
    { "maint maintenance", .words = "MAINTENANCE" },
    { "no_respond not_responding", .words = "NOT_RESPONDING" },
    { "perfctrs npc", .words = "PERFCTRS" },
    { "planned plnd", .words = "PLANNED" },
    { "power_down pow_dn", .words = "POWER_DOWN" },
    { "power_up", .words = "POWER_UP" },
    { "powered_down", .words = "POWERED_DOWN" },
    { "powering_down", .words = "POWERING_DOWN" },
    { "powering_up pow_up", .words = "POWERING_UP" },
    { "reboot boot", .words = "REBOOT_ISSUED REBOOT_REQUESTED" },
    { "reboot_issued", .words = "REBOOT_ISSUED" },
    { "reboot_requested", .words = "REBOOT_REQUESTED" },
    { "unknown unk", .words = "UNKNOWN" },
};

static void refuse(const char *name, struct error *err)
{
    struct guess guess = { .word = name };
    struct strtab all = { 0 };

    for (int i = 0; i < ARRAY_LEN(state_names); i++)
        strtab_add_split(&all, state_names[i].names, ' ');
    for (int i = 0; i < all.strings.n; i++)
        guess_consider(&guess, all.strings.v[i]);
    if (guess.name)
        error_format(err, "unknown state \"%.80s\"; did you mean \"%s\"?", name, guess.name);
    else
        error_format(err,
                     "unknown state \"%.80s\"; use one of sinfo's for nodes, such as idle, mix, "
                     "alloc, drain or down",
                     name);
    strtab_release(&all);
}

const struct state_name *state_name_find(const char *name, struct error *err)
{
    const struct state_name *found = NULL;
    char *lower = xstrdup(name);

    for (char *at = lower; *at; at++)
        *at = text_to_lower(*at);
    for (int i = 0; i < ARRAY_LEN(state_names) && !found; i++) {
        if (text_in_list(state_names[i].names, ' ', lower))
            found = &state_names[i];
    }
    if (!found)
        refuse(lower, err);
    free(lower);
    return found;
}

/* Whether a word of the state, such as "IDLE+DRAIN", is among words. */
static bool has_any_word(const char *state, const char *words)
{
    char *copy = xstrdup(state);
    char *rest = copy;
    bool has_one = false;

    while (rest && !has_one)
        has_one = text_in_list(words, ' ', strsep(&rest, "+"));
    free(copy);
    return has_one;
}

bool node_is_in_state(const struct node *node, const struct state_name *state)
{
    bool is_in_service = node_takes_jobs(node) || node->condition == NODE_OFF;

    if (state->conditions & CONDITION(node->condition))
        return true;
    return has_any_word(node->state.text, state->words) &&
           (is_in_service || !state->only_in_service);
}
