/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a topology file contradicts the cables: first the leaf of each host, then the levels
 * above. */
#include "analyse/topology/topology.h"

#include <stdlib.h>

#include "analyse/topology/levels.h"
#include "util/xalloc.h"

struct checker {
    struct leaf_pairing *pairing;
    struct levels *levels;
    struct conf_findings *findings;
    struct strtab finding_keys; /* numbers the findings on hosts */
};

static const char *switch_name(const struct network *network, int sw)
{
    return sw == NO_SWITCH ? NULL : network->switches.v[sw].name;
}

static struct finding new_host_finding(const struct leaf_pairing *pairing, int listed, int real)
{
    struct finding finding = {
        .kind = FINDING_MISCABLED,
        .listed = switch_name(&pairing->file->network, listed),
        .cabled = switch_name(pairing->real, real),
    };

    if (listed == NO_SWITCH)
        finding.kind = FINDING_MISSING;
    if (real == NO_SWITCH)
        finding.kind = FINDING_EXTRA;
    else
        finding.belongs = switch_name(&pairing->file->network, pairing->listed_of[real]);
    return finding;
}

/* Hosts with the same listed and the same real switch go into one finding. */
static void report_host(struct checker *checker, const char *host, int listed)
{
    struct conf_findings *findings = checker->findings;
    int real = leaf_pairing_best_real(checker->pairing, host);
    char *key = xasprintf("%d %d", listed, real);
    int index = strtab_add(&checker->finding_keys, key);

    if (index == findings->list.n)
        vec_push(&findings->list, new_host_finding(checker->pairing, listed, real));
    vec_push(&findings->list.v[index].hosts, host);
    free(key);
}

static void check_listed_host(struct checker *checker, const char *host)
{
    const struct ints *listed = leaf_pairing_listed(checker->pairing, host);

    for (int i = 0; i < listed->n; i++) {
        if (!leaf_pairing_is_listed_rightly(checker->pairing, host, listed->v[i]))
            report_host(checker, host, listed->v[i]);
    }
}

static void check_real_host(struct checker *checker, const char *host)
{
    bool is_cabled = leaf_pairing_real(checker->pairing, host)->n > 0;

    if (is_cabled && leaf_pairing_listed(checker->pairing, host)->n == 0)
        report_host(checker, host, NO_SWITCH);
}

/* A host list of the given switches of snap; NULL if the list is empty. */
static const char *name_switches(struct checker *checker, const struct snapshot *snap,
                                 const struct ints *switches)
{
    struct strbuf list = { 0 };
    const char *name;

    snapshot_format(snap, KIND_SWITCH, switches, &list);
    name = list.len > 0 ? strtab_intern(&checker->findings->strings, list.data) : NULL;
    strbuf_release(&list);
    return name;
}

static const char *name_listed(struct checker *checker, int group)
{
    return name_switches(checker, checker->pairing->file,
                         &checker->levels->listed.list.v[group].switches);
}

/* A finding on the switches of some listed groups. listed is the parent of those groups. */
static struct finding new_switch_finding(struct checker *checker, enum finding_kind kind,
                                         const struct ints *groups, int listed)
{
    const struct snapshot *file = checker->pairing->file;
    struct finding finding = { .kind = kind, .listed = name_listed(checker, listed) };
    struct network_walk walk = network_walk_begin(&file->network);
    struct ints switches = { 0 }, nodes = { 0 }, under_one = { 0 };

    for (int i = 0; i < groups->n; i++)
        ints_append(&switches, &checker->levels->listed.list.v[groups->v[i]].switches);
    ints_sort_unique(&switches);
    finding.switches = name_switches(checker, file, &switches);
    for (int i = 0; i < switches.n; i++) {
        network_nodes_under(&walk, switches.v[i], &under_one);
        ints_append(&nodes, &under_one);
    }
    ints_sort_unique(&nodes);
    for (int i = 0; i < nodes.n; i++)
        vec_push(&finding.hosts, file->nodes.v[nodes.v[i]].name);
    network_walk_end(&walk);
    free(switches.v);
    free(nodes.v);
    free(under_one.v);
    return finding;
}

static void report_misplaced(struct checker *checker, int group)
{
    const struct levels *levels = checker->levels;
    const struct ints *new_parents = &levels->states.v[group].new_parents;
    int real_parent = levels->real.list.v[levels_common_of(levels, group)].parent;
    struct finding finding =
        new_switch_finding(checker, FINDING_MISPLACED, &(struct ints){ .v = &group, .n = 1 },
                           levels->listed.list.v[group].parent);

    if (real_parent != NO_GROUP)
        finding.cabled = name_switches(checker, checker->pairing->source,
                                       &levels->real.list.v[real_parent].switches);
    if (new_parents->n > 0)
        finding.belongs = name_listed(checker, new_parents->v[0]);
    vec_push(&checker->findings->list, finding);
}

static void report_unjoined(struct checker *checker, int group)
{
    const struct ints *children = &checker->levels->listed.list.v[group].children;
    struct ints known = { 0 };

    for (int i = 0; i < children->n; i++) {
        if (levels_common_of(checker->levels, children->v[i]) != NO_GROUP)
            vec_push(&known, children->v[i]);
    }
    vec_push(&checker->findings->list,
             new_switch_finding(checker, FINDING_UNJOINED, &known, group));
    free(known.v);
}

static void note_unjoined_roots(struct checker *checker)
{
    const struct network *listed = &checker->pairing->file->network;
    struct ints roots = { 0 };

    levels_find_unjoined_roots(checker->levels, &roots);
    for (int i = 0; i < roots.n; i++) {
        const struct ints *members = &checker->levels->listed.list.v[roots.v[i]].switches;

        vec_push(&checker->findings->unjoined_roots, switch_name(listed, members->v[0]));
    }
    free(roots.v);
}

static void check_levels(struct checker *checker, const struct selection *in_file)
{
    struct levels *levels = levels_create(checker->pairing, in_file);
    int group_count = levels->listed.list.n; /* without the groups that attaching adds */

    checker->levels = levels;
    note_unjoined_roots(checker);
    levels_detach_misplaced(levels);
    levels_attach(levels);
    for (int group = 0; group < group_count; group++) {
        if (levels_has_left_parent(levels, group))
            report_misplaced(checker, group);
        if (levels_joins_fabrics(levels, group))
            report_unjoined(checker, group);
    }
    levels_destroy(levels);
}

void conf_findings_fill(struct conf_findings *findings, const struct snapshot *file,
                        const struct selection *in_file, const struct snapshot *source,
                        const struct selection *in_source)
{
    struct checker checker = { .pairing = leaf_pairing_create(file, source), .findings = findings };

    for (int i = 0; i < in_file->nodes.n; i++)
        check_listed_host(&checker, file->nodes.v[in_file->nodes.v[i]].name);
    for (int i = 0; i < in_source->nodes.n; i++)
        check_real_host(&checker, source->nodes.v[in_source->nodes.v[i]].name);
    if (levels_are_comparable(checker.pairing))
        check_levels(&checker, in_file);
    strtab_release(&checker.finding_keys);
    leaf_pairing_destroy(checker.pairing);
}

void conf_findings_release(struct conf_findings *findings)
{
    for (int i = 0; i < findings->list.n; i++)
        free(findings->list.v[i].hosts.v);
    free(findings->list.v);
    free(findings->unjoined_roots.v);
    strtab_release(&findings->strings);
}
