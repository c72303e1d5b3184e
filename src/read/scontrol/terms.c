/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/terms.h"

#include "model/resource.h"
#include "read/slurm/settings.h"

static int64_t positive(struct keyvalues record, const char *key)
{
    int64_t number = keyvalues_number(record, key);

    return number > 0 ? number : NONE;
}

void scontrol_read_terms(struct keyvalues record, struct job_terms *terms)
{
    terms->select_parameters =
        settings_select_parameters(keyvalues_text(record, "SelectTypeParameters"));
    terms->default_mib_per_cpu = positive(record, "DefMemPerCPU");
    terms->default_mib_per_node = positive(record, "DefMemPerNode");
    terms->max_mib_per_cpu = positive(record, "MaxMemPerCPU");
    terms->max_mib_per_node = positive(record, "MaxMemPerNode");
    settings_job_defaults(keyvalues_text(record, "JobDefaults"), terms);
}
