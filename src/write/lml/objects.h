/* SPDX-License-Identifier: GPL-2.0-or-later */
/* <objects> and <information>: the part of the document that is the state itself. */
#ifndef LML_WRITE_LML_OBJECTS_H
#define LML_WRITE_LML_OBJECTS_H

#include "write/lml/document.h"

void objects_write(struct document *doc);

#endif
