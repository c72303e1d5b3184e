/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches of the file are called listed here, and those of the source real. Each listed one is
 * paired with a real one that has the same hosts, or most nearly so. A host is in its place if it
 * is cabled to the partner of the switch that lists it. */
#include "analyse/network/cabling.h"

#include <stdlib.h>

#include "util/xalloc.h"

enum {
    NO_SWITCH = -1
};

struct checker {
    const struct snapshot *file, *source;
    const struct network *listed, *real;
    int *real_of;   /* the partner of each listed switch, or NO_SWITCH */
    int *listed_of; /* the partner of each real switch, or NO_SWITCH */
    struct findings *findings;
    struct strtab finding_keys; /* numbered as the findings are */
};

/* A listed and a real switch that have hosts in common. */
struct overlap {
    int listed, real;
    int common_hosts;
    int all_hosts; /* the sum of both */
};

struct overlaps VEC_OF(struct overlap);

/* The switches that a host is cabled to in network, which is one of snap's. */
static const struct ints *uplinks_of(const struct snapshot *snap, const struct network *network,
                                     const char *host)
{
    static const struct ints none = { 0 };
    int node = snapshot_find(snap, KIND_NODE, host);

    return node < 0 ? &none : &network->uplinks[node];
}

static const struct ints *real_uplinks(const struct checker *checker, const char *host)
{
    return uplinks_of(checker->source, checker->real, host);
}

static const struct ints *listed_uplinks(const struct checker *checker, const char *host)
{
    return uplinks_of(checker->file, checker->listed, host);
}

/* counts has a zero for each real switch, before and after. */
static void find_overlaps(const struct checker *checker, int listed, int *counts,
                          struct overlaps *overlaps)
{
    const struct ints *hosts = &checker->listed->switches.v[listed].hosts;
    struct ints counted = { 0 };

    for (int h = 0; h < hosts->n; h++) {
        const char *host = checker->file->nodes.v[hosts->v[h]].name;
        const struct ints *uplinks = real_uplinks(checker, host);

        for (int u = 0; u < uplinks->n; u++) {
            int real = uplinks->v[u];

            if (counts[real] == 0)
                vec_push(&counted, real);
            counts[real]++;
        }
    }
    for (int i = 0; i < counted.n; i++) {
        int real = counted.v[i];
        struct overlap overlap = {
            .listed = listed,
            .real = real,
            .common_hosts = counts[real],
            .all_hosts = hosts->n + checker->real->switches.v[real].hosts.n,
        };

        vec_push(overlaps, overlap);
        counts[real] = 0;
    }
    free(counted.v);
}

/* The most hosts in common first; among equals, the fewest other hosts. */
static int compare_overlaps(const void *a, const void *b)
{
    const struct overlap *x = a, *y = b;

    if (x->common_hosts != y->common_hosts)
        return ORDER(y->common_hosts, x->common_hosts);
    if (x->all_hosts != y->all_hosts)
        return ORDER(x->all_hosts, y->all_hosts);
    if (x->real != y->real)
        return ORDER(x->real, y->real);
    return ORDER(x->listed, y->listed);
}

static void pair_switches(struct checker *checker)
{
    int *counts = ints_filled(checker->real->switches.n, 0);
    struct overlaps overlaps = { 0 };

    for (int listed = 0; listed < checker->listed->switches.n; listed++)
        find_overlaps(checker, listed, counts, &overlaps);
    vec_sort(&overlaps, compare_overlaps);
    for (int i = 0; i < overlaps.n; i++) {
        int listed = overlaps.v[i].listed;
        int real = overlaps.v[i].real;

        if (checker->real_of[listed] == NO_SWITCH && checker->listed_of[real] == NO_SWITCH) {
            checker->real_of[listed] = real;
            checker->listed_of[real] = listed;
        }
    }
    free(overlaps.v);
    free(counts);
}

/* Which of a host's real switches to name: for choice, one that the file has a name for. */
static int switch_to_report(const struct checker *checker, const struct ints *uplinks)
{
    for (int i = 0; i < uplinks->n; i++) {
        if (checker->listed_of[uplinks->v[i]] != NO_SWITCH)
            return uplinks->v[i];
    }
    return uplinks->n > 0 ? uplinks->v[0] : NO_SWITCH;
}

static const char *switch_name(const struct network *network, int sw)
{
    return sw == NO_SWITCH ? NULL : network->switches.v[sw].name;
}

static struct finding new_finding(const struct checker *checker, int listed, int real)
{
    struct finding finding = {
        .kind = FINDING_MISCABLED,
        .listed = switch_name(checker->listed, listed),
        .cabled = switch_name(checker->real, real),
    };

    if (listed == NO_SWITCH)
        finding.kind = FINDING_MISSING;
    if (real == NO_SWITCH)
        finding.kind = FINDING_EXTRA;
    else
        finding.belongs = switch_name(checker->listed, checker->listed_of[real]);
    return finding;
}

/* Hosts with the same listed and the same real switch go into one finding. */
static void report(struct checker *checker, const char *host, int listed)
{
    struct findings *findings = checker->findings;
    int real = switch_to_report(checker, real_uplinks(checker, host));
    char *key = xasprintf("%d %d", listed, real);
    int index = strtab_add(&checker->finding_keys, key);

    if (index == findings->list.n)
        vec_push(&findings->list, new_finding(checker, listed, real));
    vec_push(&findings->list.v[index].hosts, host);
    free(key);
}

static bool contains(const struct ints *switches, int sw)
{
    for (int i = 0; i < switches->n; i++) {
        if (switches->v[i] == sw)
            return true;
    }
    return false;
}

static void check_listed_host(struct checker *checker, int node)
{
    const char *host = checker->file->nodes.v[node].name;
    const struct ints *listed = &checker->listed->uplinks[node];
    const struct ints *real = real_uplinks(checker, host);

    for (int i = 0; i < listed->n; i++) {
        if (!contains(real, checker->real_of[listed->v[i]]))
            report(checker, host, listed->v[i]);
    }
}

static void check_real_host(struct checker *checker, int node)
{
    const char *host = checker->source->nodes.v[node].name;

    if (checker->real->uplinks[node].n > 0 && listed_uplinks(checker, host)->n == 0)
        report(checker, host, NO_SWITCH);
}

void cabling_check(struct findings *findings, const struct snapshot *file,
                   const struct selection *in_file, const struct snapshot *source,
                   const struct selection *in_source)
{
    const struct network *real = snapshot_cabling(source);
    struct checker checker = {
        .file = file,
        .source = source,
        .listed = &file->network,
        .real = real,
        .real_of = ints_filled(file->network.switches.n, NO_SWITCH),
        .listed_of = ints_filled(real->switches.n, NO_SWITCH),
        .findings = findings,
    };

    pair_switches(&checker);
    for (int i = 0; i < in_file->nodes.n; i++)
        check_listed_host(&checker, in_file->nodes.v[i]);
    for (int i = 0; i < in_source->nodes.n; i++)
        check_real_host(&checker, in_source->nodes.v[i]);
    strtab_release(&checker.finding_keys);
    free(checker.real_of);
    free(checker.listed_of);
}

void findings_release(struct findings *findings)
{
    for (int i = 0; i < findings->list.n; i++)
        free(findings->list.v[i].hosts.v);
    free(findings->list.v);
}
