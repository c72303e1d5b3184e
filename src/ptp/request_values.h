/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An answer repeats much of its request. These tell whether LML's schema allows a value there, and
 * PTP can use it. Each is false for NULL. */
#ifndef LML_PTP_REQUEST_VALUES_H
#define LML_PTP_REQUEST_VALUES_H

#include <stdbool.h>

#include "util/vec.h"

bool request_is_name(const char *text);     /* of XML, in ASCII */
bool request_is_fraction(const char *text); /* from 0 to 1 */
bool request_is_boolean(const char *text);
bool request_is_colour(const char *text);
bool request_is_relation(const char *text);
bool request_is_alignment(const char *text);
bool request_is_url(const char *text);
bool request_is_number(const char *text);
bool request_is_positive(const char *text);
bool request_is_number_list(const char *text);

/* Append the numbers of such a list. */
void request_read_number_list(const char *text, struct ints *numbers);

#endif
