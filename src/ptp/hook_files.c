/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/hook_files.h"

#include <string.h>

#include "ptp/perl_options.h"
#include "util/text.h"

#define NOTE_NEW_FILE " (new file)"
#define NOTE_NO_NEWLINE " (after a line with no end)"

/* Between single quotes, Perl takes every other byte as it is. */
static void append_quoted(struct strbuf *out, const char *text)
{
    strbuf_putc(out, '\'');
    for (; *text; text++) {
        if (*text == '\'' || *text == '\\')
            strbuf_putc(out, '\\');
        strbuf_putc(out, *text);
    }
    strbuf_putc(out, '\'');
}

void hook_script(struct strbuf *out, const struct names *command, const char *slurm_conf)
{
    strbuf_puts(
        out, "# Written by \"lml_slurm hook install\"; \"lml_slurm hook remove\" takes it away.\n"
             "my @command = (");
    for (int i = 0; i < command->n; i++) {
        strbuf_puts(out, i ? ", " : "");
        append_quoted(out, command->v[i]);
    }
    strbuf_puts(out, ");\n");
    if (slurm_conf) {
        strbuf_puts(out, "$ENV{SLURM_CONF} ||= ");
        append_quoted(out, slurm_conf);
        strbuf_puts(out, ";\n");
    }
    strbuf_puts(out,
                "\n"
                "sub hand_over {\n"
                "    exec { $command[0] } @command, @_\n"
                "      or print STDERR \"cannot run $command[0]: $!\\n\";\n"
                "    sleep 5;    # or PTP would poll again at once\n"
                "    exit 2;\n"
                "}\n"
                "hand_over() unless caller;\n"
                "\n"
                "# In package DB, eval sees the variables of the caller, LML_da_driver.pl. So we\n"
                "# find the request wherever a tmpdir option has put it.\n"
                "package DB;\n"
                "$main::check_functions->{" HOOK_RMS "} = sub {\n"
                "    my ($tmp, $tmp_is_new, $perm, $output, $demo) =\n"
                "      eval '$tmpdir, $removetmpdir, $permdir, $outputfile, $options{demo}';\n"
                "    open(STDIN, '<', \"$tmp/request.xml\") or open(STDIN, '<', '/dev/null');\n"
                "    unlink \"$tmp/request.xml\";\n"
                "    rmdir $tmp if $tmp_is_new;\n"
                "    rmdir $perm;\n"
                "    main::hand_over($demo ? '--anonymize' : (), '--', '-', $output || '-');\n"
                "};\n"
                "1;\n");
}

/* Perl reads the file from top to bottom, and lets it override the request. A fresh cache or a
 * rawfile would make it bypass the hook; our driver reads the user's own lines for those. */
void hook_add_options(struct strbuf *text, bool existed)
{
    bool unended = text->len && text->data[text->len - 1] != '\n';

    strbuf_printf(
        text, "%s" HOOK_BEGIN "%s\nrms=" HOOK_RMS "\ncache=0\nrawfile=0\nquiet=1\n" HOOK_END "\n",
        unended ? "\n" : "",
        unended   ? NOTE_NO_NEWLINE
        : existed ? ""
                  : NOTE_NEW_FILE);
}

const char *hook_options_after(const char *text)
{
    const char *begin = strstr(text, HOOK_BEGIN), *end = begin ? strstr(begin, HOOK_END) : NULL;

    if (!end)
        return NULL;
    end = strchrnul(end, '\n');
    return *end ? end + 1 : end;
}

bool hook_remove_options(struct strbuf *text)
{
    const char *rest = hook_options_after(strbuf_str(text)), *note;
    char *begin;
    bool created;

    if (!rest)
        return true;
    begin = strstr(text->data, HOOK_BEGIN);
    note = begin + strlen(HOOK_BEGIN);
    created = text_after(note, NOTE_NEW_FILE);
    if (text_after(note, NOTE_NO_NEWLINE) && begin > text->data && !*rest)
        begin--;
    memmove(begin, rest, strlen(rest) + 1);
    strbuf_truncate(text, strlen(text->data));
    return !created || text->len > 0;
}
