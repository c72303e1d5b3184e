/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/policy/access.h"

#include "model/setting_table.h"
#include "util/text.h"

enum membership {
    IS_OUTSIDE,
    MAY_BE_INSIDE,
    IS_INSIDE
};

struct check {
    const struct snapshot *snap;
    const struct job_request *request;
    const struct job_accounts *accounts;
    struct findings *findings;
};

#define deny(check, ...) findings_block((check)->findings, WAIT_ACCESS, NEVER_LIFTS, __VA_ARGS__)

/* Slurm no longer refuses a job that it has accepted. */
#define doubt(check, ...)                                                                          \
    ((check)->findings->may_be_refused |= !(check)->request->is_accepted,                          \
     notes_add(&(check)->findings->unknowns, __VA_ARGS__))

static bool is_root(const struct check *check)
{
    return text_equal(check->accounts->user, "root");
}

static bool enforces_associations(const struct check *check)
{
    return check->snap->cluster.scheduling.enforced & ENFORCE_ASSOCIATIONS;
}

/* The names of a list, without the "-" that a reservation has before each name that it denies. */
static struct strtab names_of(const char *list)
{
    struct strtab items = { 0 }, names = { 0 };

    strtab_add_items(&items, list);
    for (int i = 0; i < items.strings.n; i++)
        strtab_add(&names, text_or(text_after(items.strings.v[i], "-"), items.strings.v[i]));
    strtab_release(&items);
    return names;
}

static enum membership user_is_among(const struct check *check, const char *users)
{
    const char *user = check->accounts->user;
    struct strtab names;
    bool is_listed;

    if (!user)
        return MAY_BE_INSIDE;
    names = names_of(users);
    is_listed = strtab_find(&names, user) >= 0;
    strtab_release(&names);
    return is_listed ? IS_INSIDE : IS_OUTSIDE;
}

/* Of saved input, we know at most the group under which the job was submitted. */
static enum membership user_is_in_groups(const struct check *check, const char *groups)
{
    const char *own =
        text_or(check->snap->cluster.user_groups, check->request->components.v[0].group);
    struct strtab names = names_of(groups);
    bool is_member = false;

    for (int i = 0; i < names.strings.n; i++)
        is_member |= text_in_list(own, ',', names.strings.v[i]);
    strtab_release(&names);
    if (is_member)
        return IS_INSIDE;
    return check->snap->cluster.user_groups ? IS_OUTSIDE : MAY_BE_INSIDE;
}

static bool knows_accounts_above(const struct job_accounts *accounts)
{
    const struct association *top = accounts->associations.n > 0
                                        ? accounts->associations.v[accounts->associations.n - 1]
                                        : NULL;

    return top && !top->user && !top->parent;
}

/* With with_children, an account of the list stands for the accounts below it too. */
static enum membership account_is_among(const struct check *check, const char *list,
                                        bool with_children)
{
    const char *account = check->accounts->account;
    struct strtab names = names_of(list);
    bool is_listed = account && strtab_find(&names, account) >= 0;

    for (int i = 0; with_children && i < names.strings.n; i++)
        is_listed |= account_is_within(check->snap, account, names.strings.v[i]);
    strtab_release(&names);
    if (is_listed)
        return IS_INSIDE;
    if (!account) /* without slurmdbd, a job that names no account has none */
        return check->accounts->user && !enforces_associations(check) ? IS_OUTSIDE : MAY_BE_INSIDE;
    return with_children && !knows_accounts_above(check->accounts) ? MAY_BE_INSIDE : IS_OUTSIDE;
}

static enum membership opposite(enum membership membership)
{
    return (enum membership)(IS_INSIDE - membership);
}

static void check_groups(const struct check *check, const struct partition *partition)
{
    enum membership membership;

    if (!partition->allow_groups || is_root(check))
        return;
    membership = user_is_in_groups(check, partition->allow_groups);
    if (membership == IS_OUTSIDE)
        deny(check, "Partition %s is for the groups %s (AllowGroups), and user %s is in none.",
             partition->name, partition->allow_groups, check->accounts->user);
    else if (membership == MAY_BE_INSIDE)
        doubt(check, "Partition %s is for the groups %s, and the user's groups are not known.",
              partition->name, partition->allow_groups);
}

/* From 23.02, these lists hold only where associations are enforced, and then for the accounts
 * below too. */
static void check_accounts(const struct check *check, const struct partition *partition)
{
    bool is_by_association = snapshot_may_be_since(check->snap, "23.02");
    bool is_allowing = partition->allow_accounts != NULL;
    const char *list = text_or(partition->allow_accounts, partition->deny_accounts);
    bool tells_settings = check->snap->cluster.scheduling.scheduler != NULL;
    enum membership admitted;

    if (!list || (is_by_association && tells_settings && !enforces_associations(check)))
        return;
    admitted = account_is_among(check, list, is_by_association && enforces_associations(check));
    if (!is_allowing)
        admitted = opposite(admitted);
    if (admitted == IS_OUTSIDE && is_allowing)
        deny(check, "Partition %s is for the accounts %s (AllowAccounts), and the job has %s.",
             partition->name, list, text_or(check->accounts->account, "no account"));
    else if (admitted == IS_OUTSIDE)
        deny(check, "Partition %s does not take account %s (DenyAccounts).", partition->name,
             check->accounts->account);
    else if (admitted == MAY_BE_INSIDE)
        doubt(check,
              "Partition %s %s the accounts %s, and whether the job's is among them is not "
              "known.",
              partition->name, is_allowing ? "is for" : "denies", list);
}

