/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Numbers for the kinds of host, as their names tell them: gpu01 and gpu17 are of one family. */
#ifndef LML_ANALYSE_LINKS_FAMILIES_H
#define LML_ANALYSE_LINKS_FAMILIES_H

#include "util/strbuf.h"
#include "util/strtab.h"

/* A zeroed one is empty. */
struct families {
    struct strtab stems;
    struct strbuf scratch;
};

/* Each adapter's name makes a family of its own. Either name may be NULL. */
int families_number(struct families *families, const char *host, const char *adapter);
void families_release(struct families *families);

#endif
