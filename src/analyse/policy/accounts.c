/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/policy/accounts.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"

enum {
    MAX_ACCOUNT_DEPTH = 64 /* an input may have accounts that are each other's parents */
};

struct search {
    const struct snapshot *snap;
    const struct job_request *request;
    const char *partition;
    struct job_accounts *accounts;
    struct findings *findings;
};

static bool enforces(const struct snapshot *snap, enum enforced what)
{
    return (snap->cluster.scheduling.enforced & what) != 0;
}

/* Unless the site says otherwise, slurmdbd has the names of users in lower case. */
static bool is_of_user(const struct association *association, const char *user)
{
    const char *rest = association->user ? text_after_nocase(association->user, user) : NULL;

    return rest && !*rest;
}

static const struct association *look_up(const struct snapshot *snap, const char *account,
                                         const char *user, const char *partition)
{
    struct strbuf name = { 0 };
    const struct association *found;
    size_t user_end = strlen(account) + strlen("/") + strlen(user);

    strbuf_printf(&name, "%s/%s", account, user);
    if (partition)
        strbuf_printf(&name, "/%s", partition);
    found = snapshot_lookup(snap, KIND_ASSOCIATION, name.data);
    for (size_t i = 0; i < user_end; i++)
        name.data[i] = text_to_lower(name.data[i]);
    if (!found)
        found = snapshot_lookup(snap, KIND_ASSOCIATION, name.data);
    strbuf_release(&name);
    return found;
}

const struct association *association_find(const struct snapshot *snap, const char *account,
                                           const char *user, const char *partition)
{
    const struct association *found;

    if (!account || !user)
        return NULL;
    found = look_up(snap, account, user, partition);
    return found ? found : look_up(snap, account, user, NULL);
}

bool account_is_within(const struct snapshot *snap, const char *account, const char *ancestor)
{
    for (int depth = 0; account && depth < MAX_ACCOUNT_DEPTH; depth++) {
        const struct association *association;

        if (text_equal(account, ancestor))
            return true;
        association = snapshot_lookup(snap, KIND_ASSOCIATION, account);
        account = association ? association->parent : NULL;
    }
    return false;
}

static bool has_job_with_qos(const struct snapshot *snap)
{
    for (int i = 0; i < snap->jobs.n; i++) {
        if (snap->jobs.v[i].qos)
            return true;
    }
    return false;
}

/* Where the input does not say what the cluster enforces, a job's QOS shows that the cluster has
 * slurmdbd, and so may have limits. */
static void note_missing_listing(const struct snapshot *snap, struct findings *findings)
{
    bool tells_enforcement =
        snap->cluster.listings & LISTING_CONFIG &&
        snapshot_knows_field(snap, field_find(KIND_CLUSTER, "accounting_enforce"));

    if (tells_enforcement ? !enforces(snap, ENFORCE_ASSOCIATIONS) : !has_job_with_qos(snap))
        return;
    if (snap->withheld & PRIVATE_USAGE)
        notes_add(&findings->unknowns,
                  "The limits of accounts and QOS are private (PrivateData=usage).");
    else
        notes_add(&findings->unknowns, "The input lacks the limits of accounts and QOS. Save the "
                                       "state with \"lml_slurm --limits\".");
}

static const char *default_account(const struct snapshot *snap, const char *user)
{
    for (int i = 0; i < snap->associations.n; i++) {
        const struct association *association = &snap->associations.v[i];

        if (association->flags & ASSOCIATION_IS_DEFAULT && is_of_user(association, user))
            return association->account;
    }
    return NULL;
}

/* Append the accounts of the user, with commas. */
static void name_accounts(struct strbuf *out, const struct snapshot *snap, const char *user)
{
    const char *last = NULL;

    for (int i = 0; i < snap->associations.n; i++) {
        const struct association *association = &snap->associations.v[i];

        if (!is_of_user(association, user) || text_equal(association->account, last))
            continue;
        strbuf_separate(out, ", ");
        strbuf_puts(out, association->account);
        last = association->account;
    }
}

/* For a user of whom no association is listed. Under PrivateData=usage, Slurm shows not even the
 * root account. And a user who has jobs had an association. */
static bool may_be_left_out(const struct snapshot *snap, const char *user)
{
    bool has_root = false;

    for (int i = 0; i < snap->jobs.n; i++) {
        if (text_equal(snap->jobs.v[i].owner, user))
            return true;
    }
    for (int i = 0; i < snap->associations.n; i++)
        has_root |= !snap->associations.v[i].user && !snap->associations.v[i].parent;
    return !has_root;
}

