/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The keys and values of one <info> of LML. A zeroed one is empty. */
#ifndef LML_READ_LML_INFO_H
#define LML_READ_LML_INFO_H

#include <stdbool.h>

#include "read/lml/xml.h"
#include "util/strbuf.h"
#include "util/vec.h"

struct info {
    struct strbuf packed;         /* each key and value, with its NUL */
    struct VEC_OF(size_t) starts; /* of each of those */
};

/* Start with a zeroed one. */
struct info_entry {
    const char *key, *value;
    int next; /* private */
};

void info_clear(struct info *info);
void info_release(struct info *info);

void info_add(struct info *info, struct xml_value key, struct xml_value value);

/* Step to the next entry. Returns false at the end. */
bool info_next(const struct info *info, struct info_entry *entry);

/* The value of key; NULL if there is none. */
const char *info_get(const struct info *info, const char *key);

#endif
