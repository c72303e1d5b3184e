/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/hook.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "ptp/hook_block.h"
#include "ptp/hook_trial.h"
#include "ptp/perl_options.h"
#include "util/outfile.h"
#include "util/xalloc.h"

/* Eclipse keeps the scheme of the last answer, and the Perl server cannot find its jobs' nodes in
 * ours. Only a new monitor forgets it. */
#define REMOVAL_REPORT                                                                             \
    "Removed. PTP's next poll goes to its Perl server.\n"                                          \
    "A monitor that lml_slurm has answered keeps our layout, in which that server\n"               \
    "misplaces the jobs. In Eclipse's Monitors view, choose Stop Monitor and Remove\n"             \
    "Monitor, then Add Monitor and Start Monitor.\n"

/* Each lies in the one before. */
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

/* Byte for byte, since it is to be written back unchanged. */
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

static enum hook_block_state block_state(const struct hook *hook)
{
    return hook_block_state(strbuf_str(&hook->options_text));
}

static int load_options_file(struct hook *hook, struct error *err)
{
    if (read_options_file(hook, err) < 0)
        return -1;
    if (strlen(strbuf_str(&hook->options_text)) != hook->options_text.len)
        return error_set(err, "%s: it has NUL bytes; save it as plain text", hook->options_path);
    hook->options_as_read = xstrdup(strbuf_str(&hook->options_text));
    if (block_state(hook) == HOOK_BLOCK_UNENDED)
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
    bool file_was_only_ours = hook_block_remove(&hook->options_text);
    bool user_has_file = hook->options_file_exists && !file_was_only_ours;

    hook_block_add(&hook->options_text, user_has_file);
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
    bool file_was_only_ours = hook_block_remove(&hook->options_text);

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
    bool has_block = block_state(hook) != HOOK_BLOCK_ABSENT;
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
    enum hook_block_state block = block_state(hook);
    bool has_script = access(hook->script_path, R_OK) == 0;

    if (block == HOOK_BLOCK_ABSENT && !has_script)
        return "The hook is not installed";
    if (block == HOOK_BLOCK_ABSENT)
        return "The hook's lines in " PERL_OPTIONS_FILE " are missing";
    if (!has_script)
        return "The hook's script is missing";
    if (block == HOOK_BLOCK_OVERRIDDEN)
        return "Later lines in " PERL_OPTIONS_FILE " override the hook's rms, cache or rawfile";
    return NULL;
}

int hook_status(const struct hook *hook, FILE *report, struct error *err)
{
    const char *fault = find_fault(hook);

    if (!fault)
        return hook_trial(hook->folders[FOLDER_OF_PTP], report, err);
    fprintf(report, "%s; run \"lml_slurm hook install\".\n", fault);
    return 0;
}
