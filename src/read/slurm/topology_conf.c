/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The entries of topology.conf and the lines of "scontrol show topology", as switches. */
#include "read/slurm/topology.h"

#include <stdlib.h>
#include <string.h>

#include "read/slurm/topology_entry.h"
#include "read/text/conf.h"
#include "read/text/pasted.h"
#include "util/text.h"
#include "util/xalloc.h"

/* Whether what follows "Include" is a file's name. Several words make the line a title instead. */
static bool is_file_name(const char *text)
{
    const char *rest;

    if (*text == '"' || pasted_straight_quote(text) == '"')
        return true;
    rest = text + strcspn(text, "#\r" TEXT_BLANKS);
    rest += strspn(rest, " \t");
    return !*rest || strchr("#\r\n", *rest);
}

bool topology_conf_starts_entry(const char *line)
{
    const char *included = conf_included_name(line);

    if (included)
        return is_file_name(included);
    return topology_entry_starts_with_first_key(line);
}

bool topology_conf_starts_attribute(const char *line)
{
    return topology_entry_starts_with_key(line);
}

/* Slurm does nothing with LinkSpeed, so a speed that Slurm would refuse is only left out. */
static int64_t parse_link_speed(const char *text)
{
    const char *suffix = text;
    int64_t speed = text_scan_number(&suffix);

    if (speed < 0)
        return NONE;
    if (!*suffix)
        return speed > 1 ? speed : NONE; /* scontrol prints 0 or 1 if none is configured */
    if (speed <= INT32_MAX && (text_equal(suffix, "k") || text_equal(suffix, "K")))
        return speed * 1024;
    return NONE;
}

static int add_switch(struct builder *builder, const struct topology_entry *entry,
                      const char *origin, struct error *err)
{
    struct netswitch sw;

    record_init(KIND_SWITCH, &sw);
    sw.name = entry->values[TOPOLOGY_NAME].data;
    sw.kind = entry->kind;
    sw.nodelist = entry->values[TOPOLOGY_NODES].data;
    sw.switchlist = entry->values[TOPOLOGY_SWITCHES].data;
    sw.link_speed = parse_link_speed(strbuf_str(&entry->values[TOPOLOGY_LINK_SPEED]));
    sw.origin = origin;
    if (entry->has[TOPOLOGY_LEVEL] && sw.switchlist)
        sw.nodelist = NULL; /* scontrol repeats all the nodes of the children */
    if (entry->has[TOPOLOGY_BLOCK_INDEX])
        sw.block_index = text_number(entry->values[TOPOLOGY_BLOCK_INDEX].data);
    else if (netswitch_is_block(&sw))
        sw.block_index = builder_count(builder, KIND_SWITCH);
    if (builder_add(builder, KIND_SWITCH, &sw, err) < 0)
        return -1;
    if (netswitch_is_block(&sw) && !entry->has[TOPOLOGY_BLOCK_INDEX])
        topology_blocks_default_sizes(builder, &sw);
    return 0;
}

static int add_entry(struct builder *builder, const struct topology_entry *entry,
                     const char *origin, struct error *err)
{
    const struct strbuf *values = entry->values;

    if (entry->has[TOPOLOGY_BLOCK_SIZES])
        topology_blocks_set_sizes(builder, strbuf_str(&values[TOPOLOGY_BLOCK_SIZES]), origin);
    if (entry->has[TOPOLOGY_BLOCK_SIZE])
        topology_blocks_add_size(builder, strbuf_str(&values[TOPOLOGY_BLOCK_SIZE]));
    if (entry->has[TOPOLOGY_NAME])
        return add_switch(builder, entry, origin, err);
    if (entry->has[TOPOLOGY_BLOCK_SIZES] || entry->has[TOPOLOGY_AGGREGATE])
        return 0;
    return error_set(err, "the line names no switch");
}

/* Any entry but an Include. */
static int read_definition(struct builder *builder, const char *text, const char *origin,
                           struct error *err)
{
    struct topology_entry entry = { 0 };
    int rc;

    if (strstr(text, " PlacementDims=")) /* scontrol's details of a torus */
        return 0;
    rc = topology_entry_parse(&entry, text, err);
    if (rc == 0)
        rc = add_entry(builder, &entry, origin, err);
    topology_entry_release(&entry);
    return rc < 0 ? error_at(err, "%s", origin) : 0;
}

/* scontrol does not escape a "#" in a name, and writes no comments. */
static bool is_scontrol_line_with_hash(const char *line)
{
    const char *name = text_skip_blanks(line);
    size_t len = strcspn(name, TEXT_BLANKS);

    if (!memchr(name, '#', len))
        return false;
    return text_after(name + len, " Level=") || text_after(name + len, " BlockIndex=");
}

static int join_entry(struct strbuf *text, struct input *in, const char *line, struct error *err)
{
    if (!is_scontrol_line_with_hash(line))
        return conf_join(text, in, line, err);
    strbuf_puts(text, line);
    return 0;
}

int topology_conf_read_lines(struct builder *builder, const char *lines, const char *origin,
                             struct error *err)
{
    struct strbuf text = { 0 };
    int rc;

    if (is_scontrol_line_with_hash(lines))
        strbuf_puts(&text, lines);
    else
        conf_join_lines(&text, lines);
    pasted_straighten_quotes(text.data);
    rc = read_definition(builder, text.data, origin, err);
    strbuf_release(&text);
    return rc;
}

static int read_included_entry(void *builder, struct input *in, char *line, int depth,
                               struct error *err)
{
    return topology_conf_read_entry(builder, in, line, depth, err);
}

int topology_conf_read_entry(struct builder *builder, struct input *in, char *line, int depth,
                             struct error *err)
{
    char *origin = xasprintf("%s:%d", input_name(in), input_line_number(in));
    struct strbuf text = { 0 };
    const char *included;
    int rc = -1;

    if (join_entry(&text, in, line, err) < 0)
        goto done;
    pasted_straighten_quotes(text.data);
    included = conf_included_name(text.data);
    if (included)
        rc = conf_include(in, included, depth, read_included_entry, builder, err);
    else
        rc = read_definition(builder, text.data, origin, err);
done:
    strbuf_release(&text);
    free(origin);
    return rc;
}
