/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/html/html.h"

#include "cli/command.h"
#include "cli/run.h"

#define MEMBER(name) offsetof(struct html_options, name)

static const struct option html_table[] = {
    { .name = "refresh",
      .value_name = "SECONDS",
      .type = &option_count,
      .member = MEMBER(refresh_s),
      .help = "make the page get new data so often" },
    { .name = "stylesheets",
      .value_name = "DIR",
      .type = &option_text,
      .member = MEMBER(stylesheets),
      .help = "make the page with this changed copy of xsl/" },
    { 0 },
};

static const struct option_group html_group = {
    .options = html_table,
    .section = SECTION_COMMAND,
    .size = sizeof(struct html_options),
};

static int run_html(struct run *run, struct error *err)
{
    const struct html_options *options = args_values(run->args, &html_group);
    FILE *stream;

    /* Waiting jobs are explained by the limits. But a page is made to be passed on, so what
     * PrivateData=usage hides stays out, wherever the page is written to. */
    run->source.with_limits = true;
    run->source.user.is_whoever_waits = true;
    run->source.audience.barred = PRIVATE_USAGE;
    if (run_load_and_select(run, err) < 0)
        return -1;
    stream = run_output(run, err);
    if (!stream)
        return -1;
    return html_write(stream, run->snap, &run->selection, options, err);
}

const struct command html_command = {
    .name = "html",
    .summary = "Write the state as one web page",
    .example = "html --refresh 60 -o cluster.html",
    .groups = OPTION_GROUPS(&job_group, &nodelist_group, &filter_group, &html_group, &display_group,
                            &source_group, &output_group, &general_group),
    .never_shows = PRIVATE_USAGE,
    .run = run_html,
};
