/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/fragment.h"

#include <stdlib.h>
#include <string.h>

#include "read/scontrol/assoc_mgr.h"
#include "read/slurm/topology.h"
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

enum fragment_kind fragment_kind_of(const char *line)
{
    if (text_after(line, "NodeName=")) /* with CoreIDs, the line belongs to a reservation */
        return second_word_starts(line, "CoreIDs=") ? FRAGMENT_OTHER : FRAGMENT_NODE;
    if (text_after(line, "JobId="))
        return FRAGMENT_JOB;
    if (text_after(line, "PartitionName="))
        return FRAGMENT_PARTITION;
    if (text_after(line, "Configuration data as of"))
        return FRAGMENT_CONFIG;
    if (text_after(line, "StepId="))
        return FRAGMENT_UNUSED;
    if (text_after(line, "ReservationName=") && text_line_has(line, " StartTime="))
        return FRAGMENT_RESERVATION; /* without the time, the line belongs to a node */
    if (text_after(line, "LicenseName="))
        return FRAGMENT_LICENSE;
    if (assoc_mgr_starts_record(line))
        return FRAGMENT_ASSOC_MGR;
    return topology_conf_starts_entry(line) ? FRAGMENT_TOPOLOGY : FRAGMENT_OTHER;
}

void fragment_reset(struct fragment *fragment, enum fragment_kind kind, int first_line,
                    bool follows_blank_line)
{
    strbuf_truncate(&fragment->text, 0);
    *fragment = (struct fragment){ .kind = kind,
                                   .text = fragment->text,
                                   .first_line = first_line,
                                   .follows_blank_line = follows_blank_line,
                                   .buffer = fragment->buffer,
                                   .job_words = fragment->job_words };
}

void fragment_release(struct fragment *fragment)
{
    strbuf_release(&fragment->text);
    keyvalue_buffer_release(&fragment->buffer);
    free(fragment->job_words.v);
    *fragment = (struct fragment){ 0 };
}

static bool append(struct fragment *fragment, const char *text)
{
    strbuf_puts(&fragment->text, text);
    for (const char *equals = strchr(text, '='); equals; equals = strchr(equals + 1, '='))
        fragment->key_count++;
    return fragment->text.len <= MAX_RECORD_BYTES && fragment->key_count <= MAX_RECORD_KEYS;
}

static int indent_of(const char *line)
{
    return (int)(text_skip_blanks(line) - line);
}

bool fragment_add_line(struct fragment *fragment, const char *line)
{
    bool fits = append(fragment, line);

    strbuf_putc(&fragment->text, '\n');
    if (!*text_skip_blanks(line))
        return fits;
    fragment->line_count++;
    if (fragment->line_count == 1)
        fragment->first_indent = indent_of(line);
    if (fragment->line_count == 2)
        fragment->key_indent = indent_of(line);
    if (fragment->kind == FRAGMENT_NODE || fragment->kind == FRAGMENT_RESERVATION)
        fragment->has_comment |= strstr(line, " Comment=") || strstr(line, " Extra=");
    if (fragment->kind == FRAGMENT_ASSOC_MGR)
        fragment->has_comment |= strstr(line, " Comment=") && !strstr(line, " Comment=(null)");
    return fits;
}

bool fragment_append(struct fragment *fragment, const struct fragment *next)
{
    fragment->line_count += next->line_count;
    fragment->appended_count++;
    return append(fragment, strbuf_str(&next->text));
}

void fragment_examine(struct fragment *fragment, bool may_be_of_job)
{
    fragment->words = keyvalues_split(&fragment->buffer, strbuf_str(&fragment->text));
    if (!may_be_of_job)
        return;
    fragment->job = job_parts_find(fragment->words, &fragment->job_words);
    fragment->end_keys = job_parts_end_keys_in(fragment->words);
}

bool fragment_is_continued_by(const struct fragment *fragment, const char *line)
{
    if (fragment->kind != FRAGMENT_NODE || fragment->key_indent <= fragment->first_indent)
        return false;
    return indent_of(line) > fragment->key_indent;
}

bool fragment_is_from_scontrol(const struct fragment *fragment)
{
    struct keyvalues words = fragment->words;

    switch (fragment->kind) {
    case FRAGMENT_JOB:
        return fragment->job.is_from_scontrol;
    case FRAGMENT_NODE:
        return keyvalues_have(words, "CoresPerSocket") && keyvalues_have(words, "ThreadsPerCore");
    case FRAGMENT_PARTITION:
        return keyvalues_have(words, "AllowGroups") && keyvalues_have(words, "State");
    case FRAGMENT_RESERVATION:
        return keyvalues_have(words, "Duration") && keyvalues_have(words, "Users");
    case FRAGMENT_LICENSE:
        return keyvalues_have(words, "Used") && keyvalues_have(words, "Free");
    case FRAGMENT_CONFIG:
        return strstr(fragment->text.data, "SLURM_VERSION");
    case FRAGMENT_ASSOC_MGR:
        return assoc_mgr_is_whole(fragment->text.data, words);
    case FRAGMENT_UNUSED:
        return keyvalues_have(words, "UserId") && keyvalues_have(words, "State");
    default:
        return false;
    }
}

const char *fragment_name(const struct fragment *fragment)
{
    return fragment->words.n > 0 ? fragment->words.v[0].value : "";
}
