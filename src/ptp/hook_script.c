/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writing the Perl script of the hook. */
#include "ptp/hook.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "util/text.h"
#include "util/xalloc.h"

static const char heading[] =
    "# Written by \"lml_slurm hook install\"; \"lml_slurm hook remove\" takes it away.\n";

/* The rest of the script, which runs @command. */
static const char body[] =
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
    "1;\n";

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

/* The caller frees the result. Not realpath(): a cache may not exist yet, and a link is to be
 * followed at each poll. */
static char *absolute_path(const char *path)
{
    char *folder = *path == '/' ? NULL : getcwd(NULL, 0);
    char *absolute = folder ? xasprintf("%s/%s", folder, path) : xstrdup(path);

    free(folder);
    return absolute;
}

static int check_path(const struct hook_option *option, struct error *err)
{
    if (text_equal(option->value, "-"))
        return error_set(err, "--%s: a poll's standard input is its request; name a file",
                         option->name);
    if (!option->may_be_absent && access(option->value, R_OK) < 0)
        return error_set(err, "%s: %s", option->value, strerror(errno));
    return 0;
}

static void append_option(struct strbuf *out, const struct hook_option *option)
{
    char *path = option->is_path ? absolute_path(option->value) : NULL;
    struct strbuf word = { 0 };

    strbuf_printf(&word, "--%s", option->name);
    if (option->value)
        strbuf_printf(&word, "=%s", text_or(path, option->value));
    append_quoted(out, word.data);
    strbuf_release(&word);
    free(path);
}

static int append_command(struct strbuf *out, const struct hook_options *options, struct error *err)
{
    char *program = realpath("/proc/self/exe", NULL);

    if (!program)
        return error_set(err, "cannot find this program: %s", strerror(errno));
    strbuf_puts(out, "my @command = (");
    append_quoted(out, program);
    free(program);
    strbuf_puts(out, ", 'driver'");
    for (int i = 0; i < options->n; i++) {
        if (options->v[i].is_path && check_path(&options->v[i], err) < 0)
            return -1;
        strbuf_puts(out, ", ");
        append_option(out, &options->v[i]);
    }
    strbuf_puts(out, ");\n");
    return 0;
}

/* PTP's shell may not load the user's environment modules. */
static void append_slurm_conf(struct strbuf *out)
{
    const char *slurm_conf = getenv("SLURM_CONF");
    char *path;

    if (!slurm_conf || !*slurm_conf)
        return;
    path = absolute_path(slurm_conf);
    strbuf_puts(out, "$ENV{SLURM_CONF} ||= ");
    append_quoted(out, path);
    strbuf_puts(out, ";\n");
    free(path);
}

int hook_script_write(struct strbuf *out, const struct hook_options *options, struct error *err)
{
    strbuf_puts(out, heading);
    if (append_command(out, options, err) < 0)
        return -1;
    append_slurm_conf(out);
    strbuf_puts(out, body);
    return 0;
}
