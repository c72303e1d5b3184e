/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The reverse tree, along which nodes report that a job step has completed. */
#ifndef LML_ANALYSE_ROUTE_ROUTE_REVERSE_H
#define LML_ANALYSE_ROUTE_ROUTE_REVERSE_H

enum {
    ROUTE_REVERSE_WIDTH = 7 /* whatever TreeWidth is */
};

/* For each of count ranks, set parents[rank] to the rank that it reports to. It is left as it is
 * for those that report to the controller. */
void route_reverse(int count, int *parents);

#endif
