/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/command.h"
#include "write/lml/lml.h"

int cmd_state(struct run *run, struct error *err)
{
    FILE *stream = run_load(run, err) < 0 ? NULL : run_output(run, err);

    if (!stream)
        return -1;
    run_note_exposure(run, run->out);
    lml_write(stream, run->snap, run->display, LML_SNAPSHOT, NULL);
    return EXIT_DONE;
}
