/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/scheme_choice.h"

#include "analyse/layout/scheme.h"
#include "util/text.h"

#define PERL_MASK "n%06d" /* by which PTP's Perl server numbers the nodes when it has no hint */

static bool is_from_perl(const struct schemehint *hint)
{
    for (int i = 0; i < hint->children.n; i++) {
        const struct schemehint *nodes = &hint->children.v[i];

        if (nodes->map.n > 0 || !text_equal(nodes->mask, PERL_MASK))
            return false;
    }
    return true;
}

/* Release 1.0.0 did not mark its layouts. */
static bool is_from_first_release(const struct view_display *display)
{
    if (!text_equal(display->id, "nodedisplay") || !text_equal(display->gid, DISPLAY_ID))
        return false;
    for (int i = 0; i < display->hint.children.n; i++) {
        const struct schemehint *box = &display->hint.children.v[i];

        if (box->map.n == 0 || !text_in_list("switch group node", ' ', text_or(box->tagname, "?")))
            return false;
    }
    return true;
}

static bool may_be_from_site(const struct view_display *display)
{
    if (text_equal(display->id, LAYOUT_ID_SITE))
        return true;
    return !is_from_perl(&display->hint) && !is_from_first_release(display);
}

int scheme_choice_apply(enum scheme_choice choice, struct view *view, const struct snapshot *snap,
                        const struct display *display, struct error *err)
{
    const struct view_display *asked = &view->display;
    bool insists = choice == SCHEME_SITE && !is_from_first_release(asked);
    struct scheme *scheme;

    if (choice == SCHEME_SWITCH || asked->hint.children.n == 0)
        return 0;
    if (text_equal(asked->id, LAYOUT_ID_SWITCHES))
        return 0;
    if (choice == SCHEME_AUTOMATIC && !may_be_from_site(asked))
        return 0;
    scheme = scheme_of_site(&asked->hint, snap, display, err);
    if (!scheme)
        return -1;
    if (insists || scheme_site_names_a_node(scheme))
        view->site_scheme = scheme;
    else
        scheme_destroy(scheme);
    return 0;
}
