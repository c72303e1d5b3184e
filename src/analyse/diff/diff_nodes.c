/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/diff/diff_nodes.h"

#include "analyse/diff/diff_cables.h"
#include "analyse/diff/diff_ignore.h"
#include "util/text.h"

static void compare_uplinks(struct differ *differ, int old_index, int new_index)
{
    const struct snapshot *old = differ->old.snap, *new = differ->new.snap;
    const struct node *node = &new->nodes.v[new_index];
    struct attachment switches = { KEY_SWITCH, KIND_SWITCH, .old = &old->network.uplinks[old_index],
                                   .new = &new->network.uplinks[new_index] };
    struct attachment cables = { KEY_CABLING, KIND_PHYSICAL_SWITCH,
                                 .old = &old->fabric.uplinks[old_index],
                                 .new = &new->fabric.uplinks[new_index] };
    bool has_moved = differ_compare_attachment(differ, KIND_NODE, node, switches);

    if (!has_moved && differ_both_have_fabrics(differ) && !diff_cables_are_known(old, new))
        differ_compare_attachment(differ, KIND_NODE, node, cables);
}

/* Report a new state, with its reason. Returns whether there was one to report. */
static bool compare_node_states(struct differ *differ, const struct node *old,
                                const struct node *new)
{
    struct change change = { .kind = KIND_NODE,
                             .verb = CHANGE_CHANGED,
                             .key = "state",
                             .before = old->state.text,
                             .after = new->state.text };

    if (text_equal(change.before, change.after) || differ_ignores(differ, KIND_NODE, "state"))
        return false;
    if (!differ_ignores(differ, KIND_NODE, "reason"))
        change.note = new->reason;
    differ_report(differ, change, new);
    return true;
}

/* Whether the count of GPUs says all that changed in two lists of GRES. */
static bool only_count_changed(const struct resources *old, const struct resources *new)
{
    const struct resource *old_gpus = resources_find(old, RESOURCE_GPU);
    const struct resource *new_gpus = resources_find(new, RESOURCE_GPU);

    if (resources_find(old, RESOURCE_GRES) || resources_find(new, RESOURCE_GRES))
        return false;
    if (!old_gpus || !new_gpus)
        return !new_gpus || !new_gpus->type;
    if (old_gpus->count != resources_count(old, RESOURCE_GPU) ||
        new_gpus->count != resources_count(new, RESOURCE_GPU))
        return false; /* there are several types */
    return text_equal(old_gpus->type, new_gpus->type);
}

/* If one side does not list the jobs that the other has, what those hold is hidden use to it. */
static bool hidden_use_is_comparable(const struct differ *differ, const struct node *old,
                                     const struct node *new)
{
    if (!differ_both_have_listing(differ, LISTING_JOBS))
        return differ->old.snap->jobs.n == 0 && differ->new.snap->jobs.n == 0;
    if (!old->hidden && !new->hidden)
        return true;
    return !omissions_touch_node(differ->new.omissions, old) &&
           !omissions_touch_node(differ->old.omissions, new);
}

/* Each condition adds the keys that would only repeat a change that is reported. */
static void compare_attributes(struct differ *differ, const struct node *old,
                               const struct node *new)
{
    bool is_resized = differ_count_differs(old->configured, new->configured, RESOURCE_CPU);
    struct strbuf implied = { 0 };

    strbuf_puts(&implied, "state");
    if (compare_node_states(differ, old, new))
        strbuf_puts(&implied, " reason reason_user reason_time");
    if (!text_equal(old->reason, new->reason))
        strbuf_puts(&implied, " reason_user reason_time");
    if (is_resized && !differ_ignores(differ, KIND_NODE, "cpus"))
        strbuf_puts(&implied, " sockets cores threads");
    if (only_count_changed(old->configured, new->configured))
        strbuf_puts(&implied, " gres");
    if ((old->unknown_use ^ new->unknown_use) & KIND_BIT(RESOURCE_GPU))
        strbuf_puts(&implied, " hidden_gpus hidden_gres");
    if (!hidden_use_is_comparable(differ, old, new))
        strbuf_puts(&implied, " hidden_cpus hidden_gpus hidden_gres hidden_memory");
    if (differ_count_differs(old->hidden, new->hidden, RESOURCE_CPU))
        strbuf_puts(&implied, " hidden_memory");
    if (only_count_changed(old->hidden, new->hidden) ||
        differ_count_differs(old->hidden, new->hidden, RESOURCE_GPU))
        strbuf_puts(&implied, " hidden_gres");
    differ_compare_fields(differ, KIND_NODE, old, new, IMPLIED_KEYS(implied.data));
    strbuf_release(&implied);
}

void diff_nodes(struct differ *differ, int old_index, int new_index)
{
    if (differ_both_list(differ, KIND_SWITCH))
        compare_uplinks(differ, old_index, new_index);
    if (omissions_lists_nodes(differ->old.omissions) &&
        omissions_lists_nodes(differ->new.omissions))
        compare_attributes(differ, &differ->old.snap->nodes.v[old_index],
                           &differ->new.snap->nodes.v[new_index]);
}
