/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/policy.h"

#include "model/resource.h"

struct job_terms job_terms_in(const struct partition *partition, const struct job_terms *cluster)
{
    struct job_terms terms = *cluster;
    const struct job_terms *own;

    if (!partition)
        return terms;
    own = &partition->terms;
    if (own->select_parameters) {
        terms.select_parameters &= ~(SELECT_BY_CPU | SELECT_BY_CORE | SELECT_BY_SOCKET);
        terms.select_parameters |= own->select_parameters;
    }
    if (own->default_mib_per_cpu != NONE || own->default_mib_per_node != NONE) {
        terms.default_mib_per_cpu = own->default_mib_per_cpu;
        terms.default_mib_per_node = own->default_mib_per_node;
    }
    if (own->max_mib_per_cpu != NONE || own->max_mib_per_node != NONE) {
        terms.max_mib_per_cpu = own->max_mib_per_cpu;
        terms.max_mib_per_node = own->max_mib_per_node;
    }
    if (own->default_mib_per_gpu != NONE)
        terms.default_mib_per_gpu = own->default_mib_per_gpu;
    if (own->default_cpus_per_gpu != NONE)
        terms.default_cpus_per_gpu = own->default_cpus_per_gpu;
    return terms;
}
