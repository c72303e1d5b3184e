/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "model/resource.h"

START_TEST(ids_are_sorted_and_joined)
{
    struct pool pool = { 0 };
    const struct resources *list = NULL;
    struct strbuf text = { 0 };
    struct error err;

    ck_assert_int_eq(resources_put_ids(&pool, &list, RESOURCE_CPU, "8,2-5,0-3,4,6,65534", &err), 0);
    ck_assert_int_eq(resources_count(list, RESOURCE_CPU), 9);
    idset_format(&text, resources_find(list, RESOURCE_CPU)->ids);
    EXPECT_TEXT(text.data, "0-6,8,65534");
    ck_assert_int_eq(resources_put_ids(&pool, &list, RESOURCE_CPU, "3-1", &err), -1);
    ck_assert_int_eq(resources_put_ids(&pool, &list, RESOURCE_CPU, "0-65535", &err), -1);
    EXPECT_ERROR(err, "65535 CPUs");
    strbuf_release(&text);
    pool_release(&pool);
}
END_TEST

START_TEST(equal_lists_are_one_whatever_the_order_of_making)
{
    const struct resource parts[] = { { RESOURCE_CPU, .count = 8 },
                                      { RESOURCE_GPU, .type = "a100", .count = 2 },
                                      { RESOURCE_GPU, .type = "h100", .count = 1 } };
    const struct resources *forwards = NULL, *backwards = NULL;
    struct pool pool = { 0 };

    for (int i = 0; i < ARRAY_LEN(parts); i++) {
        resources_put(&pool, &forwards, parts[i]);
        resources_put(&pool, &backwards, parts[ARRAY_LEN(parts) - 1 - i]);
    }
    ck_assert_ptr_eq(forwards, backwards);
    ck_assert_int_eq(resources_count(forwards, RESOURCE_GPU), 3);
    pool_release(&pool);
}
END_TEST

/* The pool remembers its latest steps, and here takes many that are nearly the same. */
START_TEST(a_list_has_what_was_last_put_into_it)
{
    static const char *const types[] = { NULL, "a100", "h100" };
    int64_t wanted[RESOURCE_KIND_COUNT][ARRAY_LEN(types)] = { 0 };
    const struct resources *list = NULL;
    struct pool pool = { 0 };

    for (int step = 0; step < 20000; step++) {
        enum resource_kind kind = rng_below(2) ? RESOURCE_CPU : RESOURCE_GPU;
        int type = (int)rng_below(ARRAY_LEN(types));
        int64_t count = rng_below(2) ? 1 : 252;

        if (rng_below(2)) {
            resources_put(&pool, &list,
                          (struct resource){ kind, .type = types[type], .count = count });
        } else {
            resources_put_count(&pool, &list, kind, count);
            memset(wanted[kind], 0, sizeof wanted[kind]);
            type = 0;
        }
        wanted[kind][type] = count;
        for (int t = 0; t < ARRAY_LEN(types); t++) {
            const struct resource *got =
                resources_get(list, &(struct resource){ kind, .type = types[t] });

            EXPECT((got ? got->count : 0) == wanted[kind][t]);
        }
    }
    pool_release(&pool);
}
END_TEST

START_TEST(steps_that_differ_only_in_name_or_ids_are_kept_apart)
{
    struct pool pool = { 0 };
    struct idranges ranges = { .v = &(struct idrange){ 0 }, .n = 1 };

    for (int id = 0; id < 1000; id++) {
        struct resource gres = { RESOURCE_GRES, .name = id % 2 ? "nic" : "fpga", .count = 1 };
        const struct resources *named = NULL, *numbered = NULL;

        ranges.v[0] = (struct idrange){ id, id };
        resources_put(&pool, &named, gres);
        resources_put(&pool, &numbered, resource_of_ids(&pool, RESOURCE_CPU, &ranges));
        EXPECT_TEXT(named->v[0].name, gres.name);
        EXPECT(idset_highest(numbered->v[0].ids) == id);
    }
    pool_release(&pool);
}
END_TEST

START_TEST(what_is_not_listed_is_unknown_and_not_zero)
{
    const struct resources *list = NULL;
    struct pool pool = { 0 };

    resources_put_count(&pool, &list, RESOURCE_GPU, 0);
    ck_assert_int_eq(resources_count(list, RESOURCE_GPU), 0);
    ck_assert_int_eq(resources_count(list, RESOURCE_CPU), NONE);
    resources_put_count(&pool, &list, RESOURCE_GPU, NONE);
    ck_assert_ptr_null(list);
    pool_release(&pool);
}
END_TEST

SUITE("resource", ids_are_sorted_and_joined, equal_lists_are_one_whatever_the_order_of_making,
      a_list_has_what_was_last_put_into_it, steps_that_differ_only_in_name_or_ids_are_kept_apart,
      what_is_not_listed_is_unknown_and_not_zero)
