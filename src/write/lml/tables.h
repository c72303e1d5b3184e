/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The two job tables and their layouts. PTP sorts and filters by itself, so every job is sent. */
#ifndef LML_WRITE_LML_TABLES_H
#define LML_WRITE_LML_TABLES_H

#include "write/lml/document.h"

void tables_write(struct document *doc);
void tables_write_layouts(struct document *doc);

#endif
