/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/switch_names.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "util/text.h"

#define SUFFIX_ON_CLASH "_"

/* Slurm takes 64 characters, of which a GUID needs 17 and a suffix 6. */
enum {
    MAX_STEM_LEN = 40
};

static bool is_taken(const struct switch_names *names, const char *name)
{
    return strtab_find(&names->taken, name) >= 0;
}

/* Take the name wanted. If the name is not free, add suffix, and if that is not enough, a
 * number. */
static const char *take(struct switch_names *names, const char *wanted, const char *suffix)
{
    struct strbuf name = { 0 };
    const char *taken;

    strbuf_puts(&name, wanted);
    while (is_taken(names, name.data)) {
        strbuf_puts(&name, suffix);
        if (is_taken(names, name.data))
            strbuf_printf(&name, "-%d", names->taken.strings.n);
        suffix = SUFFIX_ON_CLASH;
    }
    taken = strtab_intern(&names->taken, name.data);
    strbuf_release(&name);
    return taken;
}

static bool ends_in_hyphen(const struct strbuf *stem)
{
    return stem->len > 0 && stem->data[stem->len - 1] == '-';
}

/* Append the letters, digits and underscores of text, with one hyphen for each run of other
 * characters between them. Even dots are replaced, because dots divide the fields of
 * SLURM_TOPOLOGY_ADDR. */
static void append_to_stem(struct strbuf *stem, const char *text, size_t len)
{
    for (size_t i = 0; i < len && stem->len < MAX_STEM_LEN; i++) {
        if (text_is_alnum(text[i]) || text[i] == '_')
            strbuf_putc(stem, text[i]);
        else if (stem->len > 0 && !ends_in_hyphen(stem))
            strbuf_putc(stem, '-');
    }
    if (ends_in_hyphen(stem))
        strbuf_truncate(stem, stem->len - 1);
}

/* A managed switch describes itself as "MF0;NAME:MODEL/SLOT", with one NAME for a whole chassis.
 * Returns where NAME starts, or NULL for any other label. */
static const char *managed_name(const char *label)
{
    return text_after(label, "MF0;");
}

/* Append the part of the device's label that tells switches apart, which may be nothing. */
static void append_label(struct strbuf *stem, const struct device *device)
{
    const char *label = device_label(device);
    const char *managed = managed_name(label);
    const char *guid = device->mapped_name ? NULL : strstr(label, "GUID=");

    if (managed) {
        append_to_stem(stem, managed, strcspn(managed, ":"));
        return;
    }
    if (strstr(label, "Mellanox Technologies")) /* the factory's description */
        return;
    append_to_stem(stem, label, guid ? (size_t)(guid - label) : strlen(label));
}

/* Descriptions repeat, and a description that is unique today need not be unique tomorrow. So the
 * GUID is left out only of a name that the map gives to a single GUID. */
static bool needs_guid(const struct device *device, const struct strbuf *stem)
{
    bool may_be_cut = stem->len >= MAX_STEM_LEN - 1; /* a hyphen at the cut is dropped */

    if (!device->mapped_name || device->mapped_name_is_shared)
        return true;
    return managed_name(device->mapped_name) || stem->len == 0 || may_be_cut;
}

const char *switch_names_for_device(struct switch_names *names, const struct device *device)
{
    struct strbuf wanted = { 0 };
    const char *name;
    bool with_guid;

    append_label(&wanted, device);
    with_guid = needs_guid(device, &wanted) || is_taken(names, strbuf_str(&wanted));
    if (wanted.len == 0)
        strbuf_puts(&wanted, "sw");
    if (with_guid && device->guid)
        strbuf_printf(&wanted, "-%016" PRIx64, device->guid);
    name = take(names, wanted.data, SUFFIX_ON_CLASH);
    strbuf_release(&wanted);
    return name;
}

/* The name has no GUID, because the forms of a dump do not agree on an adapter's GUID. */
const char *switch_names_for_direct_link(struct switch_names *names, const char *host)
{
    struct strbuf wanted = { 0 };
    const char *name;

    strbuf_puts(&wanted, "direct-");
    append_to_stem(&wanted, host, strlen(host));
    name = take(names, wanted.data, SUFFIX_ON_CLASH);
    strbuf_release(&wanted);
    return name;
}

const char *switch_names_for_spine_hosts(struct switch_names *names, const char *spine)
{
    return take(names, spine, "-hosts");
}

const char *switch_names_for_group(struct switch_names *names, const char *member, int number)
{
    char suffix[sizeof "-g-2147483648"];

    if (number == 1)
        return take(names, member, "-group");
    snprintf(suffix, sizeof suffix, "-g%d", number);
    return take(names, member, suffix);
}
