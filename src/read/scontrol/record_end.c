/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a record ends: which of the fragments that follow it are only its name, paths or
 * comments. */
#include "read/scontrol/fragment.h"

#include <string.h>

#include "util/text.h"

int record_refuse_partial_job(const struct fragment *job, const struct fragment *whole_job,
                              struct error *err)
{
    struct strbuf missing = { 0 };

    if (!keyvalues_have(job->job.body, "UserId") && !whole_job)
        strbuf_puts(&missing, "UserId");
    job_parts_list_missing(&job->job, whole_job ? &whole_job->job : NULL, &missing);
    error_format(err,
                 "a job record lacks %s: lines were deleted from job %.40s, it is truncated, or a "
                 "name or comment imitates a record",
                 missing.len ? missing.data : "its last lines", fragment_name(job));
    strbuf_release(&missing);
    return -1;
}

/* Whether a job's fragment is further from the whole_job than deleting lines or cutting a listing
 * short could have taken it. */
static bool is_imitation(const struct fragment *fragment, const struct fragment *whole_job)
{
    if (job_parts_broken_lines(&fragment->job, &whole_job->job) > 1)
        return true;
    if (keyvalues_have(fragment->job.body, "NumCPUs"))
        return false;
    return !fragment->job.has_state ||
           (whole_job->job.is_from_scontrol && !keyvalues_have(fragment->job.body, "UserId"));
}

/* Between records of several lines, scontrol leaves a blank one. */
static bool may_start_record(const struct fragment *fragment, const struct fragment *before)
{
    bool has_lines = before->kind == FRAGMENT_JOB ? before->job.has_lines
                                                  : before->key_indent > before->first_indent;

    return fragment->follows_blank_line || !has_lines;
}

/* Whether a fragment, of whatever kind, has the lines that Slurm printed for a job. */
static bool has_real_body(const struct fragment *fragment, const struct fragment *whole_job)
{
    return fragment->job.is_from_scontrol && !is_imitation(fragment, whole_job);
}

/* Whether all from the name in the fragment at first up to the body in the one at last is short
 * enough for a name. */
static bool fits_in_name(const struct lookahead *fragments, int first, int last)
{
    const struct fragment *head = fragments->v[first], *end = fragments->v[last];
    size_t size = job_parts_text_size(end->text.data, end->job.name_end);

    for (int i = first + 1; i < last; i++) {
        const struct strbuf *text = &fragments->v[i]->text;

        size += job_parts_text_size(text->data, text->data + text->len);
    }
    return job_parts_name_fits(head->words, head->text.data + head->text.len, size);
}

/* Those of the end_keys that a job would have if its record were at an end. They are other's. */
static unsigned end_keys_lacked(const struct fragment *job, const struct fragment *other,
                                unsigned end_keys)
{
    unsigned lacked = end_keys & ~job->job.end_keys;

    if (!job->job.is_batch)
        lacked &= ~(unsigned)END_KEY_STDIO;
    if (other->kind == FRAGMENT_JOB) /* in a release that has no Power, it is that job's own text */
        lacked &= ~(unsigned)END_KEY_POWER;
    if (job->job.end_keys & END_KEY_STDIO) /* then the line of WorkDir was deleted */
        lacked &= ~(unsigned)END_KEY_WORK_DIR;
    return lacked;
}

/* Whether a fragment that is no job of its own has keys that Slurm has yet to print for the job. */
static bool has_rest_of(const struct fragment *fragment, const struct fragment *job)
{
    if (fragment->kind != FRAGMENT_JOB && fragment->job.is_from_scontrol &&
        (fragment->job.keys & ~job->job.keys))
        return true;
    if (job->job.has_state && !job->job.is_from_scontrol && fragment->kind == FRAGMENT_JOB)
        return false; /* both may be made by hand */
    return end_keys_lacked(job, fragment, fragment->end_keys);
}

/* Whether a fragment has keys of a job's, though it is none, nor a comment or another real record.
 */
