/* SPDX-License-Identifier: GPL-2.0-or-later */
/* scontrol prints a limit as "LIMIT(USE)", where the limit "N" is none, or as a plain number. It
 * prints a limit on TRES as a list of the same: "cpu=128(96),mem=N(192000)". */
#include "read/scontrol/assoc_mgr.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

#define USER_LIMITS "User Limits"

/* Each use of a QOS repeats the names of the QOS and the user, so the names need a limit. slurmdbd
 * keeps a name in 255 bytes. */
enum {
    MAX_LISTED_NAME_BYTES = 1024
};

struct listed_record {
    struct assoc_mgr *listing;
    struct builder *builder;
    struct pool *pool;
    struct keyvalues words;
};

void assoc_mgr_release(struct assoc_mgr *listing)
{
    strtab_release(&listing->uids);
    free(listing->users.v);
}

/* --- Telling the records apart */

static bool is_title(const char *line)
{
    static const char *const titles[] = {
        "Current Association Manager state",
        "User Records",
        "Association Records",
        "QOS Records",
        "No users currently cached",
        "No associations currently cached",
        "No QOS currently cached",
    };

    for (int i = 0; i < ARRAY_LEN(titles); i++) {
        if (text_after(line, titles[i]))
            return true;
    }
    return false;
}

static bool starts_user(const char *line)
{
    return text_after(line, "UserName=") && text_line_has(line, " DefAccount=");
}

static bool starts_association(const char *line)
{
    return text_after(line, "ClusterName=") && text_line_has(line, " Account=");
}

/* "QOS=normal(1)" */
static bool starts_qos(const char *line)
{
    const char *name = text_after(line, "QOS=");
    size_t name_len = name ? strcspn(name, "(=\n") : 0;
    const char *id = name_len > 0 ? text_after(name + name_len, "(") : NULL;

    return id && text_is_digit(*id) && id[strspn(id, "0123456789")] == ')';
}

bool assoc_mgr_starts_record(const char *line)
{
    return starts_user(line) || starts_association(line) || starts_qos(line) || is_title(line);
}

/* A QOS ends with its users, and each user with a list of TRES. */
static bool is_whole_qos(const char *text, struct keyvalues words)
{
    const char *users = strstr(text, USER_LIMITS);
    const struct keyvalue *last = &words.v[words.n - 1];

    if (!users || !keyvalues_have(words, "GrpTRES"))
        return false;
    if (strstr(users, "No Users"))
        return true;
    return last->key_start > users && text_after(last->key, "MaxTRES") && strchr(last->value, ')');
}

bool assoc_mgr_is_whole(const char *text, struct keyvalues words)
{
    text = text_skip_blanks(text);
    if (starts_user(text))
        return keyvalues_have(words, "AdminLevel");
    if (starts_association(text))
        return keyvalues_have(words, "GrpTRES") && keyvalues_have(words, "MinPrioThresh");
    return !starts_qos(text) || is_whole_qos(text, words);
}

/* --- Values */

/* A limit and its use. Either may be NONE. */
struct amounts {
    int64_t limit, used;
};

static struct amounts parse_amounts(const char *text)
{
    const char *at = text;
    struct amounts amounts = { text_scan_number(&at), NONE };

    at = text_after(text + strcspn(text, "(,"), "(");
    if (at)
        amounts.used = text_scan_number(&at);
    return amounts;
}

static struct amounts read_amounts(struct keyvalues words, const char *key)
{
    return parse_amounts(text_or(keyvalues_text(words, key), ""));
}

static int64_t minutes_in_s(int64_t minutes)
{
    return minutes == NONE || minutes > UINT32_MAX ? NONE : minutes * MINUTE_S;
}

static void read_count(struct keyvalues words, const char *key, int64_t *limit, int64_t *used)
{
    struct amounts amounts = read_amounts(words, key);

    *limit = amounts.limit;
    *used = amounts.used;
}

