/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The description of a failure, filled in at its cause and printed once by a command. */
#ifndef LML_UTIL_ERROR_H
#define LML_UTIL_ERROR_H

#include <stdarg.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Always one line of valid UTF-8, whatever went into it. */
struct error {
    char text[1024];
};

void error_format(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);
void error_vformat(struct error *err, const char *format, va_list args) PRINTF_LIKE(2, 0);

/* Put a location, such as "FILE:LINE", and a colon before the text. */
void error_prepend(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);

/* error_format() and error_prepend() with the value -1, for "return error_set(...)". */
#define error_set(err, ...) (error_format(err, __VA_ARGS__), -1)
#define error_at(err, ...) (error_prepend(err, __VA_ARGS__), -1)

#endif