static bool has_keys_of_a_job(const struct fragment *fragment)
{
    if (fragment->kind == FRAGMENT_OTHER && *text_skip_blanks(fragment->text.data) == '#')
        return false;
    return fragment->job.is_from_scontrol ||
           (fragment->end_keys && !fragment_is_from_scontrol(fragment));
}

/* The first fragment is a job's, and the one at next starts another. But if the first lacks what
 * the other has, then that start is only text: of the first job's name, or of its comment. */
static int join_or_refuse(const struct lookahead *fragments, int next, struct error *err)
{
    const struct fragment *job = fragments->v[0], *other = fragments->v[next];
    bool lacks_keys = (other->job.keys & ~job->job.keys) != 0;
    bool lacks_end_keys = end_keys_lacked(job, other, other->job.end_keys) != 0;

    if (!other->job.is_from_scontrol || (!lacks_keys && !lacks_end_keys))
        return 0;
    if (fits_in_name(fragments, 0, next)) {
        bool is_set_apart = other->follows_blank_line || !other->job.has_lines;
        bool is_in_other_layout = job->line_count == 1 && other->job.has_lines;

        if (is_imitation(job, other))
            return next;
        if (!job->job.is_from_scontrol && (!is_set_apart || is_in_other_layout))
            return next;
        return record_refuse_partial_job(job, other, err);
    }
    if (!job->job.is_from_scontrol || !lacks_end_keys)
        return 0;
    if (job->job.has_comment && !lacks_keys)
        return next;
    return record_refuse_partial_job(job, other, err);
}

/* Whether Slurm has more to print for a job, whatever its release. */
static bool is_unfinished(const struct fragment *job)
{
    unsigned last = job->job.is_batch ? END_KEY_STDIO : END_KEY_WORK_DIR;

    return !(job->job.end_keys & last) || !job->job.is_complete;
}

/* How far the keys go that Slurm has printed for the job of the first fragment. */
static int find_rest_of_job(const struct lookahead *fragments, struct error *err)
{
    const struct fragment *job = fragments->v[0];
    bool is_nearest_job = true;
    int last = 0;

    for (int i = 1; i < fragments->n; i++) {
        const struct fragment *fragment = fragments->v[i];

        if (fragment->kind == FRAGMENT_JOB && last > 0)
            break;
        if (fragment->kind == FRAGMENT_JOB && fragment->job.has_state &&
            !is_imitation(fragment, job))
            return join_or_refuse(fragments, i, err);
        if (fragment->kind == FRAGMENT_JOB)
            is_nearest_job = false;
        if (is_nearest_job && has_keys_of_a_job(fragment))
            last = i;
        else if (has_rest_of(fragment, job) && (is_nearest_job || is_unfinished(job)))
            return i;
    }
    return last;
}

/* The index of the first fragment behind the one at index with a job's real body, or fragments->n.
 */
static int find_body(const struct lookahead *fragments, int index)
{
    do
        index++;
    while (index < fragments->n && !has_real_body(fragments->v[index], fragments->v[0]));
    return index;
}

/* Whether the id in the fragment at index lies between those of the first job and of the job behind
 * the body. scontrol lists jobs by rising ids, but for the tasks of arrays. */
static bool is_in_order(const struct lookahead *fragments, int index, int body)
{
    int64_t id = text_number(fragment_name(fragments->v[index]));
    int after = find_body(fragments, body);

    if (id <= text_number(fragment_name(fragments->v[0])))
        return false;
    if (after == fragments->n || fragments->v[after]->kind != FRAGMENT_JOB)
        return true;
    return id < text_number(fragment_name(fragments->v[after]));
}

/* Each JobId between the first job and the next job's body may end the first job's last path or
 * comment, or may start the next job, whose name then holds the rest. Returns the index at which
 * the next job starts; 0 if no fragment can start it. */
