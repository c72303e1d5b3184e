/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/hook.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "ptp/perl_options.h"
#include "util/outfile.h"
#include "util/subprocess.h"
#include "util/text.h"
#include "util/xalloc.h"

/* --- The block of lines in .LML_da_options that sends Perl to the script */

/* What may follow HOOK_BEGIN on its line. */
#define MARK_NEW_FILE " (new file)"
#define MARK_NO_NEWLINE " (after a line with no end)"

/* Perl reads the file from top to bottom, and lets the file override the request. A fresh cache or
 * a rawfile would make Perl bypass the hook, so the block turns both off. Our driver takes those
 * two settings from the user's own lines. */
#define BLOCK_SETTINGS "rms=" HOOK_RMS "\ncache=0\nrawfile=0\nquiet=1\n"

enum block_state {
    BLOCK_ABSENT,
    BLOCK_UNENDED,    /* the block's last line is missing */
    BLOCK_OVERRIDDEN, /* later lines undo the block */
    BLOCK_IN_FORCE
};

/* The lines behind the block; NULL unless there is a whole block. */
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

static enum block_state block_state_of(const char *text)
{
    const char *later = text_after_block(text);

    if (!later)
        return strstr(text, HOOK_BEGIN) ? BLOCK_UNENDED : BLOCK_ABSENT;
    return later_lines_bypass_hook(later) ? BLOCK_OVERRIDDEN : BLOCK_IN_FORCE;
}

/* Append the block. Its first line records what block_remove() needs to restore the file
 * exactly. */
static void block_add(struct strbuf *text, bool file_exists)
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

/* Take the block out, if there is one. Returns whether the file was made only to hold the block,
 * and is now empty. */
static bool block_remove(struct strbuf *text)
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

/* --- A trial poll through the installed hook, made the way PTP makes one */

#define PERL_SERVER "LML_da_driver.pl"
#define EMPTY_REQUEST "<lml:lgui xmlns:lml=\"http://eclipse.org/ptp/lml\">\n</lml:lgui>\n"
#define OUR_SIGNATURE "\"generator\" value=\"lml_slurm\""

enum {
    TRIAL_TIMEOUT_S = 120
};

/* text must be short enough to fit in a pipe. */
static int put_on_stdin(const char *text)
{
    int ends[2];

    if (pipe(ends) < 0)
        return -1;
    if (write(ends[1], text, strlen(text)) < 0)
        return -1;
    close(ends[1]);
    return dup2(ends[0], STDIN_FILENO);
}

/* Runs in the subprocess. Until PTP has uploaded its server, our script is tried alone. */
static int exec_perl(const void *ptp_folder)
{
    const char *script;

    if (chdir(ptp_folder) < 0)
        return EXIT_FAILURE;
    if (put_on_stdin(EMPTY_REQUEST) < 0)
        return EXIT_FAILURE;
    script = access(PERL_SERVER, F_OK) == 0 ? PERL_SERVER : HOOK_SCRIPT_PATH;
    return subprocess_exec((const char *[]){ "perl", script, NULL });
}

/* Returns whether lml_slurm answered. */
static bool report_outcome(const struct subprocess *perl, FILE *report)
{
    struct error said;

    subprocess_describe(perl, &said);
    if (perl->exit_code != 0) {
        fprintf(report, "Installed, but a trial poll fails: %s\n", said.text);
        return false;
    }
    if (!strstr(strbuf_str(&perl->out), OUR_SIGNATURE)) {
        fputs("Installed, but PTP's Perl server answered a trial poll; "
              "run \"lml_slurm hook install\" again.\n",
              report);
        return false;
    }
    fprintf(report, "Installed, and a trial poll works: the answer has %zu bytes.\n",
            perl->out.len);
    if (perl->log.len > 0)
        fprintf(report, "It says: %s\n", said.text);
    return true;
}

/* Poll in PTP's folder, and tell the user on report how the poll went. Returns 1 if lml_slurm
 * answered, 0 if not, or -1 with err filled if no poll could be started. */
