/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The "Key = value" lines of "scontrol show config". */
#ifndef LML_READ_SCONTROL_CONFIG_H
#define LML_READ_SCONTROL_CONFIG_H

#include "model/build/builder.h"

/* Add the cluster's settings. Returns -1 and fills err if they are invalid. */
int scontrol_read_config(struct builder *builder, const char *text, struct error *err);

#endif
