/* SPDX-License-Identifier: GPL-2.0-or-later */
/* <nodedisplaylayout>: how PTP draws the boxes that we have made, and their nodes. */
#ifndef LML_WRITE_LML_LAYOUT_H
#define LML_WRITE_LML_LAYOUT_H

#include "write/lml/detail.h"
#include "write/lml/document.h"

/* All of it, for a scheme of switches. */
void layout_write(struct document *doc);

/* The element for one box on the first level. */
void layout_write_box(struct document *doc, const struct place *box, const struct detail *chosen);

/* How many columns suit the children or the cells of a place. */
int layout_columns(const struct place *place);

/* Write the attributes of a place that shows its name. */
void layout_write_title(struct document *doc, const struct place *place);

#endif