static int try_poll(const char *ptp_folder, FILE *report, struct error *err)
{
    struct subprocess perl = { 0 };
    int64_t deadline = subprocess_deadline(TRIAL_TIMEOUT_S);
    bool works;

    if (subprocess_call(&perl, exec_perl, ptp_folder, deadline, err) < 0)
        return -1;
    works = report_outcome(&perl, report);
    subprocess_release(&perl);
    return works ? 1 : 0;
}

/* --- The hook's files */

/* Eclipse keeps the scheme of the last answer, and the Perl server cannot find its jobs' nodes in
 * our scheme. Only a new monitor forgets the scheme. */
#define REMOVAL_REPORT                                                                             \
    "Removed. PTP's next poll goes to its Perl server.\n"                                          \
    "A monitor that lml_slurm has answered keeps our layout, in which that server\n"               \
    "misplaces the jobs. In Eclipse's Monitors view, choose Stop Monitor and Remove\n"             \
    "Monitor, then Add Monitor and Start Monitor.\n"

/* Each folder lies in the one before. */
enum {
    FOLDER_OF_PTP,
    FOLDER_OF_ALL_RMS,
    FOLDER_OF_SCRIPT,
    FOLDER_COUNT
};

struct hook {
    char *folders[FOLDER_COUNT];
    char *script_path, *options_path;
    char *options_as_read;
    struct strbuf options_text; /* as it is being edited */
    bool options_file_exists;
};

/* Read byte for byte, since the user's lines are to be written back unchanged. */
static int read_options_file(struct hook *hook, struct error *err)
{
    FILE *file = fopen(hook->options_path, "re");
    int rc = 0;

    if (!file && errno == ENOENT)
        return 0;
    if (!file)
        return error_set(err, "%s: %s", hook->options_path, strerror(errno));
    hook->options_file_exists = true;
    for (int c = getc(file); c != EOF; c = getc(file))
        strbuf_putc(&hook->options_text, (char)c);
    if (ferror(file))
        rc = error_set(err, "%s: %s", hook->options_path, strerror(errno));
    fclose(file);
    return rc;
}

static int load_options_file(struct hook *hook, struct error *err)
{
    if (read_options_file(hook, err) < 0)
        return -1;
    if (strlen(strbuf_str(&hook->options_text)) != hook->options_text.len)
        return error_set(err, "%s: it has NUL bytes; save it as plain text", hook->options_path);
    hook->options_as_read = xstrdup(strbuf_str(&hook->options_text));
    if (block_state_of(strbuf_str(&hook->options_text)) == BLOCK_UNENDED)
        return error_set(err,
                         "%s: the line \"%s\" is missing; put it back behind the hook's settings",
                         hook->options_path, HOOK_END);
    return 0;
}

struct hook *hook_open(struct error *err)
{
    const char *home = getenv("HOME");
    struct hook *hook;
    char *ptp_folder;

    if (!home || !*home) {
        error_format(err, "HOME is not set");
        return NULL;
    }
    ptp_folder = xasprintf("%s/.eclipsesettings", home);
    hook = xcalloc(1, sizeof *hook);
    hook->folders[FOLDER_OF_PTP] = ptp_folder;
    hook->folders[FOLDER_OF_ALL_RMS] = xasprintf("%s/rms", ptp_folder);
    hook->folders[FOLDER_OF_SCRIPT] = xasprintf("%s/rms/" HOOK_RMS, ptp_folder);
    hook->script_path = xasprintf("%s/" HOOK_SCRIPT_PATH, ptp_folder);
    hook->options_path = xasprintf("%s/" PERL_OPTIONS_FILE, ptp_folder);
    if (load_options_file(hook, err) < 0) {
        hook_close(hook);
        return NULL;
    }
    return hook;
}

