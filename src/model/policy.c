/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/policy.h"

#include "model/job.h"
#include "util/text.h"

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

int64_t partition_rows(const struct partition *partition)
{
    const int64_t default_rows = 4;
    const char *mode = partition ? partition->oversubscribe : NULL;
    const char *rest = text_or(text_after(mode, "FORCE"), text_after(mode, "YES"));

    if (!rest)
        return 1;
    return *rest == ':' ? MIN(MAX(text_number(rest + 1), 1), INT16_MAX) : default_rows;
}

bool partition_shares_cpus(const struct partition *partition, int64_t options)
{
    if (partition && text_after(partition->oversubscribe, "FORCE"))
        return true;
    return (options & REQUEST_OVERSUBSCRIBE) && partition_rows(partition) > 1;
}

bool reservation_has_flag(const struct reservation *reservation, const char *flag)
{
    return reservation && text_in_list(reservation->flags, ',', flag);
}
