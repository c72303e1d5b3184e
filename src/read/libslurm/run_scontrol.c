/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/libslurm/run_scontrol.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "read/scontrol/records.h"
#include "util/subprocess.h"
#include "util/xalloc.h"

#define OWN_SCONTROL SLURM_BINDIR "/scontrol" /* of the release that we were built for */

static int exec_scontrol(const void *arg)
{
    static const char *const changing_its_output[] = { "SLURM_TOPO_LEN", "SLURM_TIME_FORMAT",
                                                       "SLURM_JSON", "SLURM_YAML",
                                                       "SLURM_CLUSTERS" };
    struct names argv = { 0 };

    for (int i = 0; i < ARRAY_LEN(changing_its_output); i++)
        unsetenv(changing_its_output[i]);
    vec_push(&argv, access(OWN_SCONTROL, X_OK) == 0 ? OWN_SCONTROL : "scontrol");
    for (const char *const *argument = arg; *argument; argument++)
        vec_push(&argv, *argument);
    vec_push(&argv, NULL);
    return subprocess_exec(argv.v);
}

/* It reports some failures only in words. */
static bool has_failed(const struct subprocess *scontrol)
{
    return scontrol->exit_code != 0 || (scontrol->log.len > 0 && scontrol->out.len == 0);
}

static int read_output(struct builder *builder, const struct subprocess *scontrol,
                       struct error *err)
{
    const char *text = strbuf_str(&scontrol->out);
    struct input *in;
    int rc;

    if (has_failed(scontrol)) {
        subprocess_describe(scontrol, err);
        return error_at(err, "scontrol");
    }
    in = input_from_memory("scontrol's output", text, strlen(text), err);
    rc = in ? records_read(builder, in, err) : -1;
    input_close(in);
    return rc;
}

int run_scontrol(struct builder *builder, const char *const *arguments, int64_t deadline,
                 struct error *err)
{
    struct subprocess scontrol = { 0 };
    int rc = subprocess_call(&scontrol, exec_scontrol, arguments, deadline, err);

    if (rc == 0)
        rc = read_output(builder, &scontrol, err);
    subprocess_release(&scontrol);
    return rc;
}
