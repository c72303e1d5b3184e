/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/args.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/xalloc.h"

enum type {
    FLAG,
    TEXT,
    LIST,
    OPTIONAL_LIST, /* its value can only follow "=" */
    COUNT,
    SECONDS,
    PERL_FLAG, /* of LML_da_driver.pl: one dash will do */
    PERL_TEXT
};

#define AT(member) offsetof(struct args, member)
#define ALL (~0U)
#define POLLS (FOR_DRIVER | FOR_HOOK)
#define PLACES (FOR_TREE | FOR_HOPS | FOR_ROUTE)

/* Those with no help are only named there; lml_slurm(1) describes them. An option is never
 * abbreviated, so a new one cannot break a script. */
static const struct option {
    const char *name, *letter, *value;
    enum type type;
    unsigned commands;
    size_t offset;
    const char *help;
} options[] = {
    { "job", "j", "ID", TEXT, PLACES | FOR_PREEMPT, AT(job), "this job: 7, 7_3 or 7+1" },
    { "nodelist", "w", "HOSTS", TEXT, PLACES | FOR_TOPOLOGY, AT(hosts), "only these hosts" },
    { "long", "l", NULL, FLAG, FOR_TREE, AT(with_nodes), "add a line for each node" },
    { "jobs", "", NULL, FLAG, FOR_TREE, AT(jobs), "list the running jobs, most scattered first" },
    { "pairs", "", NULL, FLAG, FOR_HOPS, AT(pairs), "print HOST HOST HOPS for each pair" },
    { "matrix", "", NULL, FLAG, FOR_HOPS, AT(matrix), "print the hops as a CSV matrix" },
    { "parents", "", NULL, FLAG, FOR_ROUTE, AT(parents), "print HOST PARENT lines" },
    { "inner", "", NULL, FLAG, FOR_ROUTE, AT(inner),
      "print the nodes that forward, as a host list" },
    { "reverse", "", NULL, FLAG, FOR_ROUTE, AT(route.reverse),
      "the tree of step completion instead" },
    { "width", "", "N", COUNT, FOR_ROUTE, AT(route.width), "use this TreeWidth" },
    { "slurm-version", "", "V", TEXT, FOR_ROUTE, AT(route.version),
      "use the rules of this release" },
    { "by-switch", "", NULL, FLAG, FOR_ROUTE, AT(route.by_switch), "route by switch (RouteTree)" },
    { "from-client", "", NULL, FLAG, FOR_ROUTE, AT(route.from_client),
      "the sender is srun, not slurmctld" },
    { "nodes", "N", "N", COUNT, FOR_PREEMPT, AT(node_count), "room for this many whole nodes" },
    { "partition", "p", "NAME", TEXT, FOR_PREEMPT, AT(partition), "in this partition" },
    { "qos", "", "NAME", TEXT, FOR_PREEMPT, AT(qos),
      "with this QOS (default: the job's, or normal)" },
    { "budget", "", "STEPS", COUNT, FOR_PREEMPT, AT(budget),
      "how long to search (default 40000000)" },
    { "format", "", "FORMAT", TEXT, FOR_TOPOLOGY, AT(format),
      "conf (the default), yaml, json or dot" },
    { "no-comments", "", NULL, FLAG, FOR_TOPOLOGY, AT(no_comments),
      "leave out descriptions and GUIDs" },
    { "check", "", "FILE", TEXT, FOR_TOPOLOGY, AT(check),
      "list where FILE is wrong, and exit 1 if so" },
    { "allow-partial", "", NULL, FLAG, FOR_TOPOLOGY, AT(allow_partial),
      "go on after a scan lost part of the fabric" },
    { "all", "", NULL, FLAG, FOR_DIFF, AT(diff.all), "also what changes with the clock alone" },
    { "ignore", "", "KEY", LIST, FOR_DIFF, AT(diff.ignored),
      "drop a key (reason, node.state) or kind (jobs)" },
    { "refresh", "", "SECONDS", COUNT, FOR_HTML, AT(refresh_s), "make the page reload itself" },
    { "cache", "", "FILE", PERL_TEXT, POLLS, AT(cache),
      "answer from this snapshot while it is fresh" },
    { "max-age", "", "SECONDS", SECONDS, POLLS, AT(max_age_s),
      "how long it is fresh (default 180)" },
    { "pause", "", "SECONDS", SECONDS, POLLS, AT(pause_s),
      "how long to wait before failing (default 5)" },
    { "input", "i", "FILE", LIST, ~(unsigned)FOR_DIFF, AT(source.inputs),
      "read saved state, not the controller; repeatable" },
    { "topology", "t", "FILE", LIST, ALL, AT(source.topologies),
      "take the switches from FILE; repeatable" },
    { "fabric", "", "CA[:PORT]", OPTIONAL_LIST, ~(unsigned)FOR_DIFF, AT(source.fabrics),
      "take them from the InfiniBand fabric; repeatable" },
    { "output", "o", "FILE", TEXT, ~(unsigned)POLLS, AT(output), "replace FILE atomically" },
    { "json", "", NULL, FLAG, PLACES | FOR_PREEMPT | FOR_TOPOLOGY | FOR_DIFF, AT(json),
      "report as JSON" },
    { "quiet", "q", NULL, PERL_FLAG, ALL, AT(quiet), NULL },
    { "anonymize", "", NULL, FLAG, ALL, AT(anonymize), NULL },
    { "timeout", "", "SECONDS", SECONDS, ALL, AT(source.timeout_s), NULL },
    { "switch-order", "", "host|name", TEXT, ALL, AT(switch_order), NULL },
    { "topology-name", "", "NAME", TEXT, ALL, AT(source.topology_name), NULL },
    { "node-name-map", "", "FILE", TEXT, ALL, AT(source.fabric.name_map), NULL },
    { "adapter", "", "PATTERN", LIST, ALL, AT(source.fabric.adapters), NULL },
    { "help", "h", NULL, FLAG, ALL, AT(help), NULL },
    { "version", "V", NULL, FLAG, ALL, AT(version), NULL },
    { "rawfile", "", "FILE", PERL_TEXT, POLLS, 0, NULL },
    { "cachedir", "", "DIR", PERL_TEXT, POLLS, 0, NULL },
    { "cacheinterval", "", "SECONDS", PERL_TEXT, POLLS, 0, NULL },
    { "demo", "", NULL, PERL_FLAG, POLLS, 0, NULL },
    { "verbose", "", NULL, PERL_FLAG, POLLS, 0, NULL },
    { "nocheckrequest", "", NULL, PERL_FLAG, POLLS, 0, NULL },
    /* Accepted and ignored: */
    { "tmpdir", "", "DIR", PERL_TEXT, FOR_DRIVER, 0, "" },
    { "permdir", "", "DIR", PERL_TEXT, FOR_DRIVER, 0, "" },
    { "rms", "", "NAME", PERL_TEXT, FOR_DRIVER, 0, "" },
    { "keeptmp", "", NULL, PERL_FLAG, FOR_DRIVER, 0, "" },
    { "keepperm", "", NULL, PERL_FLAG, FOR_DRIVER, 0, "" },
    { "test", "", NULL, PERL_FLAG, FOR_DRIVER, 0, "" },
    { "dump", "", NULL, PERL_FLAG, FOR_DRIVER, 0, "" },
};

