/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/commands.h"
#include "cli/dispatch.h"
#include "util/hugepages.h"
#include "write/text/table/json.h"

/* In the order of --help. The first has no name. */
static const struct command *const commands[] = {
    &state_command,    &tree_command,  &fit_command,
    &preempt_command,  &hops_command,  &route_command,
    &topology_command, &links_command, &diff_command,
    &metrics_command,  &html_command,  &hook_command,
    &driver_command,   NULL,
};

int main(int argc, char **argv)
{
    hugepages_prepare_heap();
    jsonout_exit_if_out_of_memory();
    return dispatch(commands, argc > 0 ? argv + 1 : argv);
}
