/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The table of formats, and the refusals of files in no format that we read. */
#include "read/formats.h"

#include <regex.h>
#include <stdbool.h>
#include <string.h>

#include "read/fabric/dump.h"
#include "read/fabric/ibnetdisc.h"
#include "read/json/reply.h"
#include "read/lml/lml.h"
#include "read/scontrol/records.h"
#include "read/slurm/topology.h"
#include "read/text/pasted.h"
#include "util/text.h"
#include "util/xalloc.h"

/* --- Output that people save by mistake, and that says too little to be read */

enum {
    LINES_TO_TRY = 20,
    BYTES_TO_TRY = 400, /* of each */
    MAX_PATTERNS = 3
};

/* Parts of the patterns. Formats of the user's own often have "|" or "," between the columns. */
#define GAP "[ \t|,]+"
#define WORD "[^ \t|,]+"
#define TITLES "([^a-z]*" GAP ")?" /* any number of columns' titles */
#define HEADER(first, second) "^" TITLES "(" first ")" GAP TITLES "(" second ")(" GAP "|$)"
#define JOB_TITLES "NAME|ST|STATE|TIME|NODES|NODELIST|NODELIST[(]REASON[)]"
#define NODE_TITLES                                                                                \
    "PARTITION|AVAIL|TIMELIMIT|NODES|NODELIST|HOSTNAMES|STATE|TIMESTAMP|CPUS|MEMORY|GRES|"         \
    "(NODES|CPUS)[(]A/I(/O/T)?[)]"
#define JOB_ID "[0-9]+(_[^ \t|]+|[+][0-9]+)?"
#define JOB_STATES "PD|R|CG|CF|S|PENDING|RUNNING|COMPLETI(NG)?|CONFIGUR(ING)?|SUSPENDE?D?"
#define NODE_STATES "(idle|mix|alloc|comp|down|dr(ai)?n|fail|maint|plnd|planned|res(er)?v|unk)"
#define DURATION "([0-9]+-)?[0-9]+(:[0-9]{2}){1,2}"

static const struct tool {
    const char *name;
    const char *instead;
    const char *patterns[MAX_PATTERNS]; /* POSIX extended, for a header or a row */
} tools[] = {
    {
        /* squeue comes first, as its header has some of sinfo's titles. */
        .name = "squeue",
        .instead = "scontrol -d show job",
        .patterns = {
            HEADER("JOBID|STEPID", JOB_TITLES),
            HEADER(JOB_TITLES, "JOBID"),
            "^ *" JOB_ID GAP ".*" GAP "(" JOB_STATES ")" GAP DURATION,
        },
    },
    {
        .name = "sinfo",
        .instead = "scontrol -d show node",
        .patterns = {
            HEADER(NODE_TITLES, NODE_TITLES),
            "^ *" WORD GAP "(up|down|drain|inact)" GAP "(infinite|n/a|" DURATION ")" GAP,
            "^ *" WORD GAP "1" GAP WORD GAP NODE_STATES "[a-z]*[^a-z]?(" GAP "|$)", /* -N */
        },
    },
    {
        .name = "iblinkinfo",
        .instead = "ibnetdiscover",
        .patterns = { "[0-9]\\[[ 0-9]*\\] ==[(].*[)]==>" },
    },
};

static bool matches(const char *pattern, const char *line)
{
    regex_t regex;
    bool is_match;

    if (regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        xcheck(NULL); /* out of memory */
    is_match = regexec(&regex, line, 0, NULL, 0) == 0;
    regfree(&regex);
    return is_match;
}

static const struct tool *tool_of_line(const char *line)
{
    for (int t = 0; t < ARRAY_LEN(tools); t++) {
        for (int p = 0; p < MAX_PATTERNS && tools[t].patterns[p]; p++) {
            if (matches(tools[t].patterns[p], line))
                return &tools[t];
        }
    }
    return NULL;
}

/* If the input starts like the output of one of these tools, return -1 and name the command to use
 * instead. Otherwise return 0. */
static int refuse_other_tools(struct input *in, struct error *err)
{
    char *line;

    for (int i = 0; i < LINES_TO_TRY && input_line(in, &line, err) > 0; i++) {
        const struct tool *tool;

        line[strnlen(line, BYTES_TO_TRY)] = '\0';
        tool = tool_of_line(line);
        if (tool) {
            error_format(
                err, "this is the output of %s, which says too little; save that of \"%s\" instead",
                tool->name, tool->instead);
            return input_fail(in, err);
        }
    }
    return 0;
}

/* --- The formats */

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
    if (refuse_other_tools(in, err) < 0)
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
    struct strbuf line = { 0 };

    text = pasted_skip_blanks(text, BLANKS);
    while (*text && (format == &only_comments || format == &unknown)) {
        const char *next = pasted_skip_blanks(text + strcspn(text, "\r\n"), BLANKS);

        if (*text != '#') {
            strbuf_truncate(&line, 0);
            strbuf_add(&line, text, (size_t)(next - text) + strnlen(next, 1));
            pasted_restore(line.data);
            format = format_of_line(line.data);
        }
        text = next;
    }
    strbuf_release(&line);
    return format;
}

const struct format *format_of(const struct input *in)
{
    const char *head = input_head(in);

    return ibnetdisc_is_cache(head) ? &fabric_cache : format_of_text(head);
}