int args_distance(const char *a, const char *b)
{
    int len = (int)strnlen(b, 31), row[32];

    if (text_after(b, a))
        return 0;
    for (int j = 0; j <= len; j++)
        row[j] = j;
    for (; *a; a++) {
        int diagonal = row[0]++;

        for (int j = 1; j <= len; j++) {
            int best = diagonal + (*a != b[j - 1]),
                gap = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;

            diagonal = row[j];
            row[j] = gap < best ? gap : best;
        }
    }
    return row[len];
}

static int unknown_option(const char *word, struct error *err)
{
    const char *name = word + strspn(word, "-"), *guess = NULL;
    char *bare = xcheck(strndup(name, strcspn(name, "=")));
    int best = ARGS_TOO_DISTANT;

    for (int i = 0; i < ARRAY_LEN(options) && strlen(bare) > 2; i++) {
        int distance = args_distance(bare, options[i].name);

        if (distance < best) {
            best = distance;
            guess = options[i].name;
        }
    }
    free(bare);
    if (guess)
        return error_set(err, "unknown option %s; did you mean --%s?", word, guess);
    return error_set(err, "unknown option %s; see lml_slurm --help", word);
}

/* The option that a word names by its long name. *rest is then "" or "=VALUE". */
static const struct option *find_long(const char *word, const char **rest)
{
    for (const struct option *option = options; option < options + ARRAY_LEN(options); option++) {
        *rest = text_after(word + (word[1] == '-' ? 2 : 1), option->name);
        if (*rest && (!**rest || **rest == '='))
            return option;
    }
    return NULL;
}

static const struct option *find_letter(char letter)
{
    for (const struct option *option = options; option < options + ARRAY_LEN(options); option++) {
        if (*option->letter == letter)
            return option;
    }
    return NULL;
}

static int store_number(void *place, const struct option *option, const char *value,
                        struct error *err)
{
    char *end;
    double seconds = strtod(value, &end);

    if (option->type == COUNT && text_number(value) < 1)
        return error_set(err, "--%s: \"%s\" is not a number from 1 up", option->name, value);
    if (option->type == COUNT) {
        *(int64_t *)place = text_number(value);
        return 0;
    }
    if (!text_is_digit(*value) || *end || seconds > 1e9 ||
        (seconds <= 0 && text_equal(option->name, "timeout")))
        return error_set(err, "--%s: \"%s\" is not a number of seconds", option->name, value);
    *(double *)place = seconds;
    return 0;
}

