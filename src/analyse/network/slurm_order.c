/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/slurm_order.h"

#include <stdlib.h>
#include <string.h>

#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

struct host {
    const char *prefix;
    int width; /* of the range that it is in; 0 without a number */
    int64_t number;
    int node;
};

/* Case counts, and where either number has a leading zero, both compare as fractions would. */
static int compare_prefixes(const char *a, const char *b)
{
    while (*a || *b) {
        size_t a_len = strspn(a, "0123456789"), b_len = strspn(b, "0123456789");
        int order;

        if (!a_len || !b_len)
            a_len = b_len = 1;
        order = a_len == b_len || *a == '0' || *b == '0'
                    ? memcmp(a, b, a_len < b_len ? a_len : b_len)
                    : 0;
        if (order || a_len != b_len)
            return order ? order : ORDER(a_len, b_len);
        a += a_len;
        b += b_len;
    }
    return 0;
}

static int compare_hosts(const void *a, const void *b)
{
    const struct host *x = a, *y = b;

    if (x->prefix != y->prefix)
        return compare_prefixes(x->prefix, y->prefix);
    return x->width != y->width ? ORDER(x->width, y->width) : ORDER(x->number, y->number);
}

/* Slurm sorts ranges, by the width of their first number. So n10 sorts with n9 if that is
 * there to start a range, and otherwise with n09. */
static void join_ranges(const struct snapshot *snap, struct host *hosts, int count)
{
    int *widths = ints_filled(snap->nodes.n, 0);
    struct strbuf name = { 0 };

    for (struct host *host = hosts; host < hosts + count; host++) {
        const char *digits = snap->nodes.v[host->node].name + strlen(host->prefix);

        if (host->number > 0 && *digits != '0') {
            int before;

            strbuf_truncate(&name, 0);
            strbuf_puts(&name, host->prefix);
            strbuf_number(&name, (uint64_t)host->number - 1, 0);
            before = snapshot_find(snap, KIND_NODE, name.data);
            if (before >= 0 && widths[before])
                host->width = widths[before];
        }
        widths[host->node] = host->width;
    }
    strbuf_release(&name);
    free(widths);
}

void slurm_order_sort(const struct snapshot *snap, struct ints *nodes)
{
    struct host *hosts = xcalloc((size_t)nodes->n, sizeof *hosts);
    struct strtab prefixes = { 0 };

    for (int i = 0; i < nodes->n; i++) {
        const char *name = snap->nodes.v[nodes->v[i]].name;
        size_t len = hostlist_prefix_len(name);
        char *prefix = xcheck(strndup(name, len));

        hosts[i] = (struct host){ strtab_intern(&prefixes, prefix), (int)strlen(name + len),
                                  text_number(name + len), nodes->v[i] };
        free(prefix);
    }
    vec_qsort(hosts, nodes->n, sizeof *hosts, compare_hosts);
    join_ranges(snap, hosts, nodes->n);
    vec_qsort(hosts, nodes->n, sizeof *hosts, compare_hosts);
    for (int i = 0; i < nodes->n; i++)
        nodes->v[i] = hosts[i].node;
    strtab_release(&prefixes);
    free(hosts);
}
