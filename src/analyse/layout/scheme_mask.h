/* SPDX-License-Identifier: GPL-2.0-or-later */
/* LML names the elements of a scheme by a mask for their index, such as "rack%02d". */
#ifndef LML_ANALYSE_LAYOUT_SCHEME_MASK_H
#define LML_ANALYSE_LAYOUT_SCHEME_MASK_H

#include <stdbool.h>

#include "util/strbuf.h"

/* Append the name. A mask with no number in it is the name itself. */
void scheme_mask_format(struct strbuf *out, const char *mask, int index);

/* Whether LML's schema allows the mask, and PTP can tell this index from its name again, as it must
 * to zoom. */
bool scheme_mask_suits_ptp(const char *mask, int index);

#endif