static int store(struct args *args, const struct option *option, const char *value,
                 struct error *err)
{
    void *place = (char *)args + option->offset;
    struct given given = { option->name, value, .commands = option->commands };
    /* To Perl, "cache" is a switch. */
    bool is_perl =
        !option->offset || (text_equal(option->name, "cache") && text_in_list("0 1", ' ', value));

    given.is_path = (text_equal(option->value, "FILE") || text_equal(option->value, "DIR")) &&
                    !(is_perl && option->offset);
    vec_push(&args->given, given);
    if (is_perl)
        perl_options_set(&args->perl, option->name, text_or(value, "1"));
    else if (!option->value)
        *(bool *)place = true;
    else if (option->type == LIST || option->type == OPTIONAL_LIST)
        vec_push((struct names *)place, text_or(value, ""));
    else if (option->type == COUNT || option->type == SECONDS)
        return store_number(place, option, value, err);
    else
        *(const char **)place = value;
    return 0;
}

/* value is what stood in the same word, or NULL. May take the next word. */
static int take(struct args *args, const struct option *option, const char *value, char ***words,
                struct error *err)
{
    if (value && !option->value)
        return error_set(err, "--%s takes no value", option->name);
    if (!value && option->value && option->type != OPTIONAL_LIST) {
        if (!(*words)[1])
            return error_set(err, "%s needs a value: %s", **words, option->value);
        value = *++*words;
    }
    return store(args, option, value, err);
}

static int parse_word(struct args *args, char ***words, struct error *err)
{
    const char *word = **words, *rest;
    const struct option *option = find_long(word, &rest);

    if (option && word[1] != '-' && option->type < PERL_FLAG) /* or -long would be -l -o ng */
        return unknown_option(word, err);
    if (option)
        return take(args, option, *rest ? rest + 1 : NULL, words, err);
    for (rest = word + 1; *rest; rest++) {
        option = find_letter(*rest);
        if (!option)
            return unknown_option(word, err);
        if (take(args, option, option->value && rest[1] ? rest + 1 : NULL, words, err) < 0)
            return -1;
        if (option->value)
            break;
    }
    return 0;
}

int args_parse(struct args *args, int argc, char **argv, struct error *err)
{
    bool only_operands = false;

    *args = (struct args){ .max_age_s = -1, .pause_s = -1 };
    for (char **word = argv + 1; word < argv + argc; word++) {
        if (only_operands || **word != '-' || !(*word)[1])
            vec_push(&args->operands, *word);
        else if (text_equal(*word, "--"))
            only_operands = true;
        else if (parse_word(args, &word, err) < 0)
            return -1;
    }
    if (args->switch_order && !text_equal(args->switch_order, "host") &&
        !text_equal(args->switch_order, "name"))
        return error_set(err, "--switch-order: \"%s\" is neither host nor name",
                         args->switch_order);
    return 0;
}

int args_check(const struct args *args, unsigned command, const char *usage_name, struct error *err)
{
    for (int i = 0; i < args->given.n; i++) {
        if (!(args->given.v[i].commands & command))
            return error_set(err, "--%s is not an option of \"%s\"; see %s --help",
                             args->given.v[i].name, usage_name, usage_name);
    }
    return 0;
}

void args_release(struct args *args)
{
    free(args->operands.v);
    free(args->given.v);
    free(args->source.inputs.v);
    free(args->source.topologies.v);
    free(args->source.fabrics.v);
    free(args->source.fabric.adapters.v);
    free(args->diff.ignored.v);
    perl_options_release(&args->perl);
}

static char *spell(const struct option *option)
{
    bool optional = option->type == OPTIONAL_LIST;

    return xasprintf("--%s%s%s%s", option->name,
                     optional        ? "[="
                     : option->value ? " "
                                     : "",
                     text_or(option->value, ""), optional ? "]" : "");
}

void args_print_help(FILE *stream, unsigned command)
{
    int column = 0;

    for (const struct option *option = options; option < options + ARRAY_LEN(options); option++) {
        char *spelling = spell(option);

        if (option->commands & command && option->help && *option->help) {
            fprintf(stream, "  %s%s%s %-20s %s\n", *option->letter ? "-" : "  ", option->letter,
                    *option->letter ? "," : " ", spelling, option->help);
        } else if (option->commands & command && !option->help) {
            if (column == 0 || column + (int)strlen(spelling) > 77)
                column = fprintf(stream, column ? "\n     " : "Also:") - (column > 0);
            column += fprintf(stream, " %s", spelling);
        }
        free(spelling);
    }
    putc('\n', stream);
}
