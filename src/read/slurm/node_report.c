/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A node's resources and their use, from its report. */
#include "read/slurm/report.h"

#include "read/slurm/gres.h"
#include "util/bounds.h"

static int64_t system_cpus(const struct node_report *report, const struct node *node)
{
    if (report->cpu_efctv > 0)
        return MAX(report->cpu_tot - report->cpu_efctv, 0);
    if (report->core_spec_count <= 0 || report->core_spec_count > MAX_CPUS || node->cores <= 0)
        return NONE;
    return report->core_spec_count * MIN(report->cpu_tot / node->cores, MAX_CPUS);
}

static bool has_shares(const struct resources *list)
{
    FOR_EACH_RESOURCE (resource, list) {
        if (resource_is_share(resource) && resource->count > 0)
            return true;
    }
    return false;
}

/* AllocTRES tells only of the GRES that the site accounts for, which CfgTRES lists. It never tells
 * which GPUs are behind the shares in use. */
static void read_accounted_use(const struct node_report *report, struct node *node,
                               struct pool *pool)
{
    const struct resources *accounted = gres_parse_tres(pool, report->cfg_tres);

    node->in_use = gres_parse_tres(pool, report->alloc_tres);
    if (has_shares(node->in_use))
        node->unknown_use |= KIND_BIT(RESOURCE_GPU);
    FOR_EACH_RESOURCE (configured, node->configured) {
        struct resource any_type = resource_of_any_type(configured);

        if (resources_sum(node->in_use, &any_type) > 0)
            continue;
        if (report->alloc_tres && resources_sum(accounted, &any_type) > 0) {
            resources_put(pool, &node->in_use, any_type);
            continue;
        }
        node->unknown_use |= KIND_BIT(configured->kind);
        if (resource_is_share(configured))
            node->unknown_use |= KIND_BIT(RESOURCE_GPU);
    }
}

static void read_gres(const struct node_report *report, struct node *node, struct pool *pool)
{
    bool gpus_are_known;

    node->configured = gres_parse(pool, report->gres);
    node->gpu_sockets = gres_parse_sockets(pool, report->gres);
    if (!node->configured)
        node->configured = gres_parse_tres(pool, report->cfg_tres);
    if (!node->configured)
        return;
    if (!report->gres_used) {
        read_accounted_use(report, node, pool);
        return;
    }
    node->in_use = gres_parse_used(pool, report->gres_used, &gpus_are_known);
    if (!gpus_are_known)
        node->unknown_use |= KIND_BIT(RESOURCE_GPU);
}

void node_report_apply(const struct node_report *report, struct node *node, struct pool *pool)
{
    read_gres(report, node, pool);
    resources_put_count(pool, &node->configured, RESOURCE_CPU, report->cpu_tot);
    resources_put_count(pool, &node->configured, RESOURCE_MEMORY, report->real_memory);
    resources_put_count(pool, &node->in_use, RESOURCE_CPU, report->cpu_alloc);
    resources_put_count(pool, &node->in_use, RESOURCE_MEMORY, report->alloc_mem);
    if (system_cpus(report, node) > 0)
        resources_put_count(pool, &node->system, RESOURCE_CPU, system_cpus(report, node));
    if (report->mem_spec_limit > 0)
        resources_put_count(pool, &node->system, RESOURCE_MEMORY, report->mem_spec_limit);
}
