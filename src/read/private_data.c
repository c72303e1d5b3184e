/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/private_data.h"

void private_data_warn(const struct snapshot *snap, const struct source *source,
                       const struct outfile *out, struct notes *notes)
{
    bool is_anonymous = source->aliases != NULL;
    bool is_from_files = source->inputs.n > 0;

    if (!snap->cluster.private_data || is_anonymous || is_from_files)
        return;
    if (outfile_is_shared(out))
        notes_add(notes, "warning: the cluster has PrivateData=jobs, and others can read the jobs "
                         "in this file; restrict it with umask or chmod, or use --anonymize");
}
