/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/extent.h"

#include <string.h>

#include "util/text.h"

int extent_refuse_partial_job(const struct piece *job, const struct piece *model, struct error *err)
{
    struct strbuf missing = { 0 };

    if (!keyvalues_have(job->job.body, "UserId") && !model)
        strbuf_puts(&missing, "UserId");
    job_parts_list_missing(&job->job, model ? &model->job : NULL, &missing);
    error_format(err,
                 "a job record lacks %s: lines were deleted from job %.40s, it is truncated, or a "
                 "name or comment imitates a record",
                 missing.len ? missing.data : "its last lines", piece_name(job));
    strbuf_release(&missing);
    return -1;
}

/* Whether a job's piece is further from the model than deleting lines or cutting a listing short
 * could have taken it. */
static bool is_imitation(const struct piece *piece, const struct piece *model)
{
    if (job_parts_broken_lines(&piece->job, &model->job) > 1)
        return true;
    if (keyvalues_have(piece->job.body, "NumCPUs"))
        return false;
    return !piece->job.has_state ||
           (model->job.has_core && !keyvalues_have(piece->job.body, "UserId"));
}

/* Between records of several lines, scontrol leaves a blank one. */
static bool may_start_record(const struct piece *piece, const struct piece *before)
{
    bool has_lines = before->kind == PIECE_JOB ? before->job.has_lines
                                               : before->key_indent > before->first_indent;

    return piece->follows_blank_line || !has_lines;
}

/* Whether a piece, of whatever kind, has the lines that Slurm printed for a job. */
static bool has_real_body(const struct piece *piece, const struct piece *model)
{
    return piece->job.has_core && !is_imitation(piece, model);
}

/* Whether all from the name in the piece at first up to the body in the one at last is short
 * enough for a name. */
static bool fits_in_name(const struct lookahead *pieces, int first, int last)
{
    const struct piece *head = pieces->v[first], *end = pieces->v[last];
    size_t size = job_parts_text_size(end->text.data, end->job.name_end);

    for (int i = first + 1; i < last; i++) {
        const struct strbuf *text = &pieces->v[i]->text;

        size += job_parts_text_size(text->data, text->data + text->len);
    }
    return job_parts_name_fits(head->words, head->text.data + head->text.len, size);
}

/* Those of the closings that a job would have if its record were at an end. They are other's. */
static unsigned closings_lacked(const struct piece *job, const struct piece *other,
                                unsigned closings)
{
    unsigned lacked = closings & ~job->job.closings;

    if (!job->job.is_batch)
        lacked &= ~(unsigned)CLOSING_STDIO;
    if (other->kind == PIECE_JOB) /* in a release that has no Power, it is that job's own text */
        lacked &= ~(unsigned)CLOSING_POWER;
    if (job->job.closings & CLOSING_STDIO) /* then the line of WorkDir was deleted */
        lacked &= ~(unsigned)CLOSING_WORK_DIR;
    return lacked;
}

/* Whether a piece that is no job of its own has keys that Slurm has yet to print for the job. */
static bool has_rest_of(const struct piece *piece, const struct piece *job)
{
    if (piece->kind != PIECE_JOB && piece->job.has_core && (piece->job.keys & ~job->job.keys))
        return true;
    if (job->job.has_state && !job->job.has_core && piece->kind == PIECE_JOB)
        return false; /* both may be made by hand */
    return closings_lacked(job, piece, piece->closings);
}

/* Whether a piece has keys of a job's, though it is none, nor a comment or another real record. */
static bool has_keys_of_a_job(const struct piece *piece)
{
    if (piece->kind == PIECE_OTHER && *text_skip_blanks(piece->text.data) == '#')
        return false;
    return piece->job.has_core || (piece->closings && !piece_is_from_scontrol(piece));
}

/* The first piece is a job's, and the one at next starts another. But if the first lacks what the
 * other has, then that start is only text: of the first job's name, or of its comment. */
static int join_or_refuse(const struct lookahead *pieces, int next, struct error *err)
{
    const struct piece *job = pieces->v[0], *other = pieces->v[next];
    bool lacks_keys = (other->job.keys & ~job->job.keys) != 0;
    bool lacks_closings = closings_lacked(job, other, other->job.closings) != 0;

    if (!other->job.has_core || (!lacks_keys && !lacks_closings))
        return 0;
    if (fits_in_name(pieces, 0, next)) {
        bool is_set_apart = other->follows_blank_line || !other->job.has_lines;
        bool is_in_other_layout = job->line_count == 1 && other->job.has_lines;

        if (is_imitation(job, other))
            return next;
        if (!job->job.has_core && (!is_set_apart || is_in_other_layout))
            return next;
        return extent_refuse_partial_job(job, other, err);
    }
    if (!job->job.has_core || !lacks_closings)
        return 0;
    if (job->job.has_comment && !lacks_keys)
        return next;
    return extent_refuse_partial_job(job, other, err);
}

/* Whether Slurm has more to print for a job, whatever its release. */
static bool is_unfinished(const struct piece *job)
{
    unsigned last = job->job.is_batch ? CLOSING_STDIO : CLOSING_WORK_DIR;

    return !(job->job.closings & last) || !job->job.is_complete;
}

