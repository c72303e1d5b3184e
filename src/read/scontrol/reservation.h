/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One record of "scontrol show reservation", or of "scontrol show licenses". */
#ifndef LML_READ_SCONTROL_RESERVATION_H
#define LML_READ_SCONTROL_RESERVATION_H

#include "model/build/builder.h"
#include "read/scontrol/keyvalue.h"

/* Each adds it. Returns -1 and fills err if it is invalid. */
int scontrol_read_reservation(struct builder *builder, struct keyvalues record, struct error *err);
int scontrol_read_license(struct builder *builder, struct keyvalues record, struct error *err);

#endif
