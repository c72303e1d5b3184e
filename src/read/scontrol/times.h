/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The dates in scontrol's records. */
#ifndef LML_READ_SCONTROL_TIMES_H
#define LML_READ_SCONTROL_TIMES_H

#include "model/build/builder.h"
#include "read/scontrol/keyvalue.h"

/* In the standard format, or in seconds since the epoch. One in any other is unknown, with a
 * warning. */
struct moment scontrol_read_time(struct builder *builder, struct keyvalues record, const char *key);

#endif
