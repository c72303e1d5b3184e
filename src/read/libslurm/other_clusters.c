/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/libslurm/other_clusters.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "util/text.h"
#include "util/xalloc.h"

#define SEPARATORS ",\"'" TEXT_BLANKS /* Slurm drops quotes */

struct choice {
    bool has_local, has_others;
};

static struct choice parse_choice(const char *list, const char *local)
{
    struct choice choice = { 0 };
    char *copy = xstrdup(list);
    char *rest;

    for (char *name = strtok_r(copy, SEPARATORS, &rest); name;
         name = strtok_r(NULL, SEPARATORS, &rest)) {
        bool is_local = strcasecmp(name, local) == 0;

        if (is_local || strcasecmp(name, "all") == 0)
            choice.has_local = true;
        if (!is_local)
            choice.has_others = true;
    }
    free(copy);
    return choice;
}

int other_clusters_check(struct builder *builder, struct error *err)
{
    const char *list = text_or(getenv("SLURM_CLUSTERS"), "");
    const char *local = text_or(builder_cluster(builder)->name, "");
    struct choice choice = parse_choice(list, local);
    /* A job inherits the variable even if sbatch -M has sent it elsewhere. */
    bool is_in_local_job = text_equal(getenv("SLURM_CLUSTER_NAME"), local);

    if (!choice.has_others)
        return 0;
    if (!choice.has_local && !is_in_local_job)
        return error_set(err,
                         "SLURM_CLUSTERS is \"%.100s\", but slurm.conf is that of \"%s\"; unset "
                         "it, set SLURM_CONF to the other cluster's, or save scontrol's output and "
                         "use -i FILE",
                         list, local);
    builder_warn(builder, "SLURM_CLUSTERS is \"%.100s\", but only \"%s\" is shown", list, local);
    return 0;
}
