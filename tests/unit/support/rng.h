/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Random numbers that are the same on every machine. */
#ifndef LML_TESTS_UNIT_RNG_H
#define LML_TESTS_UNIT_RNG_H

#include <stdbool.h>

#include "util/strbuf.h"

/* As the condition of a loop, this runs it once with each seed from 1 to count. */
bool rng_next_seed(int count);
int rng_current_seed(void);

int rng_below(int limit);
int rng_between(int low, int high); /* both included */
bool rng_chance(int percent);

/* One of the arguments, which are strings. */
#define RNG_PICK(...)                                                                              \
    ((const char *[]){                                                                             \
        __VA_ARGS__ }[rng_below(sizeof((const char *[]){ __VA_ARGS__ }) / sizeof(char *))])

/* Replace text by up to most characters of alphabet. */
void rng_word(struct strbuf *text, const char *alphabet, int most);

/* Replace text by what a user might name a job: markup, controls, and good and bad UTF-8. */
void rng_odd_bytes(struct strbuf *text);

#endif
