/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/html/html.h"
#include "cli/command.h"

int cmd_html(struct run *run, struct error *err)
{
    FILE *stream = run_load(run, err) < 0 ? NULL : run_output(run, err);

    if (!stream)
        return -1;
    run_note_exposure(run, run->out);
    return html_write(stream, run->snap, run->display, run->args.refresh_s, err);
}