/* Returns the limits. used may be NULL. */
static const struct tres_list *read_tres(struct pool *pool, struct keyvalues words, const char *key,
                                         const struct tres_list **used)
{
    struct tres_draft limits = { 0 }, uses = { 0 };
    const struct tres_list *use;

    for (const char *at = keyvalues_text(words, key); at; at = text_after(strchr(at, ','), ",")) {
        size_t name_len = strcspn(at, "=,");
        const char *name = pool_text_n(pool, at, name_len);
        struct amounts amounts = parse_amounts(text_or(text_after(at + name_len, "="), ""));

        if (amounts.limit != NONE)
            vec_push(&limits, (struct tres){ name, amounts.limit });
        if (amounts.used != NONE)
            vec_push(&uses, (struct tres){ name, amounts.used });
    }
    use = tres_finish(pool, &uses);
    if (used)
        *used = use;
    return tres_finish(pool, &limits);
}

static const char *read_name(const struct listed_record *record, const char *key)
{
    return keyvalues_person(record->words, key, record->pool);
}

/* Associations and QOS have their Grp limits under the same keys. */
static void read_group(const struct listed_record *record, struct job_sums *limits,
                       struct job_sums *used)
{
    struct keyvalues words = record->words;
    struct amounts wall = read_amounts(words, "GrpWall");

    read_count(words, "GrpJobs", &limits->jobs, &used->jobs);
    read_count(words, "GrpJobsAccrue", &limits->accruing_jobs, &used->accruing_jobs);
    read_count(words, "GrpSubmitJobs", &limits->submitted_jobs, &used->submitted_jobs);
    limits->wall_s = minutes_in_s(wall.limit);
    used->wall_s = minutes_in_s(wall.used);
    limits->tres = read_tres(record->pool, words, "GrpTRES", &used->tres);
    limits->tres_mins = read_tres(record->pool, words, "GrpTRESMins", &used->tres_mins);
    limits->tres_run_mins = read_tres(record->pool, words, "GrpTRESRunMins", &used->tres_run_mins);
    job_sums_keep_limited(record->pool, used, limits);
}

static struct job_limits read_job_limits(const struct listed_record *record)
{
    return (struct job_limits){
        .wall_s = minutes_in_s(keyvalues_number(record->words, "MaxWallPJ")),
        .tres = read_tres(record->pool, record->words, "MaxTRESPJ", NULL),
        .tres_per_node = read_tres(record->pool, record->words, "MaxTRESPN", NULL),
        .tres_mins = read_tres(record->pool, record->words, "MaxTRESMinsPJ", NULL),
        .min_tres = read_tres(record->pool, record->words, "MinTRESPJ", NULL),
        .min_priority = keyvalues_number(record->words, "MinPrioThresh"),
    };
}

/* A priority of 2^32 - 2 or more is none. */
static int64_t read_priority(struct keyvalues words)
{
    int64_t priority = keyvalues_number(words, "Priority");

    return priority < UINT32_MAX - 1 ? priority : NONE;
}

/* --- Users and associations */

/* Older releases name the users of a QOS by their uids alone. */
static void note_uid(const struct listed_record *record)
{
    struct assoc_mgr *listing = record->listing;
    const char *user = read_name(record, "UserName");
    const char *value, *uid;

    if (!user || strlen(user) > MAX_LISTED_NAME_BYTES)
        return;
    /* The pool repairs the name, so the name's length may differ in the listing. */
    value = record->words.v[keyvalues_find(record->words, "UserName")].value_start;
    uid = text_after(value + strcspn(value, "(=\n"), "(");
    if (!uid)
        return;
    uid = pool_text_n(record->pool, uid, strcspn(uid, ")\n"));
    if (uid && strtab_add(&listing->uids, uid) == listing->users.n)
        vec_push(&listing->users, user);
}

/* "1/0.01/101/0.50" has the shares first and the factor last. */
static void read_shares(struct keyvalues words, struct association *association)
{
    const char *text = keyvalues_text(words, "SharesRaw/Norm/Level/Factor");
    int64_t hundredths = text ? text_hundredths(text_after(strrchr(text, '/'), "/")) : NONE;

    association->shares = keyvalues_number(words, "SharesRaw/Norm/Level/Factor");
    if (association->user && hundredths >= 0 && hundredths <= 100)
        association->fairshare = hundredths * (FACTOR_ONE / 100);
}

