/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The node name map of infiniband-diags: on each line a GUID and a name, quoted or not. */
#ifndef LML_READ_FABRIC_NAME_MAP_H
#define LML_READ_FABRIC_NAME_MAP_H

#include "read/fabric/fabric.h"
#include "read/text/input.h"

/* Give the devices of fabric their names from the map in in. Returns -1 and fills err, with file
 * and line, on bad input. */
int name_map_apply(struct fabric *fabric, struct input *in, struct error *err);

/* The same for the map at path, or for NULL the system's map, if it has one. */
int name_map_apply_file(struct fabric *fabric, const char *path, struct error *err);

#endif
