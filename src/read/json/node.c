/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A node of Slurm's JSON. */
#include "read/json/draft.h"

#include "model/setting_table.h"
#include "read/json/values.h"
#include "read/slurm/gres.h"
#include "util/text.h"

/* In the order in which scontrol shows them: the base, and then the flags. */
static const char *const bases[] = { "UNKNOWN", "DOWN",  "IDLE",   "ALLOCATED",
                                     "ERROR",   "MIXED", "FUTURE", NULL };
static const char *const flags[] = {
    "BLOCKED",       "CLOUD",         "COMPLETING",  "DRAIN",          "DYNAMIC_FUTURE",
    "DYNAMIC_NORM",  "EXTERNAL",      "INVALID_REG", "FAIL",           "MAINTENANCE",
    "POWER_DOWN",    "POWER_UP",      "PERFCTRS",    "POWERED_DOWN",   "REBOOT_REQUESTED",
    "REBOOT_ISSUED", "RESERVED",      "RESUME",      "NOT_RESPONDING", "PLANNED",
    "POWERING_UP",   "POWERING_DOWN", NULL,
};

/* NULL if the state has no base. */
static const char *read_state(const struct node_draft *draft, struct pool *pool)
{
    struct strbuf state = { 0 };

    values_append_known(&state, draft->state, bases, "+");
    if (state.len > 0)
        values_append_known(&state, draft->state_flags, flags, "+");
    return pool_take_text(pool, &state);
}

/* 22.05 tells only in a node's TRES how many CPUs are left for jobs. */
static void find_effective_cpus(struct node_report *report)
{
    const char *cpus = tres_value(report->cfg_tres, "cpu");

    if (report->cpu_efctv == NONE && cpus)
        report->cpu_efctv = text_scan_number(&cpus);
}

int json_node_add(struct builder *builder, struct node_draft *draft, struct error *err)
{
    struct pool *pool = builder_pool(builder);
    struct node *node = &draft->node;

    node->state.text = read_state(draft, pool);
    if (!node->state.text || draft->report.cpu_tot == NONE)
        return error_set(err, "node \"%.80s\" lacks its state or its cpus",
                         text_or(node->name, ""));
    if (node->sockets > 0 && draft->cores_per_socket > 0)
        node->cores = node->sockets * draft->cores_per_socket;
    if (draft->active_features)
        node->active_features =
            text_or(values_joined(draft->active_features, pool), NODE_NO_FEATURES);
    if (!moment_is_known(node->reason_time))
        node->reason_user = NULL;
    setting_note(pool, &node->unmodelled, KIND_NODE, "GresDrain", draft->gres_drain);
    setting_note(pool, &node->unmodelled, KIND_NODE, "State",
                 values_joined(draft->state_flags, pool));
    find_effective_cpus(&draft->report);
    node_report_apply(&draft->report, node, pool);
    return builder_add(builder, KIND_NODE, node, err);
}
