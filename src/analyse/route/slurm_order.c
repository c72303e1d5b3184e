/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The order in which Slurm sorts hosts, which decides who forwards a message to whom. */
#include "analyse/route/route.h"

#include <stdlib.h>
#include <string.h>

#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

#define DIGITS "0123456789"

/* A host name as Slurm holds it: a prefix, and the number at the end. */
struct host {
    int node;
    const char *prefix; /* equal prefixes are the same pointer */
    int64_t number;     /* -1 if the name ends in no number */
    bool is_padded;     /* the number starts with a zero */
    int width;          /* digits in the first number of the host's range; 0 without a number */
};

static struct host split_name(const struct snapshot *snap, int node, struct strtab *prefixes)
{
    const char *name = snap->nodes.v[node].name;
    size_t prefix_len = hostlist_prefix_len(name);
    const char *digits = name + prefix_len;
    char *prefix = xstrndup(name, prefix_len);
    struct host host = {
        .node = node,
        .prefix = strtab_intern(prefixes, prefix),
        .number = text_number(digits),
        .is_padded = *digits == '0',
        .width = (int)strlen(digits),
    };

    free(prefix);
    return host;
}

/* Compare two runs of digits. If either has a leading zero, they compare like decimal fractions. */
static int compare_numbers(const char *a, size_t a_len, const char *b, size_t b_len)
{
    bool as_fractions = *a == '0' || *b == '0';
    int by_digits = memcmp(a, b, MIN(a_len, b_len));
    int by_length = ORDER(a_len, b_len);

    if (as_fractions)
        return by_digits ? by_digits : by_length;
    return by_length ? by_length : by_digits;
}

/* Numbers inside a prefix compare as numbers, and all else as bytes, so case counts. */
static int compare_prefixes(const char *a, const char *b)
{
    while (*a || *b) {
        size_t a_digits = strspn(a, DIGITS);
        size_t b_digits = strspn(b, DIGITS);
        size_t len = 1;
        int order;

        if (a_digits > 0 && b_digits > 0) {
            order = compare_numbers(a, a_digits, b, b_digits);
            len = a_digits;
        } else {
            order = ORDER((unsigned char)*a, (unsigned char)*b);
        }
        if (order != 0)
            return order;
        a += len;
        b += len;
    }
    return 0;
}

static int compare_hosts(const void *a, const void *b)
{
    const struct host *x = a, *y = b;

    if (x->prefix != y->prefix)
        return compare_prefixes(x->prefix, y->prefix);
    if (x->width != y->width)
        return ORDER(x->width, y->width);
    return ORDER(x->number, y->number);
}

/* The node with the number before the host's, such as n9 for n10; -1 if there is none, or if the
 * host's number is padded. name is scratch space. */
static int find_predecessor(const struct snapshot *snap, const struct host *host,
                            struct strbuf *name)
{
    if (host->number <= 0 || host->is_padded)
        return -1;
    strbuf_truncate(name, 0);
    strbuf_puts(name, host->prefix);
    strbuf_number(name, (uint64_t)host->number - 1, 0);
    return snapshot_find(snap, KIND_NODE, name->data);
}

/* Slurm sorts whole ranges, by the width of their first number. So n10 sorts as a number of width 1
 * if n9 is among the hosts, and otherwise as one of width 2, like n09. The hosts must be sorted
 * already. */
static void join_ranges(const struct snapshot *snap, struct host *hosts, int count)
{
    int *width_of = ints_filled(snap->nodes.n, 0); /* for each node that the loop has passed */
    struct strbuf name = { 0 };

    for (int i = 0; i < count; i++) {
        struct host *host = &hosts[i];
        int predecessor = find_predecessor(snap, host, &name);

        if (predecessor >= 0 && width_of[predecessor] > 0)
            host->width = width_of[predecessor];
        width_of[host->node] = host->width;
    }
    strbuf_release(&name);
    free(width_of);
}

void route_sort_nodes(const struct snapshot *snap, struct ints *nodes)
{
    struct host *hosts = xcalloc((size_t)nodes->n, sizeof *hosts);
    struct strtab prefixes = { 0 };

    for (int i = 0; i < nodes->n; i++)
        hosts[i] = split_name(snap, nodes->v[i], &prefixes);
    vec_qsort(hosts, nodes->n, sizeof *hosts, compare_hosts);
    join_ranges(snap, hosts, nodes->n);
    vec_qsort(hosts, nodes->n, sizeof *hosts, compare_hosts);
    for (int i = 0; i < nodes->n; i++)
        nodes->v[i] = hosts[i].node;
    strtab_release(&prefixes);
    free(hosts);
}
