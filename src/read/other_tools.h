/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The output of tools that people save by mistake, and that says too little to be read. */
#ifndef LML_READ_OTHER_TOOLS_H
#define LML_READ_OTHER_TOOLS_H

#include "read/text/input.h"

/* If the start of in is such output, return -1, and fill err with the name of the tool and the
 * command to use instead. Otherwise return 0. */
int other_tools_refuse(struct input *in, struct error *err);

#endif
