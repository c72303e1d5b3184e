/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The listing of "scontrol show assoc_mgr": users, associations and QOS, each below a title. */
#ifndef LML_READ_SCONTROL_ASSOC_MGR_H
#define LML_READ_SCONTROL_ASSOC_MGR_H

#include "model/build/builder.h"
#include "read/scontrol/keyvalue.h"

/* What the earlier records of a listing tell for the later ones. A zeroed struct is ready. */
struct assoc_mgr {
    struct strtab uids;
    struct names users; /* for each uid */
};

void assoc_mgr_release(struct assoc_mgr *listing);

/* Whether a line, less its indentation, starts a record or is a title. */
bool assoc_mgr_starts_record(const char *line);

/* Whether a record, or a title, has all that scontrol prints for it. */
bool assoc_mgr_is_whole(const char *text, struct keyvalues words);

/* Add a record, given as its text and its words. Returns -1 and fills err if the builder refuses
 * the record. */
int assoc_mgr_read(struct assoc_mgr *listing, struct builder *builder, const char *text,
                   struct keyvalues words, struct error *err);

#endif
