/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether an answer shows the switches, or the scheme that a site has written.
 *
 * A site's comes with the first request. After that PTP sends the scheme of the last answer,
 * whoever made that. */
#ifndef LML_PTP_SCHEME_CHOICE_H
#define LML_PTP_SCHEME_CHOICE_H

#include "analyse/layout/display.h"
#include "write/lml/view.h"

enum scheme_choice {
    SCHEME_AUTOMATIC, /* a site's, if the hint looks like one and names a node */
    SCHEME_SITE,      /* any hint that does not show our switches */
    SCHEME_SWITCH
};

/* Give the view a site's scheme, if that is to be shown. It borrows from snap and display.
 * Returns -1 and fills err if it is, but cannot be; the view is then good for the switches. */
int scheme_choice_apply(enum scheme_choice choice, struct view *view, const struct snapshot *snap,
                        const struct display *display, struct error *err);

#endif
