/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/fabric_hosts.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "read/fabric/node_names.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

/* Why a device does not count as a host's adapter. */
enum skip {
    SKIP_ROUTER,
    SKIP_AGGREGATION_NODE,
    SKIP_UNNAMED,
    SKIP_UNMATCHED,
    SKIP_COUNT
};

static const struct {
    const char *noun, *qualifier;
} skip_words[SKIP_COUNT] = {
    [SKIP_ROUTER] = { "router", "" },
    [SKIP_AGGREGATION_NODE] = { "aggregation node", "" },
    [SKIP_UNNAMED] = { "adapter", " without a host name" },
    [SKIP_UNMATCHED] = { "adapter", " that --adapter does not match" },
};

struct matcher {
    const struct names *adapter_patterns;
    struct node_names nodes;
    bool only_nodes_count;
    struct strbuf host_name; /* of the adapter in hand */

    /* for the warnings */
    int skipped[SKIP_COUNT];
    struct strtab other_hosts; /* those that are not nodes */
};

static bool is_host_name(const char *word)
{
    if (!text_is_alnum(*word) || strlen(word) > MAX_NAME_BYTES)
        return false;
    for (; *word; word++) {
        if (!text_is_alnum(*word) && !strchr("-_.", *word))
            return false;
    }
    return true;
}

static bool is_prefix_and_number(const char *word, const char *prefix)
{
    const char *number = text_after(word, prefix);

    return text_number(number) >= 0;
}

/* Whether it is what an adapter is called before its host has named it. No such list is
 * complete. */
static bool is_factory_name(const char *label, const char *first_word)
{
    if (strstr(label, "Mellanox Technologies"))
        return true;
    if (is_prefix_and_number(first_word, "MT") && strstr(label, "ConnectX"))
        return true;
    if (text_equal(first_word, "localhost") || text_after(first_word, "localhost."))
        return true;
    /* The adapter's own name, with no host before it. */
    return is_prefix_and_number(first_word, "HCA-") || text_after(first_word, "mlx4_") ||
           text_after(first_word, "mlx5_");
}

/* Set matcher->host_name from the first word of an adapter's label. Returns false if that word
 * names no host. */
static bool read_host_name(struct matcher *matcher, const char *label)
{
    struct strbuf *name = &matcher->host_name;

    strbuf_truncate(name, 0);
    strbuf_add(name, label, strcspn(label, TEXT_BLANKS));
    if (node_names_has(&matcher->nodes, name->data))
        return true;
    if (!is_host_name(name->data) || is_factory_name(label, name->data))
        return false;
    node_names_cut_domain(name);
    return true;
}

static bool matches_whole_or_word(const char *pattern, const char *text)
{
    char *words = xstrdup(text);
    char *rest;
    char *word = strtok_r(words, " ", &rest);
    bool matches = fnmatch(pattern, text, 0) == 0;

    while (word && !matches) {
        matches = fnmatch(pattern, word, 0) == 0;
        word = strtok_r(NULL, " ", &rest);
    }
    free(words);
    return matches;
}

static bool matches_any(const struct names *patterns, const struct device *device)
{
    for (int i = 0; i < patterns->n; i++) {
        if (matches_whole_or_word(patterns->v[i], device->description))
            return true;
        if (device->mapped_name && matches_whole_or_word(patterns->v[i], device->mapped_name))
            return true;
    }
    return false;
}

/* Count a skipped device. Returns NULL. */
static const char *skip(struct matcher *matcher, enum skip why)
{
    matcher->skipped[why]++;
    return NULL;
}

/* The name of the device's host, valid until the next call; NULL if it does not count. */
static const char *host_of(struct matcher *matcher, const struct device *device)
{
    const char *node;

    if (device->type == DEVICE_SWITCH)
        return NULL;
    if (device->type == DEVICE_ROUTER)
        return skip(matcher, SKIP_ROUTER);
    if (device->is_aggregation_node || strstr(device->description, "Aggregation Node"))
        return skip(matcher, SKIP_AGGREGATION_NODE);
    if (!read_host_name(matcher, device_label(device)))
        return skip(matcher, SKIP_UNNAMED);
    if (matcher->adapter_patterns->n > 0 && !matches_any(matcher->adapter_patterns, device))
        return skip(matcher, SKIP_UNMATCHED);
    node = node_names_find(&matcher->nodes, matcher->host_name.data);
    if (node)
        return node;
    if (!matcher->only_nodes_count)
        return matcher->host_name.data;
    strtab_add(&matcher->other_hosts, matcher->host_name.data);
    return NULL;
}

static void add_nodes_of_builder(struct node_names *nodes, const struct builder *builder)
{
    for (int i = 0; i < builder_count(builder, KIND_NODE); i++) {
        const struct node *node = builder_record(builder, KIND_NODE, i);

        node_names_add(nodes, node->name);
    }
}

static void add_nodes_of_list(struct node_names *nodes, const char *list)
{
    struct hostlist_walk walk;

    hostlist_begin(&walk, list);
    for (const char *name = hostlist_next(&walk); name; name = hostlist_next(&walk))
        node_names_add(nodes, name);
}

static void warn_of_skipped(const struct matcher *matcher, struct notes *warnings)
{
    struct strbuf list = { 0 };

    for (enum skip why = 0; why < SKIP_COUNT; why++) {
        int count = matcher->skipped[why];

        if (count == 0)
            continue;
        strbuf_separate(&list, ", ");
        strbuf_printf(&list, "%d %s%s%s", count, skip_words[why].noun, text_plural(count),
                      skip_words[why].qualifier);
    }
    if (list.len > 0)
        notes_add(warnings, "skipped on the fabric: %s", list.data);
    notes_add_names(warnings, &matcher->other_hosts.strings, "host",
                    "left out, on the fabric but not among the nodes");
    strbuf_release(&list);
}

void fabric_hosts_match(struct fabric_hosts *hosts, const struct fabric *fabric,
                        const struct names *adapter_patterns, const char *spelt_as,
                        struct builder *builder)
{
    struct matcher matcher = { .adapter_patterns = adapter_patterns,
                               .only_nodes_count = builder_count(builder, KIND_NODE) > 0 };

    if (matcher.only_nodes_count)
        add_nodes_of_builder(&matcher.nodes, builder);
    else
        add_nodes_of_list(&matcher.nodes, spelt_as);
    hosts->host_of_device = ints_filled(fabric->devices.n, -1);
    for (int i = 0; i < fabric->devices.n; i++) {
        const char *name = host_of(&matcher, &fabric->devices.v[i]);

        if (name)
            hosts->host_of_device[i] = strtab_add(&hosts->names, name);
    }
    warn_of_skipped(&matcher, builder_warnings(builder));
    node_names_release(&matcher.nodes);
    strbuf_release(&matcher.host_name);
    strtab_release(&matcher.other_hosts);
}

void fabric_hosts_release(struct fabric_hosts *hosts)
{
    strtab_release(&hosts->names);
    free(hosts->host_of_device);
}
