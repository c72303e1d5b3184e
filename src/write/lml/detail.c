/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/detail.h"

#include <string.h>

#include "util/text.h"

enum {
    CHOICES_DIFFER = -1
};

/* The kinds of element that a level of a scheme has. */
enum {
    LEVEL_SWITCH = 1,
    LEVEL_GROUP = 2,
    LEVEL_NODE = 4,
    LEVEL_CORE = 8, /* or GPU */
    LEVEL_FOREIGN = 16
};

/* PTP applies a user's choice to a whole level. So if the elements of a level differ, they still
 * have our defaults. */
static void add_choices(struct detail *detail, const struct view_element *element, int level)
{
    int64_t max_level = text_number(view_attribute(element, "maxlevel"));
    int *chosen = &detail->max_level[level];

    if (max_level >= 1 && max_level <= LML_LEVELS)
        *chosen = *chosen == 0 || *chosen == max_level ? (int)max_level : CHOICES_DIFFER;
    for (int i = 0; i < element->children.n; i++)
        add_choices(detail, &element->children.v[i], level + 1);
}

struct detail detail_of_layout(const struct view_element *element, int level)
{
    struct detail detail = { 0 };

    add_choices(&detail, element, level);
    return detail;
}

/* Our elements have a map of names; those of PTP's Perl have a mask. */
static unsigned kind_of_hint(const struct hint *hint)
{
    if (text_equal(hint->tagname, "core") || text_equal(hint->tagname, "gpu"))
        return LEVEL_CORE;
    if (hint->map.n == 0)
        return LEVEL_FOREIGN;
    if (text_equal(hint->tagname, "switch"))
        return LEVEL_SWITCH;
    if (text_equal(hint->tagname, "group"))
        return LEVEL_GROUP;
    return text_equal(hint->tagname, "node") ? LEVEL_NODE : LEVEL_FOREIGN;
}

/* In these two, kinds starts at the level of the children. */
static void add_hinted_kinds(unsigned *kinds, const struct hint *hint)
{
    for (int i = 0; i < hint->children.n; i++) {
        kinds[0] |= kind_of_hint(&hint->children.v[i]);
        add_hinted_kinds(kinds + 1, &hint->children.v[i]);
    }
}

static void add_kinds(unsigned *kinds, const struct place *place)
{
    if (place->node)
        kinds[0] |= LEVEL_CORE;
    for (int i = 0; i < place->children.n; i++) {
        const struct place *child = &place->children.v[i];

        if (child->node)
            kinds[0] |= LEVEL_NODE;
        else
            kinds[0] |= child->kind == PLACE_GROUP ? LEVEL_GROUP : LEVEL_SWITCH;
        add_kinds(kinds + 1, child);
    }
}

struct detail detail_for_switches(const struct view_display *display, const struct scheme *scheme)
{
    unsigned then[LML_LEVELS] = { 0 }, now[LML_LEVELS] = { 0 };

    add_hinted_kinds(then, &display->hint);
    add_kinds(now, &scheme->top);
    if (memcmp(then, now, sizeof now) != 0)
        return (struct detail){ 0 };
    return detail_of_layout(&display->layout, 0);
}

int detail_max_level(const struct detail *chosen, const struct place *place, int level)
{
    int level_of_nodes = level + place->height;

    if (chosen->max_level[level] > 0)
        return chosen->max_level[level];
    if (place->node_count <= DETAIL_MAX_NODES_WITH_CORES)
        return level_of_nodes + 1;
    return place->node_count <= DETAIL_MAX_NODES_SHOWN ? level_of_nodes : level_of_nodes - 1;
}
