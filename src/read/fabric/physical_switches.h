/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A fabric reduced to what a topology needs: switch chips, and the hosts cabled to them. */
#ifndef LML_READ_FABRIC_PHYSICAL_SWITCHES_H
#define LML_READ_FABRIC_PHYSICAL_SWITCHES_H

#include "read/fabric/fabric.h"

struct chip {
    const char *name; /* unique, and valid in topology.conf */
    const char *description;
    uint64_t guid;
    struct ints hosts, neighbours; /* in rising order, without repeats */
};

struct chips {
    struct VEC_OF(struct chip) list; /* by GUID */
    struct strtab hosts, names;
};

/* Fill the zeroed chips. What is skipped goes into the warnings of builder. */
void chips_build(struct chips *chips, const struct fabric *fabric,
                 const struct fabric_options *options, struct builder *builder);
void chips_release(struct chips *chips);

/* A name that no switch has yet: stem, with suffix added as often as that takes. */
const char *chips_new_name(struct chips *chips, const char *stem, const char *suffix);

#endif
