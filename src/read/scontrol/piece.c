/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/piece.h"

#include <stdlib.h>
#include <string.h>

#include "read/slurm/topology_conf.h"
#include "util/bounds.h"
#include "util/text.h"

/* Room for a job that lists its CPUs on each of MAX_NODES nodes. */
enum {
    MAX_RECORD_BYTES = 4 * MAX_LINE_BYTES,
    MAX_RECORD_KEYS = 8 * MAX_NODES
};

static bool second_word_starts(const char *line, const char *key)
{
    line += strcspn(line, TEXT_BLANKS);
    return text_after(line + strspn(line, " \t"), key);
}

enum piece_kind piece_kind_of(const char *line)
{
    if (text_after(line, "NodeName=")) /* with CoreIDs, it is a line of a reservation's record */
        return second_word_starts(line, "CoreIDs=") ? PIECE_OTHER : PIECE_NODE;
    if (text_after(line, "JobId="))
        return PIECE_JOB;
    if (text_after(line, "PartitionName="))
        return PIECE_PARTITION;
    if (text_after(line, "Configuration data as of"))
        return PIECE_CONFIG;
    if (text_after(line, "StepId="))
        return PIECE_UNUSED;
    if (text_after(line, "ReservationName=") && text_line_has(line, " StartTime="))
        return PIECE_RESERVATION; /* without the time, it is a line of a node's record */
    if (text_after(line, "LicenseName="))
        return PIECE_LICENSE;
    return topology_conf_starts_entry(line) ? PIECE_TOPOLOGY : PIECE_OTHER;
}

void piece_reset(struct piece *piece, enum piece_kind kind, int first_line, bool follows_blank_line)
{
    strbuf_truncate(&piece->text, 0);
    *piece = (struct piece){ .kind = kind,
                             .text = piece->text,
                             .first_line = first_line,
                             .follows_blank_line = follows_blank_line,
                             .buffer = piece->buffer,
                             .job_words = piece->job_words };
}

void piece_release(struct piece *piece)
{
    strbuf_release(&piece->text);
    keyvalue_buffer_release(&piece->buffer);
    free(piece->job_words.v);
    *piece = (struct piece){ 0 };
}

static bool append(struct piece *piece, const char *text)
{
    strbuf_puts(&piece->text, text);
    for (const char *equals = strchr(text, '='); equals; equals = strchr(equals + 1, '='))
        piece->key_count++;
    return piece->text.len <= MAX_RECORD_BYTES && piece->key_count <= MAX_RECORD_KEYS;
}

static int indent_of(const char *line)
{
    return (int)(text_skip_blanks(line) - line);
}

bool piece_add_line(struct piece *piece, const char *line)
{
    bool fits = append(piece, line);

    strbuf_putc(&piece->text, '\n');
    if (!*text_skip_blanks(line))
        return fits;
    piece->line_count++;
    if (piece->line_count == 1)
        piece->first_indent = indent_of(line);
    if (piece->line_count == 2)
        piece->key_indent = indent_of(line);
    if (piece->kind == PIECE_NODE || piece->kind == PIECE_RESERVATION)
        piece->has_comment |= strstr(line, " Comment=") || strstr(line, " Extra=");
    return fits;
}

bool piece_append(struct piece *piece, const struct piece *next)
{
    piece->line_count += next->line_count;
    return append(piece, strbuf_str(&next->text));
}

void piece_examine(struct piece *piece, bool may_be_of_job)
{
    piece->words = keyvalues_split(&piece->buffer, strbuf_str(&piece->text));
    if (!may_be_of_job)
        return;
    piece->job = job_parts_find(piece->words, &piece->job_words);
    piece->closings = job_parts_closings_in(piece->words);
}

bool piece_is_continued_by(const struct piece *piece, const char *line)
{
    if (piece->kind != PIECE_NODE || piece->key_indent <= piece->first_indent)
        return false;
    return indent_of(line) > piece->key_indent;
}

bool piece_is_from_scontrol(const struct piece *piece)
{
    struct keyvalues words = piece->words;

    switch (piece->kind) {
    case PIECE_JOB:
        return piece->job.has_core;
    case PIECE_NODE:
        return keyvalues_have(words, "CoresPerSocket") && keyvalues_have(words, "ThreadsPerCore");
    case PIECE_PARTITION:
        return keyvalues_have(words, "AllowGroups") && keyvalues_have(words, "State");
    case PIECE_RESERVATION:
        return keyvalues_have(words, "Duration") && keyvalues_have(words, "Users");
    case PIECE_LICENSE:
        return keyvalues_have(words, "Used") && keyvalues_have(words, "Free");
    case PIECE_CONFIG:
        return strstr(piece->text.data, "SLURM_VERSION");
    case PIECE_UNUSED:
        return keyvalues_have(words, "UserId") && keyvalues_have(words, "State");
    default:
        return false;
    }
}

const char *piece_name(const struct piece *piece)
{
    return piece->words.n > 0 ? piece->words.v[0].value : "";
}
