/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/piece.h"

#include <string.h>

#include "read/slurm/topology_conf.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

/* Room for a job that lists its CPUs on each of MAX_NODES nodes. */
enum {
    MAX_RECORD_BYTES = 4 * MAX_LINE_BYTES,
    MAX_RECORD_KEYS = 8 * MAX_NODES
};

enum landmark {
    HAS_USER = 1 << 0,
    HAS_STATE = 1 << 1,
    HAS_PARTITION = 1 << 2,
    HAS_SIZE = 1 << 3,
    HAS_BODY = HAS_USER | HAS_STATE | HAS_PARTITION | HAS_SIZE,
    HAS_TAIL = 1 << 4,   /* free text begins */
    HAS_CLOSING = 1 << 5 /* a key that scontrol prints after the free text */
};

static const struct {
    const char *key;
    enum landmark landmark;
} landmarks[] = {
    { "UserId=", HAS_USER },    { "JobState=", HAS_STATE }, { "Partition=", HAS_PARTITION },
    { "NumNodes=", HAS_SIZE },  { "NumCPUs=", HAS_SIZE },   { "Command=", HAS_TAIL },
    { "WorkDir=", HAS_TAIL },   { "Comment=", HAS_TAIL },   { "Power=", HAS_CLOSING },
    { "StdOut=", HAS_CLOSING },
};

enum piece_kind piece_kind_of(const char *line)
{
    if (text_after(line, "NodeName=")) /* with CoreIDs, it is a line of a reservation's record */
        return text_line_has(line, " CoreIDs=") ? PIECE_NONE : PIECE_NODE;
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
    return topology_conf_starts_entry(line) ? PIECE_TOPOLOGY : PIECE_NONE;
}

void piece_reset(struct piece *piece, enum piece_kind kind, int first_line, bool follows_blank_line)
{
    strbuf_truncate(&piece->text, 0);
    *piece = (struct piece){ .kind = kind,
                             .text = piece->text,
                             .first_line = first_line,
                             .follows_blank_line = follows_blank_line };
}

static unsigned landmarks_in(const char *line)
{
    unsigned found = 0;

    for (line = text_skip_blanks(line); *line; line = text_skip_blanks(line)) {
        for (int i = 0; i < ARRAY_LEN(landmarks); i++) {
            if (text_after(line, landmarks[i].key))
                found |= landmarks[i].landmark;
        }
        line += strcspn(line, TEXT_BLANKS);
    }
    return found;
}

static bool has(const struct piece *piece, enum landmark wanted)
{
    return (piece->landmarks & wanted) == wanted;
}

static bool append(struct piece *piece, const char *text)
{
    strbuf_puts(&piece->text, text);
    for (const char *equals = strchr(text, '='); equals; equals = strchr(equals + 1, '='))
        piece->key_count++;
    return piece->text.len <= MAX_RECORD_BYTES && piece->key_count <= MAX_RECORD_KEYS;
}

bool piece_add_line(struct piece *piece, const char *line)
{
    bool fits = append(piece, line);

    strbuf_putc(&piece->text, '\n');
    piece->line_count++;
    if (piece->kind == PIECE_JOB)
        piece->landmarks |= landmarks_in(line);
    return fits;
}

bool piece_merge(struct piece *piece, const struct piece *next)
{
    if (!has(piece, HAS_BODY)) /* what looked like a tail before the body was part of the name */
        piece->landmarks &= HAS_BODY;
    piece->landmarks |= next->landmarks;
    piece->line_count += next->line_count;
    return append(piece, strbuf_str(&next->text));
}

bool piece_has_body(const struct piece *piece)
{
    return has(piece, HAS_BODY);
}

bool piece_stops_in_name(const struct piece *piece)
{
    return piece->kind == PIECE_JOB && !has(piece, HAS_STATE);
}

bool piece_stops_in_tail(const struct piece *piece)
{
    if (piece->kind != PIECE_JOB || piece->line_count == 1)
        return false;
    return has(piece, HAS_TAIL) && !has(piece, HAS_CLOSING);
}

bool piece_continues(const struct piece *before, const struct piece *next)
{
    /* Between records of several lines, scontrol leaves a blank one. */
    bool lacks_blank_line = before->line_count > 1 && !next->follows_blank_line;

    if (before->kind != PIECE_JOB || next->kind != PIECE_JOB)
        return false;
    if (!has(before, HAS_STATE)) /* with all else there, the line of the state was deleted */
        return !has(before, HAS_BODY & ~HAS_STATE);
    if (!has(before, HAS_BODY))
        return has(next, HAS_BODY) && lacks_blank_line;
    if (has(next, HAS_BODY) || !has(before, HAS_TAIL))
        return false;
    if (lacks_blank_line)
        return true;
    return !has(before, HAS_CLOSING) && has(next, HAS_CLOSING);
}

bool piece_is_ambiguous(const struct piece *before, const struct piece *next)
{
    if (before->kind != PIECE_JOB || next->kind != PIECE_JOB)
        return false;
    if (!has(before, HAS_BODY))
        return has(next, HAS_BODY); /* before may be the start of next's name */
    if (has(next, HAS_BODY) || !has(before, HAS_TAIL))
        return false;
    return !has(before, HAS_CLOSING) || has(next, HAS_CLOSING); /* next may end a comment */
}
