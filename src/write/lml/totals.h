/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is used and free in the whole cluster, for the page. It is no part of LML. */
#ifndef LML_WRITE_LML_TOTALS_H
#define LML_WRITE_LML_TOTALS_H

#include "write/lml/document.h"

void totals_write(struct document *doc);

#endif
