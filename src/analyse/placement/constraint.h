/* SPDX-License-Identifier: GPL-2.0-or-later */
/* sbatch's --constraint: "a&b", "(a|b)&c", "[rack1|rack2]", "[a*2&b*4]". As in Slurm, & and | bind
 * equally, from the left. */
#ifndef LML_ANALYSE_PLACEMENT_CONSTRAINT_H
#define LML_ANALYSE_PLACEMENT_CONSTRAINT_H

#include <stdbool.h>

#include "util/error.h"
#include "util/strtab.h"
#include "util/vec.h"

enum term_kind {
    TERM_FEATURE,
    TERM_AND,
    TERM_OR,
    TERM_TRUE,  /* stands for a term with a count, which asks nothing of any one node */
    TERM_CHOICE /* stands for the choice of "[a|b]" that all nodes must meet */
};

struct term {
    enum term_kind kind;
    char *feature;
    int left, right; /* earlier terms */
};

/* At least so many of the job's nodes must meet a term. */
struct counted_term {
    int term;
    int node_count;
};

/* What the features of a node mean for a constraint. */
struct feature_match {
    bool is_met;         /* by some choice, if there are choices */
    struct ints choices; /* the indices of the choices that the node meets */
    struct ints counts;  /* the indices of the counted terms that count the node */
};

/* A zeroed constraint asks for nothing. */
struct constraint {
    struct VEC_OF(struct term) terms; /* the last is the whole expression */
    struct ints choices;              /* the terms of "[a|b]" */
    struct VEC_OF(struct counted_term) counts;

    /* private */
    bool *values;                                  /* of each term, for the node at hand */
    struct strtab feature_lists;                   /* the lists that have been matched */
    struct VEC_OF(struct feature_match *) matches; /* for each of those lists */
};

/* Fill the zeroed constraint, which must be released either way. text may be NULL. Returns -1 and
 * fills err if the text is malformed; the constraint then asks for nothing. */
int constraint_parse(struct constraint *constraint, const char *text, struct error *err);
void constraint_release(struct constraint *constraint);

/* For a node with these features, which may be NULL. The result lives as long as the constraint. */
const struct feature_match *constraint_match(struct constraint *constraint, const char *features);

#endif
