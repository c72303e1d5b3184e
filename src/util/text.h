/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Small questions about text, answered without regard to the locale. */
#ifndef LML_UTIL_TEXT_H
#define LML_UTIL_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "util/strbuf.h"

#define TEXT_BLANKS " \t\n"
#define TEXT_BYTE_ORDER_MARK "\xef\xbb\xbf"
#define TEXT_REPLACEMENT "\xef\xbf\xbd" /* U+FFFD, which stands for an unreadable character */

enum {
    TEXT_MAX_DIGITS = 18 /* a number of so many always fits in an int64_t */
};

static inline bool text_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool text_is_alpha(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool text_is_alnum(char c)
{
    return text_is_digit(c) || text_is_alpha(c);
}

/* Of ASCII only. */
static inline char text_to_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

static inline bool text_is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\n';
}

static inline const char *text_or(const char *text, const char *fallback)
{
    return text ? text : fallback;
}

/* "" or "s". */
static inline const char *text_plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

/* Equal, where NULL equals only NULL. */
static inline bool text_equal(const char *a, const char *b)
{
    if (a == b)
        return true;
    return a && b && *a == *b && strcmp(a, b) == 0;
}

/* What follows prefix in text; NULL if text does not start with it, or is NULL. */
static inline const char *text_after(const char *text, const char *prefix)
{
    if (!text)
        return NULL;
    for (; *prefix; text++, prefix++) {
        if (*text != *prefix)
            return NULL;
    }
    return text;
}

/* As text_after(), with ASCII case folded. */
const char *text_after_nocase(const char *text, const char *prefix);

/* A copy with ASCII letters in lower case, for the caller to free. */
char *text_in_lower_case(const char *text);

/* Whether part occurs before the first line end of text. */
bool text_line_has(const char *text, const char *part);

const char *text_skip_blanks(const char *text);

/* How many of the first len bytes of text are left without the blanks at their end. */
size_t text_trimmed_len(const char *text, size_t len);

/* Whether word is one of the items that separator divides list into. list may be NULL. */
bool text_in_list(const char *list, char separator, const char *word);

/* The same in any case, for a list with commas, as Slurm reads its settings. */
bool text_in_list_nocase(const char *list, const char *word);

/* The bits whose names are in such a list. bit_names runs from the lowest bit up to a NULL. */
int64_t text_bits(const char *list, const char *const *bit_names);

/* Read the digits at *text and step over them; -1 if there are none, or over TEXT_MAX_DIGITS. */
int64_t text_scan_number(const char **text);

/* The value of a text of digits alone; otherwise, and for NULL, -1. */
int64_t text_number(const char *text);

/* Decode the character at text. Returns its length, or 0 if the bytes are not UTF-8. */
int text_decode(const char *text, uint32_t *code);

/* The length of the longest run of whole characters that starts text and fits in room. */
size_t text_fit(const char *text, size_t room);

/* Append text in a form that is safe in XML, JSON and a terminal: tabs and line ends become
 * blanks, other control characters and invalid bytes U+FFFD, and trailing blanks go. */
void text_clean(struct strbuf *out, const char *text);

/* A quick test: true only if text_clean() would change nothing. */
bool text_is_plain(const char *text);

/* 125 for "1.25"; -1 for NULL, and for what is no number with at most two decimals. */
int64_t text_hundredths(const char *text);

#endif
