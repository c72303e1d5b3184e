/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/command.h"

int cmd_hook(struct run *run, struct error *err)
{
    return error_set(err, "hook %s", run->args.operands.v[1]);
}
