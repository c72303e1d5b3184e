/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The keys and values of one entry of topology.conf, or one line of "scontrol show topology". */
#ifndef LML_READ_SLURM_TOPOLOGY_ENTRY_H
#define LML_READ_SLURM_TOPOLOGY_ENTRY_H

#include <stdbool.h>

#include "util/error.h"
#include "util/strbuf.h"

/* What a key gives. Several keys may give the same field. */
enum topology_field {
    TOPOLOGY_NAME, /* of a switch, block, ring or torus */
    TOPOLOGY_BLOCK_SIZES,
    TOPOLOGY_NODES,
    TOPOLOGY_SWITCHES,
    TOPOLOGY_LINK_SPEED,
    /* Only scontrol prints the rest. */
    TOPOLOGY_LEVEL,
    TOPOLOGY_AGGREGATE, /* the name of a group of blocks */
    TOPOLOGY_BLOCK_INDEX,
    TOPOLOGY_BLOCK_SIZE,
    TOPOLOGY_IGNORED,
    TOPOLOGY_FIELD_COUNT
};

/* Where a value stands in the entry's text, within any quotes. */
struct topology_span {
    size_t start, end;
};

struct topology_entry {
    const char *kind; /* as in struct netswitch */
    bool has[TOPOLOGY_FIELD_COUNT];
    struct strbuf values[TOPOLOGY_FIELD_COUNT]; /* without quotes; of a repeated key, the last */
    struct topology_span spans[TOPOLOGY_FIELD_COUNT];
};

/* Whether text starts with a known key and "=". */
bool topology_entry_starts_with_key(const char *text);

/* Whether text starts with the key that comes first in an entry, such as SwitchName. */
bool topology_entry_starts_with_first_key(const char *text);

/* Fill the zeroed entry from text that conf_join() has prepared. Returns -1 and fills err, without
 * file and line, if the text is malformed. Either way, release the entry. */
int topology_entry_parse(struct topology_entry *entry, const char *text, struct error *err);

void topology_entry_release(struct topology_entry *entry);

#endif
