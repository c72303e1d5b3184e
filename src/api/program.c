/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "api/program.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "api/program_path.h"
#include "read/lml/lml.h"
#include "read/load.h"
#include "util/subprocess.h"
#include "util/text.h"
#include "util/xalloc.h"

#define PROGRAM_NAME "lml_slurm"
#define MAX_TIMEOUT_S 1e9

enum {
    WRITING_S = 10 /* time on top of the timeout, which the program keeps itself */
};

/* The program's path, going by where the shared library is; NULL if the shared library is not
 * loaded. */
static char *path_from_library(void)
{
    void *library = dlopen(SONAME, RTLD_LAZY | RTLD_NOLOAD);
    char folder[PATH_MAX];
    char *path = NULL;

    if (!library)
        return NULL;
    if (dlinfo(library, RTLD_DI_ORIGIN, folder) == 0)
        path = xasprintf("%s/%s", folder, program_path_from_library);
    dlclose(library);
    return path;
}

/* The program's path: where the program was installed, or where it has been moved together with the
 * library, or else its bare name, to be looked for on PATH. The caller frees the path. */
static char *find_program(void)
{
    bool is_setuid = getauxval(AT_SECURE) != 0; /* the user must not choose what is run */
    char *moved;

    if (is_setuid || access(program_path, X_OK) == 0)
        return xstrdup(program_path);
    moved = path_from_library();
    if (moved && access(moved, X_OK) == 0)
        return moved;
    free(moved);
    return xstrdup(PROGRAM_NAME);
}

static void explain_failure(const struct subprocess *child, const char *program, struct error *err)
{
    struct error why;
    const char *message;

    subprocess_describe(child, &why);
    message = text_after(why.text, PROGRAM_NAME ": ");
    if (message)
        error_format(err, "%s", message);
    else
        error_format(err, "%s: %s", program, why.text);
}

/* A static library stays in its user's program, and so may be older than lml_slurm. */
static struct snapshot *read_snapshot(const char *text, struct error *err)
{
    struct input *in = input_from_memory(PROGRAM_NAME "'s output", text, strlen(text), err);
    struct builder *builder = builder_create();
    struct snapshot *snap = NULL;

    if (in && lml_read_any_version(builder, in, err) == 0)
        snap = builder_finish(builder, NULL, err);
    builder_destroy(builder);
    input_close(in);
    return snap;
}

/* Returns what the program prints, for the caller to free; NULL with err filled on failure. option
 * says what is wanted. */
static char *run_program(const char *option, int input_fd, double timeout_s, struct error *err)
{
    double seconds = timeout_s > 0 ? MIN(timeout_s, MAX_TIMEOUT_S) : DEFAULT_TIMEOUT_S;
    int64_t ms = MAX((int64_t)(seconds * 1000), 1);
    /* Not with %f, as our caller's locale may have a decimal comma. */
    char *timeout = xasprintf("--timeout=%" PRId64 ".%03" PRId64, ms / 1000, ms % 1000);
    char *program = find_program();
    const char *const argv[] = { program, "--quiet", timeout, option, NULL };
    struct subprocess child = { 0 };
    char *output = NULL;

    if (subprocess_spawn(&child, argv, input_fd, subprocess_deadline(seconds + WRITING_S), err) < 0)
        error_prepend(err, "the library needs the program %s", program_path);
    else if (child.exit_code != 0 || child.out.len == 0) /* the caller may have reaped the child */
        explain_failure(&child, program, err);
    else
        output = strbuf_detach(&child.out);
    subprocess_release(&child);
    free(program);
    free(timeout);
    return output;
}

static struct snapshot *get_snapshot(const char *option, int input_fd, double timeout_s,
                                     struct error *err)
{
    char *text = run_program(option, input_fd, timeout_s, err);
    struct snapshot *snap = text ? read_snapshot(text, err) : NULL;

    free(text);
    return snap;
}

struct snapshot *program_read_network(double timeout_s, struct error *err)
{
    return get_snapshot("--only-network", -1, timeout_s, err);
}

char *program_find_hosts_of_job(const char *id, double timeout_s, struct error *err)
{
    char *option = id ? xasprintf("--hosts-of-job=%s", id) : xstrdup("--hosts-of-own-job");
    char *hosts = run_program(option, -1, timeout_s, err);

    if (hosts)
        hosts[strcspn(hosts, "\n")] = '\0';
    free(option);
    return hosts;
}

/* The program knows the input only as its standard input. */
static void name_the_input(const struct input *in, struct error *err)
{
    struct error why = *err;
    const char *cause = text_after(why.text, "standard input: ");

    error_format(err, "%s: %s", input_name(in), text_or(cause, why.text));
}

struct snapshot *program_read_input(struct input *in, struct error *err)
{
    FILE *copy = input_spool(in, err);
    struct snapshot *snap;

    if (!copy)
        return NULL;
    snap = get_snapshot("--input=-", fileno(copy), DEFAULT_TIMEOUT_S, err);
    if (!snap)
        name_the_input(in, err);
    fclose(copy);
    return snap;
}
