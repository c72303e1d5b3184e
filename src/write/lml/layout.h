/* SPDX-License-Identifier: GPL-2.0-or-later */
/* <nodedisplaylayout>: how PTP draws the scheme. */
#ifndef LML_WRITE_LML_LAYOUT_H
#define LML_WRITE_LML_LAYOUT_H

#include "write/lml/document.h"

void layout_write(struct document *doc);

#endif
