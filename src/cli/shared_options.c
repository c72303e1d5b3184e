/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/shared_options.h"

#include "analyse/layout/display.h"
#include "util/text.h"
#include "util/xalloc.h"

#define MEMBER(name) offsetof(struct shared_options, name)

#define TOPOLOGY_FILE_OPTION                                                                       \
    {                                                                                              \
        .name = "topology", .letter = 't', .value_name = "FILE", .type = &option_repeated,         \
        .member = MEMBER(source.topologies), .help = "take the switches from FILE; repeatable"     \
    }

static const struct option job_table[] = {
    { .name = "job",
      .letter = 'j',
      .value_name = "ID",
      .type = &option_joined,
      .member = MEMBER(filter.job),
      .help = "this job: 7, 7_3 or 7+1" },
    { 0 },
};

static const struct option nodelist_table[] = {
    { .name = "nodelist",
      .letter = 'w',
      .value_name = "HOSTS",
      .type = &option_joined,
      .member = MEMBER(filter.hosts),
      .help = "only these hosts" },
    { 0 },
};

static const struct option filter_table[] = {
    { "partition", 'p', .value_name = "NAMES", .type = &option_list, .member = MEMBER(partitions) },
    { "user", 'u', .value_name = "NAMES", .type = &option_list, .member = MEMBER(users) },
    { "account", 'A', .value_name = "NAMES", .type = &option_list, .member = MEMBER(accounts) },
    { "state", .value_name = "STATES", .type = &option_list, .member = MEMBER(states) },
    { "switch", .value_name = "NAMES", .type = &option_list, .member = MEMBER(switches) },
    { 0 },
};

static const struct option display_table[] = {
    { .name = "group-by",
      .value_name = "HOW",
      .type = &option_text,
      .member = MEMBER(source.group_by),
      .help = "boxes by name, name:REGEX, feature:GLOB or partition" },
    { 0 },
};

static const struct option source_table[] = {
    { .name = "input",
      .letter = 'i',
      .value_name = "FILE",
      .type = &option_repeated,
      .member = MEMBER(source.inputs),
      .help = "read saved state, not the controller; repeatable" },
    TOPOLOGY_FILE_OPTION,
    { .name = "fabric",
      .value_name = "CA[:PORT]",
      .value_is_optional = true,
      .type = &option_repeated,
      .member = MEMBER(source.fabrics),
      .help = "take the switches from InfiniBand; repeatable" },
    { 0 },
};

static const struct option topology_file_table[] = {
    TOPOLOGY_FILE_OPTION,
    { 0 },
};

static const struct option output_table[] = {
    { .name = "output",
      .letter = 'o',
      .value_name = "FILE",
      .type = &option_text,
      .member = MEMBER(output),
      .help = "replace FILE atomically" },
    { 0 },
};

static const struct option json_table[] = {
    { .name = "json", .type = &option_flag, .member = MEMBER(json), .help = "report as JSON" },
    { 0 },
};

/* As in util-linux, --color alone means auto. */
static int parse_colour(void *member, const char *value, struct error *err)
{
    static const char *const names[] = {
        [COLOUR_AUTO] = "auto",
        [COLOUR_ALWAYS] = "always",
        [COLOUR_NEVER] = "never",
    };

    for (int when = 0; when < ARRAY_LEN(names); when++) {
        if (text_equal(text_or(value, "auto"), names[when])) {
            *(enum colour_when *)member = (enum colour_when)when;
            return 0;
        }
    }
    return error_set(err, "\"%s\" is not auto, always or never", value);
}

static const struct option_type option_colour = { .parse = parse_colour };

static const struct option colour_table[] = {
    { .name = "color",
      .value_name = "WHEN",
      .value_is_optional = true,
      .type = &option_colour,
      .member = MEMBER(colour) },
    { 0 },
};

static const struct option general_table[] = {
    { .name = "quiet",
      .letter = 'q',
      .one_dash = true,
      .type = &option_flag,
      .member = MEMBER(quiet) },
    { .name = "anonymize", .type = &option_flag, .member = MEMBER(anonymize) },
    { .name = "timeout",
      .value_name = "SECONDS",
      .type = &option_timeout,
      .member = MEMBER(source.timeout_s) },
    { .name = "switch-order",
      .value_name = "host|name",
      .type = &option_text,
      .member = MEMBER(source.switch_order) },
    { .name = "topology-name",
      .value_name = "NAME",
      .type = &option_text,
      .member = MEMBER(source.topology_name) },
    { .name = "node-name-map",
      .value_name = "FILE",
      .type = &option_text,
      .member = MEMBER(source.fabric.name_map) },
    { .name = "ibdiag-conf",
      .value_name = "FILE",
      .type = &option_text,
      .member = MEMBER(source.ibdiag_conf) },
    { .name = "adapter",
      .value_name = "PATTERN",
      .type = &option_repeated,
      .member = MEMBER(source.fabric.adapters) },
    { .name = "help", .letter = 'h', .type = &option_flag, .member = MEMBER(help) },
    { .name = "version", .letter = 'V', .type = &option_flag, .member = MEMBER(version) },
    { 0 },
};

const struct option_group general_group = {
    .options = general_table,
    .section = SECTION_ALSO,
    .size = sizeof(struct shared_options),
};
const struct option_group job_group = {
    .options = job_table,
    .section = SECTION_FILTER,
    .extends = &general_group,
};
const struct option_group nodelist_group = {
    .options = nodelist_table,
    .section = SECTION_FILTER,
    .extends = &general_group,
};
const struct option_group filter_group = {
    .options = filter_table,
    .section = SECTION_MORE_FILTERS,
    .extends = &general_group,
};
const struct option_group display_group = {
    .options = display_table,
    .section = SECTION_COMMAND,
    .extends = &general_group,
};
const struct option_group source_group = {
    .options = source_table,
    .section = SECTION_FILES,
    .extends = &general_group,
};
const struct option_group topology_file_group = {
    .options = topology_file_table,
    .section = SECTION_FILES,
    .extends = &general_group,
};
const struct option_group output_group = {
    .options = output_table,
    .section = SECTION_FILES,
    .extends = &general_group,
};
const struct option_group json_group = {
    .options = json_table,
    .section = SECTION_FILES,
    .extends = &general_group,
};
const struct option_group colour_group = {
    .options = colour_table,
    .section = SECTION_ALSO,
    .last_value_wins = true, /* so that a command line can overrule a shell's alias */
    .extends = &general_group,
};

int shared_options_check(const struct shared_options *options, struct error *err)
{
    const char *order = options->source.switch_order;

    if (order && !text_equal(order, "host") && !text_equal(order, "name"))
        return error_set(err, "--switch-order: \"%s\" is neither host nor name", order);
    if (options->source.group_by && groups_check(options->source.group_by, err) < 0)
        return error_at(err, "--group-by");
    return 0;
}
