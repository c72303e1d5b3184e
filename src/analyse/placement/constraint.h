/* SPDX-License-Identifier: GPL-2.0-or-later */
/* sbatch's --constraint: "a&b", "(a|b)&c", "[rack1|rack2]", "[a*2&b*4]". As in Slurm, & and | bind
 * equally, from the left. */
#ifndef LML_ANALYSE_PLACEMENT_CONSTRAINT_H
#define LML_ANALYSE_PLACEMENT_CONSTRAINT_H

#include <stdbool.h>

#include "util/error.h"
#include "util/vec.h"

enum term_kind {
    TERM_FEATURE,
    TERM_AND,
    TERM_OR,
    TERM_TRUE,  /* stands for a term with a count, which asks nothing of any one node */
    TERM_CHOICE /* stands for the one of the choices that all nodes must have */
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

/* A zeroed one asks for nothing. */
struct constraint {
    struct VEC_OF(struct term) terms; /* the last is the whole expression */
    struct ints choices;              /* the terms of "[a|b]" */
    struct VEC_OF(struct counted_term) counts;
    bool *values; /* private: of each term, for the node at hand */
};

enum {
    ANY_CHOICE = -1
};

/* Fill the zeroed constraint; release it either way. text may be NULL. Returns -1 and fills err if
 * it is malformed, and the constraint then asks for nothing. */
int constraint_parse(struct constraint *constraint, const char *text, struct error *err);
void constraint_release(struct constraint *constraint);

/* Whether a node with these features meets it, given an index into the choices or ANY_CHOICE. */
bool constraint_is_met(const struct constraint *constraint, const char *features, int choice);

/* Whether it is one of the nodes that a term with a count asks for. */
bool constraint_counts_node(const struct constraint *constraint, const struct counted_term *counted,
                            const char *features);

#endif