/* How far the keys go that Slurm has printed for the job of the first piece. */
static int find_rest_of_job(const struct lookahead *pieces, struct error *err)
{
    const struct piece *job = pieces->v[0];
    bool is_nearest_job = true;

    for (int i = 1; i < pieces->n; i++) {
        const struct piece *piece = pieces->v[i];

        if (piece->kind == PIECE_JOB && piece->job.has_state && !is_imitation(piece, job))
            return join_or_refuse(pieces, i, err);
        if (piece->kind == PIECE_JOB)
            is_nearest_job = false;
        if (is_nearest_job && has_keys_of_a_job(piece))
            return i;
        if (has_rest_of(piece, job) && (is_nearest_job || is_unfinished(job)))
            return i;
    }
    return 0;
}

/* The index of the first piece behind the one at index with a job's real body, or pieces->n. */
static int find_body(const struct lookahead *pieces, int index)
{
    do
        index++;
    while (index < pieces->n && !has_real_body(pieces->v[index], pieces->v[0]));
    return index;
}

/* Whether the id in the piece at index lies between those of the first job and of the job behind
 * the body. scontrol lists jobs by rising ids, but for the tasks of arrays. */
static bool is_in_order(const struct lookahead *pieces, int index, int body)
{
    int64_t id = text_number(piece_name(pieces->v[index]));
    int after = find_body(pieces, body);

    if (id <= text_number(piece_name(pieces->v[0])))
        return false;
    if (after == pieces->n || pieces->v[after]->kind != PIECE_JOB)
        return true;
    return id < text_number(piece_name(pieces->v[after]));
}

/* Each JobId between the first job and the next job's body may end the first job's last path or
 * comment, or may start the next job, whose name then holds the rest. Returns the index at which
 * the next job starts; 0 if no piece can start it. */
static int find_start_of_next_job(const struct lookahead *pieces, int body, struct error *err)
{
    int earliest = 0, latest = 0, in_order = 0;
    int count_in_order = 0;

    for (int i = body; i > 0; i--) {
        if (pieces->v[i]->kind != PIECE_JOB || !may_start_record(pieces->v[i], pieces->v[0]))
            continue;
        if (latest && !fits_in_name(pieces, i, body))
            break;
        earliest = i;
        latest = MAX(latest, i);
        if (is_in_order(pieces, i, body)) {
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
                     piece_name(pieces->v[0]), piece_name(pieces->v[earliest]),
                     piece_name(pieces->v[latest]));
}

static bool has_comment(const struct piece *record)
{
    return record->kind == PIECE_JOB ? record->job.has_comment : record->has_comment;
}

bool extent_may_end_in_text(const struct piece *record)
{
    if (!has_comment(record) && !(record->kind == PIECE_JOB && record->job.ends_in_text))
        return false;
    return piece_is_from_scontrol(record);
}

/* Whether a piece behind a record is no record that scontrol could have printed. */
static bool is_abridged(const struct piece *piece, const struct piece *before)
{
    if (piece->kind == PIECE_JOB && before->kind == PIECE_JOB)
        return is_imitation(piece, before);
    return !piece_is_from_scontrol(piece);
}

/* The index of the record that follows the first, or pieces->n. All between them is abridged. */
static int find_next_record(const struct lookahead *pieces, struct error *err)
{
    const struct piece *record = pieces->v[0];
    bool passed_a_job = false;
    int next = 1, body, start;

    for (; next < pieces->n && is_abridged(pieces->v[next], record); next++)
        passed_a_job |= pieces->v[next]->kind == PIECE_JOB;
    if (!passed_a_job || record->kind != PIECE_JOB)
        return next;
    body = find_body(pieces, 0);
    start = body < pieces->n ? find_start_of_next_job(pieces, body, err) : 0;
    return start == 0 ? next : MIN(start, next);
}

/* Whether an abridged piece is text of the record before it. next is the record behind it; NULL at
 * the end of the file. An abridged piece is otherwise made by hand, or cut short. */
static bool is_last_text(const struct lookahead *pieces, const struct piece *piece,
                         const struct piece *next)
{
    const struct piece *record = pieces->v[0];
    bool is_within_listing = next && next->kind == record->kind;
    bool has_own_listing = (pieces->listed & PIECE_BIT(piece->kind)) && piece->kind != record->kind;

    if (piece->kind == PIECE_OTHER)
        return is_within_listing && has_comment(record);
    if (is_within_listing || (next && next->kind == piece->kind && record->kind == PIECE_JOB))
        return true;
    if (piece->kind == PIECE_JOB && record->kind == PIECE_JOB &&
        job_parts_broken_lines(&piece->job, &record->job) > 1)
        return true;
    if (!may_start_record(piece, record) && piece->kind != PIECE_TOPOLOGY)
        return has_comment(record) || record->follows_blank_line;
    return has_own_listing && (next || has_comment(record));
}

/* Nothing of Slurm's follows a record's last path or comment, so only the pieces themselves can
 * show that they are part of it. */
static int find_last_text(const struct lookahead *pieces, struct error *err)
{
    int next, last = 0;

    if (!extent_may_end_in_text(pieces->v[0]))
        return 0;
    next = find_next_record(pieces, err);
    if (next < 0)
        return -1;
    for (int i = 1; i < next; i++) {
        if (is_last_text(pieces, pieces->v[i], next < pieces->n ? pieces->v[next] : NULL))
            last = i;
    }
    return last;
}

int extent_find(const struct lookahead *pieces, struct error *err)
{
    int count = 0;

    if (pieces->v[0]->kind == PIECE_JOB)
        count = find_rest_of_job(pieces, err);
    return count != 0 ? count : find_last_text(pieces, err);
}
