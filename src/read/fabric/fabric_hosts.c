/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/fabric_hosts.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "util/hostlist.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

/* Slurm's nodes, to be found by the names of their hosts, with or without the domain. */
struct node_names {
    struct strtab full_names;
    struct VEC_OF(struct names) nodes_of_name; /* several nodes may share a host */
    struct strtab short_names;                 /* without the domain */
    struct ints full_of_short_name;            /* -1 where two names differ only in their domains */
    struct strtab nodes;
    struct strbuf scratch;
};

static void node_names_release(struct node_names *names)
{
    strtab_release(&names->full_names);
    for (int i = 0; i < names->nodes_of_name.n; i++)
        free(names->nodes_of_name.v[i].v);
    free(names->nodes_of_name.v);
    strtab_release(&names->short_names);
    free(names->full_of_short_name.v);
    strtab_release(&names->nodes);
    strbuf_release(&names->scratch);
}

/* Make "n1" of "n1.example.org". An IP address stays whole. */
static void cut_domain(struct strbuf *name)
{
    size_t short_len = strcspn(name->data, ".");
    bool is_address = strspn(name->data, "0123456789") == short_len;

    if (!is_address)
        strbuf_truncate(name, short_len);
}

static void add_short_name(struct node_names *names, const char *host, int full_name)
{
    int short_name;

    strbuf_truncate(&names->scratch, 0);
    strbuf_puts(&names->scratch, host);
    cut_domain(&names->scratch);
    short_name = strtab_add(&names->short_names, names->scratch.data);
    if (short_name == names->full_of_short_name.n)
        vec_push(&names->full_of_short_name, full_name);
    else
        names->full_of_short_name.v[short_name] = -1;
}

static void node_names_add(struct node_names *names, const char *host, const char *node)
{
    int full_name = strtab_add(&names->full_names, host);

    if (full_name == names->nodes_of_name.n) {
        vec_push(&names->nodes_of_name, (struct names){ 0 });
        add_short_name(names, host, full_name);
    }
    vec_push(&names->nodes_of_name.v[full_name], strtab_intern(&names->nodes, node));
}

/* Whether a host has exactly this name. */
static bool node_names_has(const struct node_names *names, const char *host)
{
    return strtab_find(&names->full_names, host) >= 0;
}

/* The nodes on the host of this name, or else on the only host that has this name once its domain
 * is cut. NULL if there is no such host. */
static const struct names *node_names_find(const struct node_names *names, const char *host)
{
    int full_name = strtab_find(&names->full_names, host);

    if (full_name < 0) {
        int short_name = strtab_find(&names->short_names, host);

        full_name = short_name < 0 ? -1 : names->full_of_short_name.v[short_name];
    }
    return full_name < 0 ? NULL : &names->nodes_of_name.v[full_name];
}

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

struct node_and_host {
    const char *node;
    const char *host; /* NULL if the host is called like the node */
};

struct matcher {
    struct fabric_hosts *hosts;
    const struct names *adapter_patterns;
    struct node_names by_host_name; /* NodeHostName, which as a rule is the node's name */
    struct node_names by_node_name; /* the nodes whose NodeHostName is another name */
    bool only_nodes_count;
    struct strbuf host_name; /* of the adapter in hand */

