/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cables in words, for someone who has to find them in a rack. */
#ifndef LML_ANALYSE_LINKS_CABLE_TEXT_H
#define LML_ANALYSE_LINKS_CABLE_TEXT_H

#include "model/snapshot.h"

/* Append "n1 mlx5_0", or the name of a switch. Its description follows if that says more, as it
 * does of the chips of a director. */
void cable_text_device(struct strbuf *out, const struct snapshot *snap,
                       const struct cable_end *end);

/* The same with " port 3", if that is known. */
void cable_text_end(struct strbuf *out, const struct snapshot *snap, const struct cable_end *end);

/* Append "END to END". */
void cable_text_ends(struct strbuf *out, const struct snapshot *snap, const struct cable_end *from,
                     const struct cable_end *to);

/* The same for a cable, from its adapter if it has one. */
void cable_text(struct strbuf *out, const struct snapshot *snap, const struct cable *cable);

#endif
