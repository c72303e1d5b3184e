/* SPDX-License-Identifier: GPL-2.0-or-later */
/* <nodedisplay>: the scheme gives the tree and its names, and the data its colours. */
#ifndef LML_WRITE_LML_NODEDISPLAY_H
#define LML_WRITE_LML_NODEDISPLAY_H

#include "write/lml/document.h"

void nodedisplay_write(struct document *doc);

#endif