    /* for the warnings */
    int skipped[SKIP_COUNT];
    struct strtab other_hosts; /* the hosts that are not nodes */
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

/* Whether the label is one that an adapter has before its host names the adapter. No list of such
 * labels is complete. */
static bool is_factory_name(const char *label, const char *first_word)
{
    if (strstr(label, "Mellanox Technologies"))
        return true;
    if (is_prefix_and_number(first_word, "MT") && strstr(label, "ConnectX"))
        return true;
    if (text_equal(first_word, "localhost") || text_after(first_word, "localhost."))
        return true;
    /* The adapter's own name, with no host name in front. */
    return is_prefix_and_number(first_word, "HCA-") || text_after(first_word, "mlx4_") ||
           text_after(first_word, "mlx5_");
}

/* Whether a node has exactly this NodeName. */
static bool is_node_name(const struct matcher *matcher, const char *word)
{
    if (node_names_has(&matcher->by_host_name, word)) {
        const struct names *nodes = node_names_find(&matcher->by_host_name, word);

        for (int i = 0; i < nodes->n; i++) {
            if (text_equal(nodes->v[i], word))
                return true;
        }
    }
    return node_names_has(&matcher->by_node_name, word);
}

/* Set matcher->host_name from the first word of an adapter's label. Returns false if that word
 * names no host. */
static bool read_host_name(struct matcher *matcher, const char *label)
{
    struct strbuf *name = &matcher->host_name;

    strbuf_truncate(name, 0);
    strbuf_add(name, label, strcspn(label, TEXT_BLANKS));
    if (is_node_name(matcher, name->data))
        return true;
    if (!is_host_name(name->data) || is_factory_name(label, name->data))
        return false;
    if (!node_names_has(&matcher->by_host_name, name->data))
        cut_domain(name);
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

/* Returns the number of the host that has these nodes. */
static int add_host(struct fabric_hosts *hosts, const struct names *nodes)
{
    int host = strtab_add(&hosts->names, nodes->v[0]);
    struct names copy = { 0 };

    if (host < hosts->nodes.n)
        return host;
    for (int i = 0; i < nodes->n; i++)
        vec_push(&copy, strtab_intern(&hosts->strings, nodes->v[i]));
    vec_push(&hosts->nodes, copy);
    return host;
}

/* The number of the host in matcher->host_name; -1 if that host does not count. */
static int find_host(struct matcher *matcher)
{
    const char *name = matcher->host_name.data;
    const struct names *nodes = node_names_find(&matcher->by_host_name, name);

    if (!nodes)
        nodes = node_names_find(&matcher->by_node_name, name);
    if (nodes)
        return add_host(matcher->hosts, nodes);
    if (!matcher->only_nodes_count)
        return add_host(matcher->hosts, &(struct names){ .v = &name, .n = 1 });
    strtab_add(&matcher->other_hosts, name);
    return -1;
}

static struct adapter skip(struct matcher *matcher, enum skip why, struct adapter adapter)
{
    matcher->skipped[why]++;
    return adapter;
}

static struct adapter match_device(struct matcher *matcher, const struct device *device)
{
    const char *label = device_label(device);
    struct adapter adapter = { .host = -1, .name = label };

    if (device->type == DEVICE_SWITCH)
        return adapter;
    adapter.is_ignored =
        matcher->adapter_patterns->n > 0 && !matches_any(matcher->adapter_patterns, device);
    if (device->type == DEVICE_ROUTER)
        return skip(matcher, SKIP_ROUTER, adapter);
    if (device->is_aggregation_node || strstr(device->description, "Aggregation Node")) {
        adapter.is_ignored = true;
        return skip(matcher, SKIP_AGGREGATION_NODE, adapter);
    }
    if (!read_host_name(matcher, label))
        return skip(matcher, SKIP_UNNAMED, adapter);
    if (adapter.is_ignored)
        return skip(matcher, SKIP_UNMATCHED, adapter);
    adapter.name = text_skip_blanks(label + strcspn(label, TEXT_BLANKS));
    adapter.host = find_host(matcher);
    if (adapter.host >= 0)
        adapter.host_name = fabric_hosts_name(matcher->hosts, adapter.host);
    else
        adapter.host_name = strtab_intern(&matcher->hosts->strings, matcher->host_name.data);
    return adapter;
}

/* The nodes are added in natural order, so that a host's first node does not depend on the order of
 * the input. */
static void add_nodes_of_builder(struct matcher *matcher, const struct builder *builder)
{
    struct VEC_OF(struct node_and_host) nodes = { 0 };

    for (int i = 0; i < builder_count(builder, KIND_NODE); i++) {
        const struct node *node = builder_record(builder, KIND_NODE, i);

        vec_push(&nodes, (struct node_and_host){ node->name, node->hostname });
    }
    vec_sort(&nodes, natsort_compare_first);
    for (int i = 0; i < nodes.n; i++) {
        const char *node = nodes.v[i].node, *host = nodes.v[i].host;

        node_names_add(&matcher->by_host_name, text_or(host, node), node);
        if (host)
            node_names_add(&matcher->by_node_name, node, node);
    }
    free(nodes.v);
}

static void add_nodes_of_list(struct node_names *nodes, const char *list)
{
    struct hostlist_walk walk;

    hostlist_begin(&walk, list);
    for (const char *name = hostlist_next(&walk); name; name = hostlist_next(&walk)) {
        if (!node_names_has(nodes, name))
            node_names_add(nodes, name, name);
    }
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

/* Warn of a host that has the same port of the same adapter on two switches. Such a "host" is
 * likely to be several hosts that boot from one image and keep the image's name, such as
 * "ubuntu". */
static void warn_of_shared_descriptions(const struct fabric *fabric,
                                        const struct fabric_hosts *hosts, struct notes *warnings)
{
    struct strtab ports = { 0 }; /* each as its number and its adapter's label */
    int *switch_of_port = ints_filled(fabric->cables.n, -1);
    struct strtab shared_labels = { 0 };
    struct strbuf key = { 0 };

    for (int i = 0; i < fabric->cables.n; i++) {
        struct fabric_cable cable = fabric_cable_from_switch(fabric, i);
        struct fabric_port near = cable.ends[0], far = cable.ends[1];
        const char *label = device_label(&fabric->devices.v[far.device]);
        int port;

        if (fabric->devices.v[near.device].type != DEVICE_SWITCH)
            continue;
        if (hosts->adapters[far.device].host < 0 || far.number == 0)
            continue;
        strbuf_truncate(&key, 0);
        strbuf_number(&key, (uint64_t)far.number, 0);
        strbuf_putc(&key, ' ');
        strbuf_puts(&key, label);
        port = strtab_add(&ports, key.data);
        if (switch_of_port[port] < 0)
            switch_of_port[port] = near.device;
        else if (switch_of_port[port] != near.device)
            strtab_add(&shared_labels, label);
    }
    notes_add_whole_names(warnings, &shared_labels.strings, "description",
                          "shared by adapters on different leaves, which are merged into one host");
    strtab_release(&ports);
    free(switch_of_port);
    strtab_release(&shared_labels);
    strbuf_release(&key);
}

void fabric_hosts_match(struct fabric_hosts *hosts, const struct fabric *fabric,
                        const struct names *adapter_patterns, const char *known_hosts,
                        struct builder *builder)
{
    struct matcher matcher = { .hosts = hosts,
                               .adapter_patterns = adapter_patterns,
                               .only_nodes_count = builder_count(builder, KIND_NODE) > 0 };

    if (matcher.only_nodes_count)
        add_nodes_of_builder(&matcher, builder);
    else
        add_nodes_of_list(&matcher.by_host_name, known_hosts);
    hosts->adapters = xcalloc((size_t)fabric->devices.n, sizeof *hosts->adapters);
    for (int i = 0; i < fabric->devices.n; i++)
        hosts->adapters[i] = match_device(&matcher, &fabric->devices.v[i]);
    warn_of_skipped(&matcher, builder_warnings(builder));
    warn_of_shared_descriptions(fabric, hosts, builder_warnings(builder));
    node_names_release(&matcher.by_host_name);
    node_names_release(&matcher.by_node_name);
    strbuf_release(&matcher.host_name);
    strtab_release(&matcher.other_hosts);
}

void fabric_hosts_release(struct fabric_hosts *hosts)
{
    strtab_release(&hosts->names);
    free(hosts->adapters);
    for (int i = 0; i < hosts->nodes.n; i++)
        free(hosts->nodes.v[i].v);
    free(hosts->nodes.v);
    strtab_release(&hosts->strings);
}
