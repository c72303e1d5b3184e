/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/physical_switches.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "util/hostlist.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

/* Slurm takes 64 characters, of which a GUID needs 17 and a suffix 6. */
enum {
    MAX_STEM_LEN = 40
};

/* Why a device is no host. */
enum skip {
    SKIP_ROUTER,
    SKIP_AGGREGATION,
    SKIP_UNNAMED,
    SKIP_UNCHOSEN,
    SKIP_COUNT
};

struct matcher {
    struct chips *chips;
    const struct fabric_options *options;
    struct strtab known, short_names; /* the nodes, and the same without their domains */
    struct ints node_of_short;        /* -1 where two nodes differ only in their domains */
    bool only_known;
    struct strtab strangers;
    int skipped[SKIP_COUNT];
    struct strbuf word;
};

static void cut_domain(struct strbuf *name)
{
    size_t len = strcspn(name->data, ".");

    if (len > strspn(name->data, "0123456789")) /* an address has no domain */
        strbuf_truncate(name, len);
}

static void add_known(struct matcher *matcher, const char *name)
{
    int node = strtab_add(&matcher->known, name), number;

    strbuf_truncate(&matcher->word, 0);
    strbuf_puts(&matcher->word, name);
    cut_domain(&matcher->word);
    number = strtab_add(&matcher->short_names, matcher->word.data);
    if (number == matcher->node_of_short.n)
        vec_push(&matcher->node_of_short, node);
    else if (matcher->node_of_short.v[number] != node)
        matcher->node_of_short.v[number] = -1;
}

static bool is_name_char(char c)
{
    return text_is_alnum(c) || c == '-' || c == '_' || c == '.';
}

static bool is_host_name(const char *word)
{
    if (!text_is_alnum(*word) || strlen(word) > MAX_NAME_BYTES)
        return false;
    while (is_name_char(*word))
        word++;
    return !*word;
}

/* What an adapter is called before its host has named it. No such list is complete. */
static bool is_placeholder(const char *description, const char *word)
{
    return strstr(description, "Mellanox Technologies") || text_equal(word, "localhost") ||
           text_after(word, "localhost.") || text_number(text_after(word, "HCA-")) >= 0 ||
           text_after(word, "mlx4_") || text_after(word, "mlx5_") ||
           (text_number(text_after(word, "MT")) >= 0 && strstr(description, "ConnectX"));
}

/* Against the whole description, and against each of its words. */
static bool matches(const char *pattern, const char *description)
{
    char *copy = xstrdup(description), *rest;
    bool found = fnmatch(pattern, description, 0) == 0;

    for (char *word = strtok_r(copy, " ", &rest); word && !found; word = strtok_r(NULL, " ", &rest))
        found = fnmatch(pattern, word, 0) == 0;
    free(copy);
    return found;
}

static bool is_chosen(const struct names *patterns, const struct device *device)
{
    for (int i = 0; i < patterns->n; i++) {
        if (matches(patterns->v[i], device->description) ||
            (device->mapped_name && matches(patterns->v[i], device->mapped_name)))
            return true;
    }
    return patterns->n == 0;
}

static int skip(struct matcher *matcher, enum skip why)
{
    matcher->skipped[why]++;
    return -1;
}

/* The host that a device belongs to, or -1. */
static int host_of(struct matcher *matcher, const struct device *device)
{
    const char *text = text_or(device->mapped_name, device->description);
    struct strbuf *word = &matcher->word;
    int number;

    if (device->type == DEVICE_ROUTER)
        return skip(matcher, SKIP_ROUTER);
    if (device->aggregates || strstr(device->description, "Aggregation Node"))
        return skip(matcher, SKIP_AGGREGATION);
    strbuf_truncate(word, 0);
    strbuf_add(word, text, strcspn(text, TEXT_BLANKS));
    if (strtab_find(&matcher->known, word->data) < 0) {
        if (!is_host_name(word->data) || is_placeholder(text, word->data))
            return skip(matcher, SKIP_UNNAMED);
        cut_domain(word);
    }
    if (!is_chosen(&matcher->options->adapters, device))
        return skip(matcher, SKIP_UNCHOSEN);
    if (strtab_find(&matcher->known, word->data) >= 0)
        return strtab_add(&matcher->chips->hosts, word->data);
    number = strtab_find(&matcher->short_names, word->data);
    if (number >= 0 && matcher->node_of_short.v[number] >= 0)
        return strtab_add(&matcher->chips->hosts,
                          matcher->known.strings.v[matcher->node_of_short.v[number]]);
    if (!matcher->only_known)
        return strtab_add(&matcher->chips->hosts, word->data);
    strtab_add(&matcher->strangers, word->data);
    return -1;
}