static int read_association(const struct listed_record *record, bool is_whole, struct error *err)
{
    struct keyvalues words = record->words;
    struct association association;

    record_init(KIND_ASSOCIATION, &association);
    association.account = keyvalues_name(words, "Account", "UserName", record->pool);
    association.user = read_name(record, "UserName");
    association.partition = keyvalues_name(words, "Partition", "Priority", record->pool);
    association.name = association_name(record->pool, &association);
    if (!is_whole) {
        error_format(err, "the record of association \"%.80s\" is truncated", association.name);
        return builder_add_unreadable(record->builder, KIND_ASSOCIATION, association.name, err);
    }
    if (association.user) {
        association.unknown = UNKNOWN_QOS | UNKNOWN_EXACT_FAIRSHARE;
        if (text_equal(keyvalues_text(words, "DefAssoc"), "Yes"))
            association.flags = ASSOCIATION_IS_DEFAULT;
    } else {
        association.parent = read_name(record, "ParentAccount");
    }
    association.priority = read_priority(words);
    read_shares(words, &association);
    read_group(record, &association.group, &association.used);
    association.own.jobs = keyvalues_number(words, "MaxJobs");
    association.own.accruing_jobs = keyvalues_number(words, "MaxJobsAccrue");
    association.own.submitted_jobs = keyvalues_number(words, "MaxSubmitJobs");
    association.per_job = read_job_limits(record);
    return builder_add(record->builder, KIND_ASSOCIATION, &association, err);
}

/* --- QOS
 *
 * Behind a QOS's own keys come its accounts and then its users. Each has a name, and then the QOS's
 * limits for each account or user, with its own use. With -o they read "NAME={KEY=VALUE ...}". */

struct use_keys {
    const char *jobs, *accruing_jobs, *submitted_jobs, *tres, *tres_run_mins;
};

static const struct use_keys account_keys = { "MaxJobsPA", "MaxJobsAccruePA", "MaxSubmitJobsPA",
                                              "MaxTRESPA", "MaxTRESRunMinsPA" };
static const struct use_keys user_keys = { "MaxJobsPU", "MaxJobsAccruePU", "MaxSubmitJobsPU",
                                           "MaxTRESPU", "MaxTRESRunMinsPU" };

enum {
    WORDS_OF_A_USE = sizeof(struct use_keys) / sizeof(const char *)
};

/* A copy of a QOS's record in which each NAME of -o has a line of its own, as without -o. */
static char *unfold(const char *text)
{
    char *copy = xstrdup(text);
    char *rest = copy; /* behind the previous brace */

    for (char *brace = strstr(rest, "={"); brace; brace = strstr(rest, "={")) {
        char *name = brace;

        while (name > rest && name[-1] != '}' && name[-1] != '=')
            name--;
        if (name > rest)
            name[-1] = '\n';
        memset(brace, '\n', strlen("={"));
        rest = brace + strlen("={");
    }
    return copy;
}

/* The last line from text up to text_end that is not blank, without its indentation. */
static const char *last_line(struct pool *pool, const char *text, const char *text_end)
{
    const char *end = text + text_trimmed_len(text, (size_t)(text_end - text));
    const char *start = end;

    while (start > text && start[-1] != '\n')
        start--;
    start = text_skip_blanks(start);
    return text_or(pool_text_n(pool, start, (size_t)MAX(end - start, 0)), "?");
}

/* label is "alice(1000)", or just the uid. */
static const char *user_of(const struct listed_record *record, const char *label)
{
    int known = strtab_find(&record->listing->uids, label);

    if (known >= 0)
        return record->listing->users.v[known];
    return text_or(pool_text_n(record->pool, label, strcspn(label, "(")), "?");
}

/* Read the account or user whose first word has this index. The name is looked for from the word at
 * previous on. Fills limits. */
