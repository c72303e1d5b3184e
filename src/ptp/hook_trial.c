/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/hook_trial.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "ptp/hook_script.h"
#include "util/subprocess.h"

#define PERL_SERVER "LML_da_driver.pl"
#define EMPTY_REQUEST "<lml:lgui xmlns:lml=\"http://eclipse.org/ptp/lml\">\n</lml:lgui>\n"
#define OUR_SIGNATURE "\"generator\" value=\"lml_slurm\""

enum {
    TIMEOUT_S = 120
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

int hook_trial(const char *ptp_folder, FILE *report, struct error *err)
{
    struct subprocess perl = { 0 };
    bool works;

    if (subprocess_call(&perl, exec_perl, ptp_folder, subprocess_deadline(TIMEOUT_S), err) < 0)
        return -1;
    works = report_outcome(&perl, report);
    subprocess_release(&perl);
    return works ? 1 : 0;
}