/* Append text with each run of other characters as one hyphen. Dots divide the fields of
 * SLURM_TOPOLOGY_ADDR, so they go too. */
static void append_stem(struct strbuf *name, const char *text, size_t len)
{
    for (size_t i = 0; i < len && name->len < MAX_STEM_LEN; i++) {
        if (text_is_alnum(text[i]) || text[i] == '_')
            strbuf_putc(name, text[i]);
        else if (name->len && name->data[name->len - 1] != '-')
            strbuf_putc(name, '-');
    }
    if (name->len && name->data[name->len - 1] == '-')
        strbuf_truncate(name, name->len - 1);
}

/* Descriptions repeat, and one that is unique today need not be tomorrow. So only a name that
 * the map gives to a single GUID goes without that GUID. */
static const char *name_switch(struct chips *chips, const struct device *device)
{
    const char *text = text_or(device->mapped_name, device->description);
    const char *managed = text_after(text, "MF0;"), *name;
    const char *own_guid = device->mapped_name ? NULL : strstr(text, "GUID=");
    struct strbuf stem = { 0 };
    bool needs_guid;

    if (managed)
        append_stem(&stem, managed, strcspn(managed, ":"));
    else if (!strstr(text, "Mellanox Technologies"))
        append_stem(&stem, text, own_guid ? (size_t)(own_guid - text) : strlen(text));
    needs_guid = !device->mapped_name || device->mapped_twice || managed || stem.len == 0 ||
                 stem.len >= MAX_STEM_LEN - 1;
    if (stem.len == 0)
        strbuf_puts(&stem, "sw");
    if (device->guid && (needs_guid || strtab_find(&chips->names, stem.data) >= 0))
        strbuf_printf(&stem, "-%016llx", (unsigned long long)device->guid);
    name = chips_new_name(chips, stem.data, "_");
    strbuf_release(&stem);
    return name;
}

const char *chips_new_name(struct chips *chips, const char *stem, const char *suffix)
{
    struct strbuf name = { 0 };

    strbuf_puts(&name, stem);
    if (strtab_find(&chips->names, name.data) >= 0)
        strbuf_puts(&name, suffix);
    if (strtab_find(&chips->names, name.data) >= 0)
        strbuf_printf(&name, "-%d", chips->names.strings.n);
    stem = strtab_find(&chips->names, name.data) >= 0 ? chips_new_name(chips, name.data, "_")
                                                      : strtab_intern(&chips->names, name.data);
    strbuf_release(&name);
    return stem;
}

static int compare_devices(const void *a, const void *b)
{
    const struct device *x = *(const struct device *const *)a,
                        *y = *(const struct device *const *)b;

    return x->guid != y->guid ? ORDER(x->guid, y->guid) : strcmp(x->description, y->description);
}

static void add_chip(struct chips *chips, const struct device *device)
{
    struct chip chip = { .name = name_switch(chips, device),
                         .description = text_or(device->mapped_name, device->description),
                         .guid = device->guid };

    vec_push(&chips->list, chip);
}

/* Two hosts that are cabled back to back, by name in rising order. */
struct direct_link {
    const char *a, *b;
};

static int compare_links(const void *a, const void *b)
{
    const struct direct_link *x = a, *y = b;

    return x->a != y->a ? natsort_compare(x->a, y->a) : natsort_compare(x->b, y->b);
}

static struct direct_link link_hosts(const struct chips *chips, int host_a, int host_b)
{
    const char *a = chips->hosts.strings.v[host_a], *b = chips->hosts.strings.v[host_b];

    return natsort_compare(a, b) < 0 ? (struct direct_link){ a, b } : (struct direct_link){ b, a };
}

/* Such hosts are as close as two on a switch, so they are given one. It is named after a host,
 * as the forms of a dump do not agree on the GUID of an adapter. */
static void add_direct_link(struct chips *chips, const struct direct_link *link)
{
    struct chip chip = { .description = "no switch: adapters cabled back to back" };
    struct strbuf stem = { 0 };

    strbuf_puts(&stem, "direct-");
    append_stem(&stem, link->a, strlen(link->a));
    chip.name = chips_new_name(chips, stem.data, "_");
    vec_push(&chip.hosts, strtab_find(&chips->hosts, link->a));
    vec_push(&chip.hosts, strtab_find(&chips->hosts, link->b));
    vec_push(&chips->list, chip);
    strbuf_release(&stem);
}

