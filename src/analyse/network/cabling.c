/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/cabling.h"

#include <stdlib.h>

#include "util/heap.h"
#include "util/xalloc.h"

struct checker {
    const struct snapshot *file, *source;
    const struct network *real;
    const struct ints *listed, *cabled; /* the uplinks of each node of the file; of the source */
    int *real_of, *leaf_of;             /* the switches of the two that are each other, or -1 */
    struct findings *findings;
};

/* The real switches that a host of the file is cabled to, or NULL. */
static const struct ints *cables_of(const struct checker *checker, int listed_node)
{
    int node = snapshot_find(checker->source, KIND_NODE, checker->file->nodes.v[listed_node].name);

    return node >= 0 && checker->cabled[node].n ? &checker->cabled[node] : NULL;
}

/* Pair each leaf of the file with one real switch, those that share the most hosts first. */
static void pair_switches(struct checker *checker)
{
    int *shared = ints_filled(checker->real->switches.n, 0);
    struct ints met = { 0 };
    struct heap pairs = { 0 };
    struct heap_entry pair;

    for (int leaf = 0; leaf < checker->file->network.switches.n; leaf++) {
        const struct ints *hosts = &checker->file->network.switches.v[leaf].hosts;

        for (int h = 0; h < hosts->n; h++) {
            const struct ints *cables = cables_of(checker, hosts->v[h]);

            for (int c = 0; cables && c < cables->n; c++) {
                if (shared[cables->v[c]]++ == 0)
                    vec_push(&met, cables->v[c]);
            }
        }
        while (met.n > 0) {
            int real = met.v[--met.n];
            /* Among equals, the pair with the fewest other hosts is the better likeness. */
            double likeness =
                (double)shared[real] / (hosts->n + checker->real->switches.v[real].hosts.n);

            heap_push(&pairs, (struct heap_entry){ -shared[real] - likeness, real, leaf });
            shared[real] = 0;
        }
    }
    while (heap_pop(&pairs, &pair)) {
        if (checker->real_of[pair.item] < 0 && checker->leaf_of[(int)pair.tie] < 0) {
            checker->real_of[pair.item] = (int)pair.tie;
            checker->leaf_of[(int)pair.tie] = pair.item;
        }
    }
    free(pairs.v);
    free(met.v);
    free(shared);
}

static void report(struct checker *checker, enum finding_kind kind, const char *host, int leaf,
                   const struct ints *cables)
{
    struct findings *findings = checker->findings;
    struct finding finding = { .kind = kind };
    int real = cables ? cables->v[0] : -1, index;
    char *key;

    for (int i = 0; cables && i < cables->n; i++) {
        if (checker->leaf_of[real] < 0 && checker->leaf_of[cables->v[i]] >= 0)
            real = cables->v[i];
    }
    if (leaf >= 0)
        finding.listed = checker->file->network.switches.v[leaf].name;
    if (real >= 0)
        finding.cabled = checker->real->switches.v[real].name;
    if (real >= 0 && checker->leaf_of[real] >= 0)
        finding.belongs = checker->file->network.switches.v[checker->leaf_of[real]].name;
    key = xasprintf("%d %d", leaf, real);
    index = strtab_add(&findings->keys, key);
    free(key);
    if (index == findings->list.n)
        vec_push(&findings->list, finding);
    vec_push(&findings->list.v[index].hosts, host);
}

static void check_listed_host(struct checker *checker, int node)
{
    const struct ints *cables = cables_of(checker, node);

    for (int i = 0; i < checker->listed[node].n; i++) {
        int leaf = checker->listed[node].v[i];
        bool right = false;

        for (int c = 0; cables && c < cables->n; c++)
            right = right || cables->v[c] == checker->real_of[leaf];
        if (!right)
            report(checker, cables ? FINDING_MISCABLED : FINDING_EXTRA,
                   checker->file->nodes.v[node].name, leaf, cables);
    }
}

void cabling_check(struct findings *findings, const struct snapshot *file,
                   const struct selection *in_file, const struct snapshot *source,
                   const struct selection *in_source)
{
    const struct network *real = snapshot_cabling(source);
    struct checker checker = { file,
                               source,
                               real,
                               file->network.uplinks,
                               real->uplinks,
                               ints_filled(file->network.switches.n, -1),
                               ints_filled(real->switches.n, -1),
                               .findings = findings };
    pair_switches(&checker);
    for (int i = 0; i < in_file->nodes.n; i++)
        check_listed_host(&checker, in_file->nodes.v[i]);
    for (int chosen = 0; chosen < in_source->nodes.n; chosen++) {
        int i = in_source->nodes.v[chosen];
        int twin = snapshot_find(file, KIND_NODE, source->nodes.v[i].name);

        if (checker.cabled[i].n && (twin < 0 || checker.listed[twin].n == 0))
            report(&checker, FINDING_MISSING, source->nodes.v[i].name, -1, &checker.cabled[i]);
    }
    free(checker.real_of);
    free(checker.leaf_of);
}

void findings_release(struct findings *findings)
{
    for (int i = 0; i < findings->list.n; i++)
        free(findings->list.v[i].hosts.v);
    free(findings->list.v);
    strtab_release(&findings->keys);
}
