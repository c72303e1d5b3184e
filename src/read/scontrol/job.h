/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One record of "scontrol show job", from 2015 on. */
#ifndef LML_READ_SCONTROL_JOB_H
#define LML_READ_SCONTROL_JOB_H

#include <stdbool.h>

#include "model/builder.h"
#include "read/scontrol/keyvalue.h"

/* Add the job, and say whether its record has all the keys that scontrol always prints.
 * Returns -1 and fills err if it is invalid. */
int scontrol_read_job(struct builder *builder, struct keyvalues record, bool *is_complete,
                      struct error *err);

#endif
