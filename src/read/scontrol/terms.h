/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The terms for jobs, which the configuration and partitions list under the same keys. */
#ifndef LML_READ_SCONTROL_TERMS_H
#define LML_READ_SCONTROL_TERMS_H

#include "model/policy.h"
#include "read/scontrol/keyvalue.h"

void scontrol_read_terms(struct keyvalues record, struct job_terms *terms);

#endif
