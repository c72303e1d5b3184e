/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/formats.h"

#include <stdlib.h>
#include <string.h>

#include "read/fabric/dump.h"
#include "read/fabric/ibnetdisc.h"
#include "read/json/reply.h"
#include "read/lml/lml.h"
#include "read/other_tools.h"
#include "read/scontrol/records.h"
#include "read/slurm/topology_yaml.h"
#include "read/text/pasted.h"
#include "util/text.h"
#include "util/xalloc.h"

#define BLANKS "\r" TEXT_BLANKS

static int read_lml(const struct destination *to, struct input *in, struct error *err)
{
    return lml_read(to->builder, in, err);
}

static int read_records(const struct destination *to, struct input *in, struct error *err)
{
    static const struct records_json json = { reply_starts, reply_read };

    return records_read_with_json(to->builder, in, &json, err);
}

static int read_yaml(const struct destination *to, struct input *in, struct error *err)
{
    return topology_yaml_read(to->builder, in, to->topology_name, err);
}

static int read_fabric_dump(const struct destination *to, struct input *in, struct error *err)
{
    return dump_read(to->fabric, in, err);
}

static int read_fabric_cache(const struct destination *to, struct input *in, struct error *err)
{
    return ibnetdisc_read_cache(to->fabric, in, to->timeout_s, err);
}

static bool is_other_json(const char *line)
{
    if (*line == '[')
        line += 1 + strspn(line + 1, BLANKS);
    return *line == '{';
}

static int refuse_json(const struct destination *to, struct input *in, struct error *err)
{
    (void)to;
    return error_set(err,
                     "%s:1: this is not JSON as Slurm writes it, an object with straight quotes "
                     "and a list such as \"nodes\"",
                     input_name(in));
}

static int refuse_unknown(const struct destination *to, struct input *in, struct error *err)
{
    (void)to;
    if (other_tools_refuse(in, err) < 0)
        return -1;
    return error_set(err,
                     "%s:1: not a kind of input that we read: scontrol's text or JSON, "
                     "topology.conf or .yaml, ibnetdiscover's output, or LML",
                     input_name(in));
}

static const struct format text_formats[] = {
    { lml_recognizes, read_lml, .is_snapshot = true },
    { records_recognizes, .read = read_records },
    { reply_starts, .read = read_records },
    { is_other_json, .read = refuse_json },
    { dump_recognizes, .read = read_fabric_dump },
    { topology_yaml_recognizes, read_yaml, .has_named_topologies = true },
};

static const struct format fabric_cache = { .read = read_fabric_cache };
static const struct format only_comments = { .read = read_records }; /* an empty topology.conf */
static const struct format unknown = { .read = refuse_unknown };

static const struct format *format_of_line(const char *line)
{
    for (int i = 0; i < ARRAY_LEN(text_formats); i++) {
        if (text_formats[i].recognizes(line))
            return &text_formats[i];
    }
    return &unknown;
}

/* The first line that some format recognizes decides, so prompts and titles do not matter. */
static const struct format *format_of_text(const char *text)
{
    const struct format *format = &only_comments;

    for (text += strspn(text, BLANKS); *text; text += strspn(text, BLANKS)) {
        if (*text != '#') {
            format = format_of_line(text);
            if (format != &unknown)
                break;
        }
        text += strcspn(text, "\r\n");
    }
    return format;
}

const struct format *format_of(const struct input *in)
{
    const char *head = input_head(in);
    const struct format *format;
    char *text;

    if (ibnetdisc_is_cache(head))
        return &fabric_cache;
    if (lml_recognizes(head)) /* as at every poll from a cache: spare the copy */
        return format_of_line(head);
    text = xstrdup(text_or(text_after(head, TEXT_BYTE_ORDER_MARK), head));
    pasted_restore(text);
    format = format_of_text(text);
    free(text);
    return format;
}
