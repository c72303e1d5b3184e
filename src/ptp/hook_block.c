/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/hook_block.h"

#include <string.h>

#include "ptp/hook_script.h"
#include "ptp/perl_options.h"
#include "util/text.h"

/* What may follow HOOK_BEGIN on its line. */
#define MARK_NEW_FILE " (new file)"
#define MARK_NO_NEWLINE " (after a line with no end)"

/* Perl reads the file from top to bottom, and lets it override the request. A fresh cache or a
 * rawfile would make it bypass the hook; our driver reads the user's own lines for those. */
#define BLOCK_SETTINGS "rms=" HOOK_RMS "\ncache=0\nrawfile=0\nquiet=1\n"

/* NULL unless there is a whole block. */
static const char *text_after_block(const char *text)
{
    const char *begin = strstr(text, HOOK_BEGIN);
    const char *end = begin ? strstr(begin, HOOK_END) : NULL;

    if (!end)
        return NULL;
    end = strchrnul(end, '\n');
    return *end ? end + 1 : end;
}

static bool later_lines_bypass_hook(const char *lines)
{
    struct perl_options options = { 0 };
    bool bypasses;

    perl_options_parse(&options, BLOCK_SETTINGS);
    perl_options_parse(&options, lines);
    bypasses = !text_equal(options.values[PERL_RMS], HOOK_RMS) ||
               perl_options_on(&options, PERL_CACHE) || perl_options_on(&options, PERL_RAWFILE);
    perl_options_release(&options);
    return bypasses;
}

enum hook_block_state hook_block_state(const char *text)
{
    const char *later = text_after_block(text);

    if (!later)
        return strstr(text, HOOK_BEGIN) ? HOOK_BLOCK_UNENDED : HOOK_BLOCK_ABSENT;
    return later_lines_bypass_hook(later) ? HOOK_BLOCK_OVERRIDDEN : HOOK_BLOCK_IN_FORCE;
}

void hook_block_add(struct strbuf *text, bool file_exists)
{
    bool lacks_newline = text->len > 0 && text->data[text->len - 1] != '\n';

    if (lacks_newline)
        strbuf_puts(text, "\n" HOOK_BEGIN MARK_NO_NEWLINE);
    else if (file_exists)
        strbuf_puts(text, HOOK_BEGIN);
    else
        strbuf_puts(text, HOOK_BEGIN MARK_NEW_FILE);
    strbuf_puts(text, "\n" BLOCK_SETTINGS HOOK_END "\n");
}

bool hook_block_remove(struct strbuf *text)
{
    const char *later = text_after_block(strbuf_str(text));
    const char *mark;
    char *begin;
    bool file_is_ours;

    if (!later)
        return false;
    begin = strstr(text->data, HOOK_BEGIN);
    mark = begin + strlen(HOOK_BEGIN);
    file_is_ours = text_after(mark, MARK_NEW_FILE) != NULL;
    /* The newline that was added goes too, unless later lines now need it. */
    if (text_after(mark, MARK_NO_NEWLINE) && begin > text->data && !*later)
        begin--;
    memmove(begin, later, strlen(later) + 1);
    strbuf_truncate(text, strlen(text->data));
    return file_is_ours && text->len == 0;
}
