/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Partitions, reservations and licences of Slurm's JSON. Each function returns -1 and fills err if
 * the record is incomplete, or the builder refuses it. */
#ifndef LML_READ_JSON_POLICY_H
#define LML_READ_JSON_POLICY_H

#include "model/build/builder.h"
#include "read/json/field_map.h"

int json_partition_add(struct builder *builder, struct partition_draft *draft, struct error *err);
int json_reservation_add(struct builder *builder, struct reservation_draft *draft,
                         struct error *err);

/* names has the licences of the document so far, and gets this one. */
int json_license_add(struct builder *builder, struct license_draft *draft, struct strtab *names,
                     struct error *err);

#endif
