/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/constraint.h"

#include <stdlib.h>
#include <string.h>

#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

#define OPERATORS "&,|*()[] "

enum {
    MALFORMED = -1, /* in place of a term */
    MAX_TERMS = 1000,
    MAX_DEPTH = 16
};

struct parser {
    struct constraint *constraint;
    const char *at;
    int depth;
};

static int add_term(struct parser *parser, struct term term)
{
    struct constraint *constraint = parser->constraint;

    vec_push(&constraint->terms, term);
    return constraint->terms.n > MAX_TERMS ? MALFORMED : constraint->terms.n - 1;
}

/* Step over the sign, if it comes next. */
static bool accept_sign(struct parser *parser, char sign)
{
    parser->at = text_skip_blanks(parser->at);
    if (*parser->at != sign)
        return false;
    parser->at++;
    return true;
}

static int parse_expression(struct parser *parser, struct ints *alternatives);

static int parse_feature(struct parser *parser)
{
    size_t len = strcspn(parser->at, OPERATORS);
    struct term term = { .kind = TERM_FEATURE };

    if (len == 0)
        return MALFORMED;
    term.feature = xstrndup(parser->at, len);
    parser->at += len;
    return add_term(parser, term);
}

/* Only one pair of brackets may hold choices. */
static int parse_brackets(struct parser *parser)
{
    struct ints *choices = &parser->constraint->choices;
    struct ints alternatives = { 0 };
    int term = parse_expression(parser, &alternatives);

    if (!accept_sign(parser, ']') || (alternatives.n > 0 && choices->n > 0))
        term = MALFORMED;
    if (term != MALFORMED && alternatives.n > 0) {
        ints_copy(choices, &alternatives);
        vec_push(choices, term);
        term = add_term(parser, (struct term){ .kind = TERM_CHOICE });
    }
    free(alternatives.v);
    return term;
}

static int parse_parentheses(struct parser *parser)
{
    int term = parse_expression(parser, NULL);

    return accept_sign(parser, ')') ? term : MALFORMED;
}

static int parse_count(struct parser *parser, int term)
{
    int64_t count = text_scan_number(&parser->at);

    if (count < 1 || count > MAX_NODES)
        return MALFORMED;
    vec_push(&parser->constraint->counts, (struct counted_term){ term, (int)count });
    return add_term(parser, (struct term){ .kind = TERM_TRUE });
}

static int parse_operand(struct parser *parser)
{
    int term;

    if (parser->depth == MAX_DEPTH)
        return MALFORMED;
    parser->depth++;
    if (accept_sign(parser, '('))
        term = parse_parentheses(parser);
    else if (accept_sign(parser, '['))
        term = parse_brackets(parser);
    else
        term = parse_feature(parser);
    parser->depth--;
    if (term != MALFORMED && accept_sign(parser, '*'))
        return parse_count(parser, term);
    return term;
}

/* In brackets a | divides choices. All choices but the last then go to alternatives. */
static int parse_expression(struct parser *parser, struct ints *alternatives)
{
    int left = parse_operand(parser);

    while (left != MALFORMED) {
        struct term joined = { .kind = TERM_AND, .left = left };

        if (accept_sign(parser, '|'))
            joined.kind = TERM_OR;
        else if (!accept_sign(parser, '&') && !accept_sign(parser, ','))
            break;
        joined.right = parse_operand(parser);
        if (joined.right == MALFORMED)
            return MALFORMED;
        if (joined.kind == TERM_OR && alternatives) {
            vec_push(alternatives, left);
            left = joined.right;
        } else {
            left = add_term(parser, joined);
        }
    }
    return left;
}

int constraint_parse(struct constraint *constraint, const char *text, struct error *err)
{
    struct parser parser = { constraint, .at = text };

    if (!text)
        return 0;
    if (parse_expression(&parser, NULL) == MALFORMED || *parser.at) {
        constraint_release(constraint);
        return error_set(err, "\"%s\" is not an expression of features", text);
    }
    constraint->values = xcalloc((size_t)constraint->terms.n, sizeof *constraint->values);
    return 0;
}

void constraint_release(struct constraint *constraint)
{
    for (int i = 0; i < constraint->terms.n; i++)
        free(constraint->terms.v[i].feature);
    for (int i = 0; i < constraint->matches.n; i++) {
        free(constraint->matches.v[i]->choices.v);
        free(constraint->matches.v[i]->counts.v);
        free(constraint->matches.v[i]);
    }
    free(constraint->matches.v);
    strtab_release(&constraint->feature_lists);
    free(constraint->terms.v);
    free(constraint->choices.v);
    free(constraint->counts.v);
    free(constraint->values);
    *constraint = (struct constraint){ 0 };
}

static bool meets_any_choice(const struct constraint *constraint)
{
    for (int i = 0; i < constraint->choices.n; i++) {
        if (constraint->values[constraint->choices.v[i]])
            return true;
    }
    return false;
}

/* Set the value of each term, and return the value of the whole expression. */
static bool evaluate(const struct constraint *constraint, const char *features,
                     bool do_choices_count)
{
    bool *values = constraint->values;

    for (int i = 0; i < constraint->terms.n; i++) {
        const struct term *term = &constraint->terms.v[i];

        switch (term->kind) {
        case TERM_FEATURE:
            values[i] = text_in_list(features, ',', term->feature);
            break;
        case TERM_AND:
            values[i] = values[term->left] && values[term->right];
            break;
        case TERM_OR:
            values[i] = values[term->left] || values[term->right];
            break;
        case TERM_TRUE:
            values[i] = true;
            break;
        case TERM_CHOICE:
            values[i] = do_choices_count && meets_any_choice(constraint);
            break;
        }
    }
    return values[constraint->terms.n - 1];
}

static struct feature_match *make_match(const struct constraint *constraint, const char *features)
{
    struct feature_match *match = xcalloc(1, sizeof *match);
    bool is_met_by_every_choice; /* as "c|[a|b]" is on a node with c */

    is_met_by_every_choice = constraint->choices.n > 0 && evaluate(constraint, features, false);
    match->is_met = evaluate(constraint, features, true);
    for (int i = 0; i < constraint->choices.n && match->is_met; i++) {
        if (is_met_by_every_choice || constraint->values[constraint->choices.v[i]])
            vec_push(&match->choices, i);
    }
    for (int i = 0; i < constraint->counts.n; i++) {
        if (constraint->values[constraint->counts.v[i].term])
            vec_push(&match->counts, i);
    }
    return match;
}

const struct feature_match *constraint_match(struct constraint *constraint, const char *features)
{
    static const struct feature_match of_no_constraint = { .is_met = true };
    int number;

    if (constraint->terms.n == 0)
        return &of_no_constraint;
    number = strtab_add(&constraint->feature_lists, text_or(features, ""));
    if (number == constraint->matches.n)
        vec_push(&constraint->matches, make_match(constraint, features));
    return constraint->matches.v[number];
}
