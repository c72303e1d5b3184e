/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/other_tools.h"

#include <regex.h>
#include <stdbool.h>
#include <string.h>

#include "util/xalloc.h"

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
        /* First, as its header has some of sinfo's titles. */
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

int other_tools_refuse(struct input *in, struct error *err)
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
