/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Asking scontrol for what libslurm does not show. */
#ifndef LML_READ_LIBSLURM_RUN_SCONTROL_H
#define LML_READ_LIBSLURM_RUN_SCONTROL_H

#include <stdint.h>

#include "model/build/builder.h"

/* Run it with these arguments, up to a NULL, and add the records that it prints. Returns -1 and
 * fills err if it fails or has not finished by the deadline. */
int run_scontrol(struct builder *builder, const char *const *arguments, int64_t deadline,
                 struct error *err);

#endif
