/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/hook_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/command.h"
#include "util/subprocess.h"
#include "util/text.h"
#include "util/xalloc.h"

#define PTP_DRIVER "LML_da_driver.pl"
#define SCRIPT_NAME "da_check_info_LML.pl"

enum {
    FOLDER_COUNT = 3,
    TRIAL_TIMEOUT_S = 120
};

struct hook {
    char *folders[FOLDER_COUNT]; /* PTP's, and on down to the script's */
    char *script, *options;
    struct strbuf options_text;
    bool options_exist;
};

static int open_hook(struct hook *hook, struct error *err)
{
    const char *home = getenv("HOME");
    FILE *file;
    int c, rc = 0;

    if (!home || !*home)
        return error_set(err, "HOME is not set");
    hook->folders[0] = xasprintf("%s/.eclipsesettings", home);
    hook->folders[1] = xasprintf("%s/rms", hook->folders[0]);
    hook->folders[2] = xasprintf("%s/" HOOK_RMS, hook->folders[1]);
    hook->script = xasprintf("%s/" SCRIPT_NAME, hook->folders[2]);
    hook->options = xasprintf("%s/" PERL_OPTIONS_FILE, hook->folders[0]);
    file = fopen(hook->options, "re"); /* byte for byte, as it is to be put back so */
    hook->options_exist = file != NULL;
    while (file && (c = getc(file)) != EOF)
        strbuf_putc(&hook->options_text, (char)c);
    if (file ? ferror(file) : errno != ENOENT)
        rc = error_set(err, "%s: %s", hook->options, strerror(errno));
    else if (strlen(strbuf_str(&hook->options_text)) != hook->options_text.len)
        rc = error_set(err, "%s: it has NUL bytes; save it as plain text", hook->options);
    else if (strstr(strbuf_str(&hook->options_text), HOOK_BEGIN) &&
             !hook_options_after(hook->options_text.data))
        rc = error_set(
            err, "%s: the line \"" HOOK_END "\" is missing; put it back behind the hook's settings",
            hook->options);
    if (file)
        fclose(file);
    return rc;
}

/* Not realpath(): a cache may not exist yet, and a link is to be followed at each poll. */
static char *absolute(const char *path)
{
    char *here = *path == '/' ? NULL : getcwd(NULL, 0);
    char *whole = xasprintf("%s%s%s", text_or(here, ""), here ? "/" : "", path);

    free(here);
    return whole;
}

static int add_option(struct names *command, struct strtab *words, const struct given *given,
                      struct error *err)
{
    char *path, *word;

    if (given->is_path && text_equal(given->value, "-"))
        return error_set(err, "--%s: a poll's standard input is its request; name a file",
                         given->name);
    if (given->is_path && !text_after(given->name, "cache") && access(given->value, R_OK) < 0)
        return error_set(err, "%s: %s", given->value, strerror(errno));
    path = given->is_path ? absolute(given->value) : NULL;
    word = xasprintf("--%s%s%s", given->name, given->value ? "=" : "",
                     text_or(path, text_or(given->value, "")));
    vec_push(command, strtab_intern(words, word));
    free(word);
    free(path);
    return 0;
}

static int make_script(const struct args *args, struct strbuf *script, struct error *err)
{
    char *program = realpath("/proc/self/exe", NULL);
    const char *conf = getenv("SLURM_CONF"); /* PTP's shell may not load the user's modules */
    char *whole_conf = conf && *conf ? absolute(conf) : NULL;
    struct names command = { 0 };
    struct strtab words = { 0 };
    int rc = program ? 0 : error_set(err, "cannot find this program: %s", strerror(errno));

    vec_push(&command, program);
    vec_push(&command, "driver");
    for (int i = 0; i < args->given.n && rc == 0; i++)
        rc = add_option(&command, &words, &args->given.v[i], err);
    if (rc == 0)
        hook_script(script, &command, whole_conf);
    strtab_release(&words);
    free(command.v);
    free(whole_conf);
    free(program);
    return rc;
}

static int install(struct run *run, struct hook *hook, FILE *stream, struct error *err)
{
    struct strbuf script = { 0 };
    int rc = make_script(&run->args, &script, err);
    bool existed = hook_remove_options(&hook->options_text) && hook->options_exist;

    hook_add_options(&hook->options_text, existed);
    for (int i = 0; i < FOLDER_COUNT && rc == 0; i++) {
        if (mkdir(hook->folders[i], 0777) < 0 && errno != EEXIST)
            rc = error_set(err, "cannot make %s: %s", hook->folders[i], strerror(errno));
    }
    if (rc == 0)
        rc = outfile_save(hook->script, script.data, err);
    if (rc == 0)
        rc = outfile_save(hook->options, hook->options_text.data, err);
    if (rc == 0)
        fputs(
            "Installed. PTP's next poll goes to lml_slurm; \"lml_slurm hook status\" tries one.\n",
            stream);
    strbuf_release(&script);
    return rc;
}