static int read_use(const struct listed_record *record, int previous, int index,
                    const struct use_keys *keys, struct job_sums *limits, struct error *err)
{
    struct keyvalues words = keyvalues_between(record->words, index, index + WORDS_OF_A_USE);
    const char *label =
        last_line(record->pool, record->words.v[previous].key_start, words.v[0].key_start);
    struct qos_use use;
    struct job_sums *used = &use.used;

    record_init(KIND_QOS_USE, &use);
    read_count(words, keys->jobs, &limits->jobs, &used->jobs);
    read_count(words, keys->accruing_jobs, &limits->accruing_jobs, &used->accruing_jobs);
    read_count(words, keys->submitted_jobs, &limits->submitted_jobs, &used->submitted_jobs);
    limits->tres = read_tres(record->pool, words, keys->tres, &used->tres);
    limits->tres_run_mins =
        read_tres(record->pool, words, keys->tres_run_mins, &used->tres_run_mins);
    if (!job_sums_count_against(used, limits))
        return 0;
    job_sums_keep_limited(record->pool, used, limits);
    use.qos = read_name(record, "QOS");
    if (keys == &user_keys)
        use.user = user_of(record, label);
    else
        use.account = label;
    use.name = qos_use_name(record->pool, &use);
    return builder_add(record->builder, KIND_QOS_USE, &use, err);
}

static int read_uses(const struct listed_record *record, struct qos_limits *qos, struct error *err)
{
    int previous = 0; /* the first word of the last use so far */
    int rc = 0;

    for (int i = 0; i < record->words.n && rc == 0; i++) {
        const char *key = record->words.v[i].key;

        if (text_equal(key, account_keys.jobs)) {
            qos->unknown &= ~(int64_t)UNKNOWN_PER_ACCOUNT;
            rc = read_use(record, previous, i, &account_keys, &qos->per_account, err);
            previous = i;
        } else if (text_equal(key, user_keys.jobs)) {
            qos->unknown &= ~(int64_t)UNKNOWN_PER_USER;
            rc = read_use(record, previous, i, &user_keys, &qos->per_user, err);
            previous = i;
        }
    }
    return rc;
}

static int read_unfolded_qos(const struct listed_record *record, bool is_whole, struct error *err)
{
    struct qos_limits qos;

    record_init(KIND_QOS_LIMITS, &qos);
    qos.name = read_name(record, "QOS");
    if (!is_whole) {
        error_format(err, "the record of QOS \"%.80s\" is truncated", text_or(qos.name, ""));
        return builder_add_unreadable(record->builder, KIND_QOS_LIMITS, qos.name, err);
    }
    if (strlen(text_or(qos.name, "")) > MAX_LISTED_NAME_BYTES) {
        error_format(err, "the name of QOS \"%.80s\" is over the limit of %d bytes", qos.name,
                     MAX_LISTED_NAME_BYTES);
        return builder_add_unreadable(record->builder, KIND_QOS_LIMITS, qos.name, err);
    }
    qos.unknown = UNKNOWN_FLAGS | UNKNOWN_PER_USER | UNKNOWN_PER_ACCOUNT;
    qos.priority = read_priority(record->words);
    read_group(record, &qos.group, &qos.used);
    qos.per_job = read_job_limits(record);
    if (read_uses(record, &qos, err) < 0)
        return -1;
    return builder_add(record->builder, KIND_QOS_LIMITS, &qos, err);
}

static int read_qos(struct listed_record record, const char *text, bool is_whole, struct error *err)
{
    struct keyvalue_buffer buffer = { 0 };
    char *unfolded = unfold(text);
    int rc;

    record.words = keyvalues_split(&buffer, unfolded);
    rc = read_unfolded_qos(&record, is_whole, err);
    keyvalue_buffer_release(&buffer);
    free(unfolded);
    return rc;
}

int assoc_mgr_read(struct assoc_mgr *listing, struct builder *builder, const char *text,
                   struct keyvalues words, struct error *err)
{
    const char *line = text_skip_blanks(text);
    bool is_whole = assoc_mgr_is_whole(text, words);
    struct listed_record record = { listing, builder, builder_pool(builder), words };

    if (starts_qos(line))
        return read_qos(record, text, is_whole, err);
    if (text_after(line, "No associations"))
        builder_cluster(builder)->listings |= LISTING_ASSOCIATIONS;
    if (text_after(line, "No QOS"))
        builder_cluster(builder)->listings |= LISTING_QOS_LIMITS;
    if (is_title(line))
        return 0;
    record.words = keyvalues_before(words, keyvalues_find_any(words, "Comment"));
    note_uid(&record);
    return starts_association(line) ? read_association(&record, is_whole, err) : 0;
}
