/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "model/fields.h"

START_TEST(a_blank_record_has_no_limit_on_run_time)
{
    const struct association *association = record_blank(KIND_ASSOCIATION);
    const struct qos_limits *qos = record_blank(KIND_QOS_LIMITS);
    const struct qos_use *use = record_blank(KIND_QOS_USE);

    ck_assert_int_eq(association->own.wall_s, NONE);
    ck_assert_int_eq(qos->per_user.wall_s, NONE);
    ck_assert_int_eq(qos->per_account.wall_s, NONE);
    ck_assert_int_eq(use->used.wall_s, NONE);
}
END_TEST

SUITE("fields", a_blank_record_has_no_limit_on_run_time)