static void note_missing_association(const struct search *search)
{
    const char *user = search->accounts->user, *account = search->accounts->account;
    struct findings *findings = search->findings;
    struct strbuf own = { 0 };

    name_accounts(&own, search->snap, user);
    if (search->request->is_accepted || (own.len == 0 && may_be_left_out(search->snap, user)))
        notes_add(&findings->unknowns,
                  "The association of user %s is hidden, or the input lacks it.", user);
    else if (own.len == 0)
        findings_block(findings, WAIT_ACCESS, NEVER_LIFTS, "User %s is in no account.", user);
    else if (!account)
        findings_block(findings, WAIT_ACCESS, NEVER_LIFTS,
                       "User %s has no default account. Name one with -A: %s.", user, own.data);
    else
        findings_block(findings, WAIT_ACCESS, NEVER_LIFTS,
                       "User %s may not use account %s in partition %s. The user's accounts: %s.",
                       user, account, search->partition, own.data);
    strbuf_release(&own);
}

static void find_own_association(const struct search *search)
{
    struct job_accounts *accounts = search->accounts;
    bool is_needed = enforces(search->snap, ENFORCE_ASSOCIATIONS);

    if (!accounts->user) {
        if (is_needed)
            notes_add(&search->findings->unknowns,
                      "Access and limits depend on the user. Name one with -u.");
        return;
    }
    if (!accounts->account)
        accounts->account = default_account(search->snap, accounts->user);
    accounts->own =
        association_find(search->snap, accounts->account, accounts->user, search->partition);
    if (accounts->own)
        vec_push(&accounts->associations, accounts->own);
    else if (is_needed)
        note_missing_association(search);
}

static void find_accounts_above(const struct search *search)
{
    struct job_accounts *accounts = search->accounts;
    const char *name = accounts->account;

    while (name && accounts->associations.n < MAX_ACCOUNT_DEPTH) {
        const struct association *account = snapshot_lookup(search->snap, KIND_ASSOCIATION, name);

        if (!account)
            break;
        vec_push(&accounts->associations, account);
        name = account->parent;
    }
    if (name && accounts->own && enforces(search->snap, ENFORCE_LIMITS))
        notes_add(&search->findings->unknowns,
                  "The limits of account %s and of the accounts above it are hidden "
                  "(PrivateData=usage), or the input lacks them.",
                  name);
}

static const char *default_qos(const struct search *search)
{
    const struct association *own = search->accounts->own;

    if (!own)
        return NULL;
    if (own->unknown & UNKNOWN_QOS && search->snap->qos_limits.n > 1)
        notes_add(&search->findings->caveats,
                  "The input does not tell the user's default QOS; this takes it to be " DEFAULT_QOS
                  ".");
    if (own->default_qos)
        return own->default_qos;
    return own->qos && !strchr(own->qos, ',') ? own->qos : DEFAULT_QOS;
}

static void find_qos(const struct search *search)
{
    const struct snapshot *snap = search->snap;
    const struct partition *partition = snapshot_lookup(snap, KIND_PARTITION, search->partition);
    const char *partition_qos = partition ? partition->qos : NULL;
    struct job_accounts *accounts = search->accounts;
    bool is_named = accounts->qos_name != NULL;
    const char *missing = NULL;

    if (!is_named)
        accounts->qos_name = default_qos(search);
    accounts->qos = snapshot_lookup(snap, KIND_QOS_LIMITS, accounts->qos_name);
    accounts->partition_qos = snapshot_lookup(snap, KIND_QOS_LIMITS, partition_qos);
    if (!accounts->partition_qos)
        missing = partition_qos;
    if (!accounts->qos && is_named && !search->request->is_accepted && snap->qos_limits.n > 0)
        findings_block(search->findings, WAIT_ACCESS, NEVER_LIFTS, "There is no QOS called %s.",
                       accounts->qos_name);
    else if (!accounts->qos)
        missing = text_or(accounts->qos_name, missing);
    if (missing && enforces(snap, ENFORCE_LIMITS))
        notes_add(&search->findings->unknowns, "The input lacks the limits of QOS %s.", missing);
}

struct job_accounts job_accounts_find(const struct snapshot *snap,
                                      const struct job_request *request, const struct job *job,
                                      const char *partition, struct findings *findings)
{
    struct job_accounts accounts = { job->owner, job->account, .qos_name = job->qos };
    struct search search = { snap, request, partition, &accounts, findings };
    struct error unreadable;

    if (!snapshot_lists(snap, KIND_ASSOCIATION)) {
        note_missing_listing(snap, findings);
        return accounts;
    }
    if (snapshot_require(snap, KIND_ASSOCIATION, &unreadable) < 0 ||
        snapshot_require(snap, KIND_QOS_LIMITS, &unreadable) < 0 ||
        snapshot_require(snap, KIND_QOS_USE, &unreadable) < 0) {
        notes_add(&findings->unknowns, "Some limits are not known: %s.", unreadable.text);
        return accounts;
    }
    find_own_association(&search);
    find_accounts_above(&search);
    find_qos(&search);
    return accounts;
}

void job_accounts_release(struct job_accounts *accounts)
{
    free(accounts->associations.v);
}
