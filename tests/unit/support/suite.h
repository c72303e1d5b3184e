/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What every file of unit tests needs. */
#ifndef LML_TESTS_UNIT_SUITE_H
#define LML_TESTS_UNIT_SUITE_H

#include <check.h>
#include <stdlib.h>
#include <string.h>

#include "support/draft.h"
#include "support/rng.h"
#include "util/text.h"
#include "util/xalloc.h"

/* End a file with this. CK_RUN_CASE=NAME runs its tests alone. */
#define SUITE(name, ...)                                                                           \
    __attribute__((constructor)) static void enrol(void)                                           \
    {                                                                                              \
        const TTest *tests[] = { __VA_ARGS__, NULL };                                              \
        suite_enrol(name, tests);                                                                  \
    }

void suite_enrol(const char *name, const TTest *const *tests);

/* For property tests: names the seed on failure and, unlike ck_assert(), costs no system call
 * on success. */
#define EXPECT(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            ck_abort_msg("seed %d: not %s", rng_current_seed(), #condition);                       \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* Likewise; shows the first line that differs. */
#define EXPECT_TEXT(got, wanted) suite_expect_text(got, wanted, __FILE__, __LINE__)

void suite_expect_text(const char *got, const char *wanted, const char *file, int line);

#define EXPECT_ERROR(err, part) ck_assert_msg(strstr((err).text, part), "error is: %s", (err).text)

#endif