static int remove_file(const char *path, struct error *err)
{
    if (unlink(path) < 0 && errno != ENOENT)
        return error_set(err, "cannot remove %s: %s", path, strerror(errno));
    return 0;
}

static int uninstall(struct hook *hook, FILE *stream, struct error *err)
{
    bool has_options = hook_options_after(strbuf_str(&hook->options_text));
    bool has_script = access(hook->script, F_OK) == 0;

    if (has_options && (hook_remove_options(&hook->options_text)
                            ? outfile_save(hook->options, hook->options_text.data, err)
                            : remove_file(hook->options, err)) < 0)
        return -1;
    if (remove_file(hook->script, err) < 0)
        return -1;
    for (int i = FOLDER_COUNT - 1; i >= 0 && has_script; i--)
        rmdir(hook->folders[i]); /* only if it is empty */
    fputs(has_options || has_script ? "Removed. PTP's next poll goes to its Perl server.\n"
                                    : "The hook was not installed.\n",
          stream);
    return EXIT_DONE;
}

/* As PTP polls; or, before it has uploaded its driver, through our script alone. */
static int poll_as_ptp(const void *arg)
{
    static const char request[] =
        "<lml:lgui xmlns:lml=\"http://eclipse.org/ptp/lml\">\n</lml:lgui>\n";
    const struct hook *hook = arg;
    int ends[2];

    if (chdir(hook->folders[0]) < 0 || pipe(ends) < 0 ||
        write(ends[1], request, sizeof request - 1) < 0 || close(ends[1]) < 0 ||
        dup2(ends[0], STDIN_FILENO) < 0)
        return 1;
    return subprocess_exec((const char *[]){
        "perl", access(PTP_DRIVER, F_OK) == 0 ? PTP_DRIVER : "rms/" HOOK_RMS "/" SCRIPT_NAME,
        NULL });
}

static int try_poll(const struct hook *hook, FILE *stream, struct error *err)
{
    struct subprocess child = { 0 };
    struct error why;
    bool works;

    if (subprocess_call(&child, poll_as_ptp, hook, subprocess_deadline(TRIAL_TIMEOUT_S), err) < 0)
        return -1;
    works =
        child.exit_code == 0 && strstr(strbuf_str(&child.out), "\"generator\" value=\"lml_slurm\"");
    subprocess_describe(&child, &why);
    if (works)
        fprintf(stream, "Installed, and a trial poll works: the answer has %zu bytes.\n",
                child.out.len);
    else if (child.exit_code == 0)
        fputs("Installed, but PTP's Perl server answered a trial poll; run \"lml_slurm hook "
              "install\" again.\n",
              stream);
    else
        fprintf(stream, "Installed, but a trial poll fails: %s\n", why.text);
    if (works && child.log.len)
        fprintf(stream, "It says: %s\n", why.text);
    subprocess_release(&child);
    return works ? EXIT_DONE : EXIT_DIFFERS;
}

static int report_status(const struct hook *hook, FILE *stream, struct error *err)
{
    const char *later = hook_options_after(strbuf_str(&hook->options_text)), *fault = NULL;
    bool has_script = access(hook->script, R_OK) == 0;

    if (!later && !has_script)
        fault = "The hook is not installed";
    else if (!later || !has_script)
        fault = later ? "The hook's script is missing"
                      : "The hook's lines in " PERL_OPTIONS_FILE " are missing";
    else if (strstr(later, "rms=") || strstr(later, "cache=") || strstr(later, "rawfile="))
        fault = "Later lines in " PERL_OPTIONS_FILE " override the hook's rms, cache or rawfile";
    if (!fault)
        return try_poll(hook, stream, err);
    fprintf(stream, "%s; run \"lml_slurm hook install\".\n", fault);
    return EXIT_DIFFERS;
}

int cmd_hook(struct run *run, struct error *err)
{
    const char *action = run->args.operands.v[1];
    bool installing = text_equal(action, "install");
    struct hook hook = { 0 };
    FILE *stream;
    int status = -1;

    if (!installing && !text_equal(action, "remove") && !text_equal(action, "status"))
        return error_set(err, "hook: \"%s\" is none of install, remove and status", action);
    for (int i = 0; !installing && i < run->args.given.n; i++) {
        if (!text_equal(run->args.given.v[i].name, "quiet"))
            return error_set(err, "--%s goes with \"hook install\"", run->args.given.v[i].name);
    }
    if (open_hook(&hook, err) == 0 && (stream = run_output(run, err)))
        status = installing                     ? install(run, &hook, stream, err)
                 : text_equal(action, "remove") ? uninstall(&hook, stream, err)
                                                : report_status(&hook, stream, err);
    for (int i = 0; i < FOLDER_COUNT; i++)
        free(hook.folders[i]);
    free(hook.script);
    free(hook.options);
    strbuf_release(&hook.options_text);
    return status;
}