/* role is the chip of each switch, and the host, or -1, of each other device. */
static void lay_cables(struct chips *chips, const struct fabric *fabric, const int *role)
{
    const struct device *devices = fabric->devices.v;
    struct VEC_OF(struct direct_link) links = { 0 };

    for (const struct cable *c = fabric->cables.v; c && c < fabric->cables.v + fabric->cables.n;
         c++) {
        int a = devices[c->a].type == DEVICE_SWITCH ? c->a : c->b, b = c->a + c->b - a;

        if (a == b || role[a] < 0 || role[b] < 0)
            continue;
        if (devices[b].type == DEVICE_SWITCH) {
            vec_push(&chips->list.v[role[a]].neighbours, role[b]);
            vec_push(&chips->list.v[role[b]].neighbours, role[a]);
        } else if (devices[a].type == DEVICE_SWITCH) {
            vec_push(&chips->list.v[role[a]].hosts, role[b]);
        } else if (role[a] != role[b]) {
            vec_push(&links, link_hosts(chips, role[a], role[b]));
        }
    }
    vec_sort(&links, compare_links);
    for (int i = 0; i < links.n; i++) {
        if (i == 0 || compare_links(&links.v[i - 1], &links.v[i]) != 0)
            add_direct_link(chips, &links.v[i]);
    }
    for (int i = 0; i < chips->list.n; i++) {
        ints_sort_unique(&chips->list.v[i].hosts);
        ints_sort_unique(&chips->list.v[i].neighbours);
    }
    free(links.v);
}

static void warn_of_skipped(struct matcher *matcher, struct builder *builder)
{
    static const char *const nouns[SKIP_COUNT][2] = {
        [SKIP_ROUTER] = { "router", "" },
        [SKIP_AGGREGATION] = { "aggregation node", "" },
        [SKIP_UNNAMED] = { "adapter", " without a host name" },
        [SKIP_UNCHOSEN] = { "adapter", " that --adapter does not match" },
    };
    struct strbuf text = { 0 };

    for (int i = 0; i < SKIP_COUNT; i++) {
        if (matcher->skipped[i])
            strbuf_printf(&text, "%s%d %s%s%s", text.len ? ", " : "", matcher->skipped[i],
                          nouns[i][0], text_plural(matcher->skipped[i]), nouns[i][1]);
    }
    if (text.len)
        builder_warn(builder, "skipped on the fabric: %s", text.data);
    notes_add_names(builder_warnings(builder), &matcher->strangers.strings, "host",
                    "left out, on the fabric but not among the nodes");
    strbuf_release(&text);
}

void chips_build(struct chips *chips, const struct fabric *fabric,
                 const struct fabric_options *options, struct builder *builder)
{
    struct matcher matcher = { .chips = chips,
                               .options = options,
                               .only_known = builder_count(builder, KIND_NODE) > 0 };
    struct VEC_OF(const struct device *) switches = { 0 };
    int *role = ints_filled(fabric->devices.n, -1);
    struct hostlist_walk walk;

    for (int i = 0; i < builder_count(builder, KIND_NODE); i++)
        add_known(&matcher, record_key(builder_record(builder, KIND_NODE, i)));
    hostlist_begin(&walk, builder_count(builder, KIND_NODE) ? NULL : options->hosts);
    for (const char *host; (host = hostlist_next(&walk));)
        add_known(&matcher, host);
    for (int i = 0; i < fabric->devices.n; i++) {
        if (fabric->devices.v[i].type == DEVICE_SWITCH)
            vec_push(&switches, &fabric->devices.v[i]);
        else
            role[i] = host_of(&matcher, &fabric->devices.v[i]);
    }
    vec_sort(&switches, compare_devices);
    for (int i = 0; i < switches.n; i++) {
        role[switches.v[i] - fabric->devices.v] = i;
        add_chip(chips, switches.v[i]);
    }
    lay_cables(chips, fabric, role);
    warn_of_skipped(&matcher, builder);
    strtab_release(&matcher.known);
    strtab_release(&matcher.short_names);
    strtab_release(&matcher.strangers);
    strbuf_release(&matcher.word);
    free(matcher.node_of_short.v);
    free(switches.v);
    free(role);
}

void chips_release(struct chips *chips)
{
    for (int i = 0; i < chips->list.n; i++) {
        free(chips->list.v[i].hosts.v);
        free(chips->list.v[i].neighbours.v);
    }
    free(chips->list.v);
    strtab_release(&chips->hosts);
    strtab_release(&chips->names);
}