static int find_start_of_next_job(const struct lookahead *fragments, int body, struct error *err)
{
    int earliest = 0, latest = 0, in_order = 0;
    int count_in_order = 0;

    for (int i = body; i > 0; i--) {
        if (fragments->v[i]->kind != FRAGMENT_JOB ||
            !may_start_record(fragments->v[i], fragments->v[0]))
            continue;
        if (latest && !fits_in_name(fragments, i, body))
            break;
        earliest = i;
        latest = MAX(latest, i);
        if (is_in_order(fragments, i, body)) {
            in_order = i;
            count_in_order++;
        }
    }
    if (earliest == latest)
        return latest;
    if (count_in_order == 1)
        return in_order;
    return error_set(err,
                     "job %.40s is followed by job %.40s or job %.40s: a name or comment imitates "
                     "the start of a record, which cannot be told from the real one",
                     fragment_name(fragments->v[0]), fragment_name(fragments->v[earliest]),
                     fragment_name(fragments->v[latest]));
}

static bool has_comment(const struct fragment *record)
{
    return record->kind == FRAGMENT_JOB ? record->job.has_comment : record->has_comment;
}

bool record_may_end_in_text(const struct fragment *record)
{
    if (!has_comment(record) && !(record->kind == FRAGMENT_JOB && record->job.ends_in_text))
        return false;
    return fragment_is_from_scontrol(record);
}

/* Whether a fragment behind a record is no record that scontrol could have printed. */
static bool is_abridged(const struct fragment *fragment, const struct fragment *before)
{
    if (fragment->kind == FRAGMENT_JOB && before->kind == FRAGMENT_JOB)
        return is_imitation(fragment, before);
    return !fragment_is_from_scontrol(fragment);
}

/* The index of the record that follows the first, or fragments->n. All between them is abridged. */
static int find_next_record(const struct lookahead *fragments, struct error *err)
{
    const struct fragment *record = fragments->v[0];
    bool passed_a_job = false;
    int next = 1, body, start;

    for (; next < fragments->n && is_abridged(fragments->v[next], record); next++)
        passed_a_job |= fragments->v[next]->kind == FRAGMENT_JOB;
    if (!passed_a_job || record->kind != FRAGMENT_JOB)
        return next;
    body = find_body(fragments, 0);
    start = body < fragments->n ? find_start_of_next_job(fragments, body, err) : 0;
    return start == 0 ? next : MIN(start, next);
}

/* Whether an abridged fragment is text of the record before it. next is the record behind it; NULL
 * at the end of the file. An abridged fragment is otherwise made by hand, or cut short. */
static bool is_last_text(const struct lookahead *fragments, const struct fragment *fragment,
                         const struct fragment *next)
{
    const struct fragment *record = fragments->v[0];
    bool is_within_listing = next && next->kind == record->kind;
    bool has_own_listing =
        (fragments->listed & FRAGMENT_BIT(fragment->kind)) && fragment->kind != record->kind;

    if (fragment->kind == FRAGMENT_OTHER)
        return is_within_listing && has_comment(record);
    if (is_within_listing || (next && next->kind == fragment->kind && record->kind == FRAGMENT_JOB))
        return true;
    if (fragment->kind == FRAGMENT_JOB && record->kind == FRAGMENT_JOB &&
        job_parts_broken_lines(&fragment->job, &record->job) > 1)
        return true;
    if (!may_start_record(fragment, record) && fragment->kind != FRAGMENT_TOPOLOGY)
        return has_comment(record) || record->follows_blank_line;
    return has_own_listing && (next || has_comment(record));
}

/* Nothing of Slurm's follows a record's last path or comment, so only the fragments themselves can
 * show that they are part of it. */
static int find_last_text(const struct lookahead *fragments, struct error *err)
{
    int next, last = 0;

    if (!record_may_end_in_text(fragments->v[0]))
        return 0;
    next = find_next_record(fragments, err);
    if (next < 0)
        return -1;
    for (int i = 1; i < next; i++) {
        if (is_last_text(fragments, fragments->v[i],
                         next < fragments->n ? fragments->v[next] : NULL))
            last = i;
    }
    return last;
}

int record_end_find(const struct lookahead *fragments, struct error *err)
{
    int count = 0;

    if (fragments->v[0]->kind == FRAGMENT_JOB)
        count = find_rest_of_job(fragments, err);
    return count != 0 ? count : find_last_text(fragments, err);
}
