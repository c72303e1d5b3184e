/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a record ends: which of the fragments that follow it are only its name, paths or
 * comments. */
#include "read/scontrol/fragment.h"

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

/* Whether a job's fragment differs more from a whole job than deleting lines, or cutting the
 * listing short, could explain. */
static bool is_imitation(const struct fragment *fragment, const struct fragment *whole_job)
{
    if (job_parts_broken_lines(&fragment->job, &whole_job->job) > 1)
        return true;
    if (keyvalues_have(fragment->job.body, "NumCPUs"))
        return false;
    return !fragment->job.has_state ||
           (whole_job->job.is_from_scontrol && !keyvalues_have(fragment->job.body, "UserId"));
}

/* Between records of several lines, scontrol leaves a blank line. */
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

/* Whether a job's name could hold all the text from the JobName in the fragment at first up to the
 * body in the fragment at last. */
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

/* Of the end keys that the other fragment has, the keys that the job still lacks and would have if
 * its record were whole. */
static unsigned missing_end_keys(const struct fragment *job, const struct fragment *other,
                                 unsigned end_keys)
{
    unsigned missing = end_keys & ~job->job.end_keys;

    if (!job->job.is_batch)
        missing &= ~(unsigned)END_KEY_STDIO;
    /* In a release that prints no Power, a Power in another job is that job's own text. */
    if (other->kind == FRAGMENT_JOB)
        missing &= ~(unsigned)END_KEY_POWER;
    if (job->job.end_keys & END_KEY_STDIO) /* then the line of WorkDir was deleted */
        missing &= ~(unsigned)END_KEY_WORK_DIR;
    return missing;
}

/* Whether a fragment, which is no job itself, has keys that Slurm has yet to print for the job. */
static bool has_rest_of(const struct fragment *fragment, const struct fragment *job)
{
    if (fragment->kind != FRAGMENT_JOB && fragment->job.is_from_scontrol &&
        (fragment->job.keys & ~job->job.keys))
        return true;
    if (job->job.has_state && !job->job.is_from_scontrol && fragment->kind == FRAGMENT_JOB)
        return false; /* both may be made by hand */
    return missing_end_keys(job, fragment, fragment->end_keys);
}

/* Whether a fragment has a job's keys, though it is no job, no comment line and no other real
 * record. */
static bool has_keys_of_a_job(const struct fragment *fragment)
{
    if (fragment->kind == FRAGMENT_OTHER && *text_skip_blanks(fragment->text.data) == '#')
        return false;
    return fragment->job.is_from_scontrol ||
           (fragment->end_keys && !fragment_is_from_scontrol(fragment));
}

/* The first fragment is a job, and the fragment at next looks like another job. But if the first
 * job lacks keys that the other has, the other's JobId line may be only text in the first job's
 * name or comment. Returns next to join the two, 0 to keep them apart, or -1. */
static int join_or_refuse(const struct lookahead *fragments, int next, struct error *err)
{
    const struct fragment *job = fragments->v[0], *other = fragments->v[next];
    bool lacks_keys = (other->job.keys & ~job->job.keys) != 0;
    bool lacks_end_keys = missing_end_keys(job, other, other->job.end_keys) != 0;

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

/* The index of a later fragment that has more of Slurm's keys for the first fragment's job; 0 if
 * there is no such fragment, or -1. */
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

/* The index of the first fragment behind index that has a job's real body, or fragments->n. */
static int find_body(const struct lookahead *fragments, int index)
{
    do
        index++;
    while (index < fragments->n && !has_real_body(fragments->v[index], fragments->v[0]));
    return index;
}

/* Whether the id in the fragment at index lies between the id of the first job and the id of the
 * job behind the body. scontrol lists jobs by rising id, except for the tasks of arrays. */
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

/* A JobId between the first job and the next job's body may be text in the first job's last path or
 * comment. Or it may start the next job, whose name then holds all text up to the body. Returns the
 * index at which the next job starts; 0 if no fragment can start that job. */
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
static bool lacks_scontrol_keys(const struct fragment *fragment, const struct fragment *before)
{
    if (fragment->kind == FRAGMENT_JOB && before->kind == FRAGMENT_JOB)
        return is_imitation(fragment, before);
    return !fragment_is_from_scontrol(fragment);
}

/* The index of the real record that follows the first record, or fragments->n. Every fragment
 * between the two lacks keys that scontrol prints. */
static int find_next_record(const struct lookahead *fragments, struct error *err)
{
    const struct fragment *record = fragments->v[0];
    bool passed_a_job = false;
    int next = 1, body, start;

    for (; next < fragments->n && lacks_scontrol_keys(fragments->v[next], record); next++)
        passed_a_job |= fragments->v[next]->kind == FRAGMENT_JOB;
    if (!passed_a_job || record->kind != FRAGMENT_JOB)
        return next;
    body = find_body(fragments, 0);
    start = body < fragments->n ? find_start_of_next_job(fragments, body, err) : 0;
    return start == 0 ? next : MIN(start, next);
}

/* Whether a fragment that lacks scontrol's keys is text of the first record. If it is not, the
 * fragment was made by hand, or cut short. next is the real record that follows; NULL at the end of
 * the file. */
static bool is_trailing_text(const struct lookahead *fragments, const struct fragment *fragment,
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

/* No key of Slurm's follows a record's last path or comment, so only the later fragments themselves
 * can show that they continue the text. Returns the index of the last such fragment, 0 if there is
 * none, or -1. */
static int find_trailing_text(const struct lookahead *fragments, struct error *err)
{
    int next, last = 0;

    if (!record_may_end_in_text(fragments->v[0]))
        return 0;
    next = find_next_record(fragments, err);
    if (next < 0)
        return -1;
    for (int i = 1; i < next; i++) {
        if (is_trailing_text(fragments, fragments->v[i],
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
    return count != 0 ? count : find_trailing_text(fragments, err);
}
