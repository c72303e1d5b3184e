/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/node.h"

#include <stdlib.h>
#include <string.h>

#include "util/guess.h"
#include "util/text.h"
#include "util/xalloc.h"

static const struct state_word {
    const char *word;
    enum node_base base;
    unsigned flag;
    bool is_of_jobs; /* the word comes and goes with jobs */
} state_words[] = {
    { "IDLE", .base = NODE_BASE_IDLE, .is_of_jobs = true },
    { "MIXED", .base = NODE_BASE_MIXED, .is_of_jobs = true },
    { "ALLOCATED", .base = NODE_BASE_ALLOCATED, .is_of_jobs = true },
    { "FUTURE", .base = NODE_BASE_FUTURE },
    { "ERROR", .base = NODE_BASE_ERROR },
    { "DOWN", .base = NODE_BASE_DOWN },
    { "BLOCKED", .flag = NODE_FLAG_BLOCKED, .is_of_jobs = true },
    { "COMPLETING", .flag = NODE_FLAG_COMPLETING, .is_of_jobs = true },
    { "DRAIN", .flag = NODE_FLAG_DRAIN },
    { "FAIL", .flag = NODE_FLAG_FAIL },
    { "INVALID_REG", .flag = NODE_FLAG_INVALID_REG },
    { "MAINTENANCE", .flag = NODE_FLAG_MAINTENANCE },
    { "NOT_RESPONDING", .flag = NODE_FLAG_NOT_RESPONDING },
    { "PLANNED", .flag = NODE_FLAG_PLANNED, .is_of_jobs = true },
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

/* The caller frees the text. */
static char *state_without_jobs(const char *text)
{
    struct strbuf kept = { 0 };

    while (*text) {
        size_t len = strcspn(text, "+");
        const struct state_word *known = find_word(text, len);

        if (!known || !known->is_of_jobs) {
            strbuf_separate(&kept, "+");
            strbuf_add(&kept, text, len);
        }
        text += len;
        text += strspn(text, "+");
    }
    return strbuf_detach(&kept);
}

bool node_states_equal_but_for_jobs(const struct node_state *one, const struct node_state *other)
{
    char *of_one = state_without_jobs(one->text), *of_other = state_without_jobs(other->text);
    bool are_equal = text_equal(of_one, of_other);

    free(of_one);
    free(of_other);
    return are_equal;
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
    if (state->flags & NODE_FLAG_POWERING_UP) /* not responding yet is no fault */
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

#define CONDITION(condition) (1U << (condition))

/* sinfo's names. A node is in a state if the node has any word or condition of that state's row. */
static const struct state_name {
    const char *names;   /* with blanks between them; the usual name comes first */
    const char *words;   /* as in node_state.text, with blanks between them */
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

static void refuse_state_name(const char *name, struct error *err)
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
                     "unknown state \"%.80s\"; use one of sinfo's node states, such as idle, mix, "
                     "alloc, drain or down",
                     name);
    strtab_release(&all);
}

const struct state_name *state_name_find(const char *name, struct error *err)
{
    const struct state_name *found = NULL;
    char *lower = text_in_lower_case(name);

    for (int i = 0; i < ARRAY_LEN(state_names) && !found; i++) {
        if (text_in_list(state_names[i].names, ' ', lower))
            found = &state_names[i];
    }
    if (!found)
        refuse_state_name(lower, err);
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
