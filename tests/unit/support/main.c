/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

static Suite *suite;

void suite_enrol(const char *name, const TTest *const *tests)
{
    TCase *tcase = tcase_create(name);

    if (!suite)
        suite = suite_create("lml_slurm");
    tcase_set_timeout(tcase, 600); /* for a hang, not for a slow machine */
    for (; *tests; tests++)
        tcase_add_test(tcase, *tests);
    suite_add_tcase(suite, tcase);
}

void suite_expect_text(const char *got, const char *wanted, const char *file, int line)
{
    size_t start = 0;

    if (text_equal(got, wanted))
        return;
    got = text_or(got, "(NULL)");
    wanted = text_or(wanted, "(NULL)");
    for (size_t i = 0; got[i] && got[i] == wanted[i]; i++)
        start = got[i] == '\n' ? i + 1 : start;
    ck_abort_msg("%s:%d: seed %d\n--- got\n%.400s\n--- wanted\n%.400s", file, line,
                 rng_current_seed(), got + start, wanted + start);
}

int main(void)
{
    SRunner *runner = srunner_create(suite);
    bool passed;

    setenv("SLURM_CONF", "/nonexistent/slurm.conf", 1);
    srunner_run_all(runner, CK_ENV);
    passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