static void check_submission(const struct check *check, const struct partition *partition)
{
    if (text_in_list("DRAIN INACTIVE", ' ', text_or(partition->state, "UP")) &&
        !settings_bear_on(KIND_PARTITION, partition, BEARS_ON_CLOSED_PARTITION))
        findings_block(check->findings, WAIT_REFUSED, NEVER_LIFTS,
                       "Partition %s is in the state %s, and takes no new jobs.", partition->name,
                       partition->state);
    if (partition->flags & PARTITION_NOT_FOR_ROOT && is_root(check))
        deny(check, "Partition %s takes no jobs of root (DisableRootJobs).", partition->name);
    if (!(partition->flags & PARTITION_ROOT_ONLY) || is_root(check))
        return;
    if (check->accounts->user)
        deny(check, "Only root may submit to partition %s (RootOnly).", partition->name);
    else
        doubt(check, "Only root may submit to partition %s.", partition->name);
}

static void check_qos(const struct check *check, const struct job *job)
{
    const struct job_accounts *accounts = check->accounts;
    const struct association *own = accounts->own;
    bool is_restricted = check->snap->cluster.scheduling.enforced & ENFORCE_QOS && !is_root(check);

    if (!accounts->qos)
        return;
    if (accounts->qos->flags & QOS_NEEDS_RESERVATION && !job->reservation)
        deny(check, "QOS %s is only for jobs with a reservation.", accounts->qos_name);
    if (!own || !is_restricted || text_in_list(own->qos, ',', accounts->qos_name))
        return;
    if (!(own->unknown & UNKNOWN_QOS))
        deny(check, "User %s may not use QOS %s in account %s, only %s.", accounts->user,
             accounts->qos_name, accounts->account, text_or(own->qos, "none"));
    else if (job->qos && check->snap->qos_limits.n > 1)
        notes_add(&check->findings->caveats,
                  "The input does not tell which QOS the user may use; this takes it that %s is "
                  "one.",
                  job->qos);
}

static enum membership reservation_admits(const struct check *check,
                                          const struct reservation *reservation)
{
    enum membership user = IS_INSIDE, account = IS_INSIDE;

    if (is_root(check))
        return IS_INSIDE;
    if (reservation->users)
        user = user_is_among(check, reservation->users);
    else if (reservation->groups)
        user = user_is_in_groups(check, reservation->groups);
    if (reservation->accounts)
        account = account_is_among(check, reservation->accounts, enforces_associations(check));
    if (text_after(reservation->users, "-"))
        user = opposite(user);
    if (text_after(reservation->accounts, "-"))
        account = opposite(account);
    return MIN(user, account);
}

/* Append "the users ann,bob in the accounts chem". */
static void name_admitted(struct strbuf *out, const struct reservation *reservation)
{
    if (reservation->users || reservation->groups)
        strbuf_printf(out, "the %s %s", reservation->users ? "users" : "groups",
                      text_or(reservation->users, reservation->groups));
    if (reservation->accounts) {
        strbuf_separate(out, " in ");
        strbuf_printf(out, "the accounts %s", reservation->accounts);
    }
}

static void check_reservation(const struct check *check, const struct reservation *reservation)
{
    enum membership admitted = reservation_admits(check, reservation);
    struct strbuf whom = { 0 };

    name_admitted(&whom, reservation);
    if (reservation_has_flag(reservation, "TIME_FLOAT"))
        deny(check, "Reservation %s floats in time, and so takes no jobs.", reservation->name);
    else if (admitted == IS_OUTSIDE)
        deny(check, "Reservation %s is only for %s.", reservation->name, whom.data);
    else if (admitted == MAY_BE_INSIDE)
        doubt(check, "Reservation %s is only for %s, and whether that admits the job is not known.",
              reservation->name, whom.data);
    strbuf_release(&whom);
}

void access_check(const struct snapshot *snap, const struct job_request *request,
                  const struct job *job, const char *partition_name,
                  const struct job_accounts *accounts, struct findings *findings)
{
    const struct partition *partition = snapshot_lookup(snap, KIND_PARTITION, partition_name);
    const struct reservation *reservation =
        snapshot_lookup(snap, KIND_RESERVATION, job->reservation);
    struct check check = { snap, request, accounts, findings };

    if (partition) {
        check_groups(&check, partition);
        check_accounts(&check, partition);
    }
    if (request->is_accepted)
        return;
    if (partition)
        check_submission(&check, partition);
    check_qos(&check, job);
    if (reservation)
        check_reservation(&check, reservation);
}
