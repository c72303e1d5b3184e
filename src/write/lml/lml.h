/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The state as LML. doc/format.md describes the document. */
#ifndef LML_WRITE_LML_LML_H
#define LML_WRITE_LML_LML_H

#include <stdio.h>

#include "analyse/layout/display.h"
#include "write/lml/view.h"

enum lml_purpose {
    LML_SNAPSHOT, /* everything */
    LML_RECORDS,  /* the state alone, without the tables and the picture that show it */
    LML_ANSWER    /* what PTP can show, and no more */
};

/* view may be NULL for the default view. Errors show on the stream. */
void lml_write(FILE *stream, const struct snapshot *snap, const struct display *display,
               enum lml_purpose purpose, const struct view *view);

#endif
