/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A trial poll through the installed hook, made the way PTP makes one. */
#ifndef LML_PTP_HOOK_TRIAL_H
#define LML_PTP_HOOK_TRIAL_H

#include <stdio.h>

#include "util/error.h"

/* Poll in PTP's folder, and tell the user on report how it went. Returns 1 if lml_slurm answered,
 * 0 if not, or -1 with err filled if no poll could be started. */
int hook_trial(const char *ptp_folder, FILE *report, struct error *err);

#endif