void hook_close(struct hook *hook)
{
    if (!hook)
        return;
    for (int i = 0; i < FOLDER_COUNT; i++)
        free(hook->folders[i]);
    free(hook->script_path);
    free(hook->options_path);
    free(hook->options_as_read);
    strbuf_release(&hook->options_text);
    free(hook);
}

static int save_script(const struct hook *hook, const char *script, struct error *err)
{
    for (int i = 0; i < FOLDER_COUNT; i++) {
        if (mkdir(hook->folders[i], 0777) < 0 && errno != EEXIST)
            return error_set(err, "cannot make %s: %s", hook->folders[i], strerror(errno));
    }
    return outfile_save(hook->script_path, NULL, script, err);
}

static int install_script(const struct hook *hook, const struct hook_options *options,
                          struct error *err)
{
    struct strbuf script = { 0 };
    int rc = hook_script_write(&script, options, err);

    if (rc == 0)
        rc = save_script(hook, script.data, err);
    strbuf_release(&script);
    return rc;
}

static int install_block(struct hook *hook, struct error *err)
{
    bool file_was_only_ours = block_remove(&hook->options_text);
    bool user_has_file = hook->options_file_exists && !file_was_only_ours;

    block_add(&hook->options_text, user_has_file);
    return outfile_save(hook->options_path, hook->options_as_read, hook->options_text.data, err);
}

int hook_install(struct hook *hook, const struct hook_options *options, FILE *report,
                 struct error *err)
{
    if (install_script(hook, options, err) < 0)
        return -1;
    if (install_block(hook, err) < 0)
        return -1;
    fputs("Installed. PTP's next poll goes to lml_slurm; \"lml_slurm hook status\" tries one.\n",
          report);
    return 0;
}

static int remove_file(const char *path, struct error *err)
{
    if (unlink(path) < 0 && errno != ENOENT)
        return error_set(err, "cannot remove %s: %s", path, strerror(errno));
    return 0;
}

static int remove_block(struct hook *hook, struct error *err)
{
    bool file_was_only_ours = block_remove(&hook->options_text);

    if (file_was_only_ours)
        return remove_file(hook->options_path, err);
    return outfile_save(hook->options_path, hook->options_as_read, hook->options_text.data, err);
}

static void remove_empty_folders(const struct hook *hook)
{
    for (int i = FOLDER_COUNT - 1; i >= 0; i--)
        rmdir(hook->folders[i]);
}

int hook_remove(struct hook *hook, FILE *report, struct error *err)
{
    bool has_block = block_state_of(strbuf_str(&hook->options_text)) != BLOCK_ABSENT;
    bool has_script = access(hook->script_path, F_OK) == 0;

    if (has_block && remove_block(hook, err) < 0)
        return -1;
    if (remove_file(hook->script_path, err) < 0)
        return -1;
    if (has_script)
        remove_empty_folders(hook);
    if (has_block || has_script)
        fputs(REMOVAL_REPORT, report);
    else
        fputs("The hook was not installed.\n", report);
    return 0;
}

/* What is wrong with the hook's files; NULL if nothing is. */
static const char *find_fault(const struct hook *hook)
{
    enum block_state block = block_state_of(strbuf_str(&hook->options_text));
    bool has_script = access(hook->script_path, R_OK) == 0;

    if (block == BLOCK_ABSENT && !has_script)
        return "The hook is not installed";
    if (block == BLOCK_ABSENT)
        return "The hook's lines in " PERL_OPTIONS_FILE " are missing";
    if (!has_script)
        return "The hook's script is missing";
    if (block == BLOCK_OVERRIDDEN)
        return "Later lines in " PERL_OPTIONS_FILE " override the hook's rms, cache or rawfile";
    return NULL;
}

int hook_status(const struct hook *hook, FILE *report, struct error *err)
{
    const char *fault = find_fault(hook);

    if (!fault)
        return try_poll(hook->folders[FOLDER_OF_PTP], report, err);
    fprintf(report, "%s; run \"lml_slurm hook install\".\n", fault);
    return 0;
}
