/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each is defined in the file of its name. */
#ifndef LML_CLI_COMMANDS_H
#define LML_CLI_COMMANDS_H

#include "cli/command.h"

extern const struct command diff_command;
extern const struct command driver_command;
extern const struct command fit_command;
extern const struct command hook_command;
extern const struct command hops_command;
extern const struct command html_command;
extern const struct command links_command;
extern const struct command metrics_command;
extern const struct command preempt_command;
extern const struct command route_command;
extern const struct command state_command;
extern const struct command topology_command;
extern const struct command tree_command;

#endif
