/* SPDX-License-Identifier: GPL-2.0-or-later */
/* With PrivateData=jobs, the controller tells each user only of the jobs that they may see. */
#ifndef LML_READ_PRIVATE_DATA_H
#define LML_READ_PRIVATE_DATA_H

#include "read/load.h"
#include "util/outfile.h"

/* Add a warning to notes if snap, which was loaded from source, holds such jobs, and out would show
 * them to others. */
void private_data_warn(const struct snapshot *snap, const struct source *source,
                       const struct outfile *out, struct notes *notes);

#endif
