/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/config.h"

#include "read/scontrol/keyvalue.h"
#include "read/scontrol/terms.h"
#include "read/slurm/settings.h"
#include "util/text.h"

static void read_settings(struct keyvalues config, struct cluster *cluster)
{
    struct settings settings = {
        .route_plugin = keyvalues_text(config, "RoutePlugin"),
        .topology_plugin = keyvalues_text(config, "TopologyPlugin"),
        .topology_param = keyvalues_text(config, "TopologyParam"),
        .preempt_type = keyvalues_text(config, "PreemptType"),
        .preempt_params = keyvalues_text(config, "PreemptParameters"),
        .select_type = keyvalues_text(config, "SelectType"),
        .scheduler_params = keyvalues_text(config, "SchedulerParameters"),
    };

    cluster->name = keyvalues_text(config, "ClusterName");
    cluster->slurm_version = keyvalues_text(config, "SLURM_VERSION");
    cluster->tree_width = keyvalues_number(config, "TreeWidth");
    cluster->next_job_id = keyvalues_number(config, "NEXT_JOB_ID");
    cluster->preempt_mode = keyvalues_text(config, "PreemptMode");
    for (int bit = 0; private_data_names[bit]; bit++) {
        if (text_in_list(keyvalues_text(config, "PrivateData"), ',', private_data_names[bit]))
            cluster->private_data |= 1 << bit;
    }
    scontrol_read_terms(config, &cluster->terms);
    settings_apply(&settings, cluster);
    if (!keyvalues_have(config, "PreemptType")) /* an excerpt, which does not say it is off */
        cluster->preempt_type = NULL;
}

int scontrol_read_config(struct builder *builder, const char *text, struct error *err)
{
    struct strbuf without_blanks = { 0 };
    struct keyvalue_buffer buffer = { 0 };
    struct cluster cluster;
    int rc;

    for (; *text; text++) {
        if (*text != ' ')
            strbuf_putc(&without_blanks, *text);
    }
    record_init(KIND_CLUSTER, &cluster);
    read_settings(keyvalues_split(&buffer, strbuf_str(&without_blanks)), &cluster);
    rc = builder_add(builder, KIND_CLUSTER, &cluster, err);
    keyvalue_buffer_release(&buffer);
    strbuf_release(&without_blanks);
    return rc;
}
