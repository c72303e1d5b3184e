/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/request_values.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"

enum {
    MAX_NUMBER = 2000000000 /* PTP has only ints */
};

static bool is_one_of(const char *words, const char *text)
{
    return text && !strchr(text, ' ') && text_in_list(words, ' ', text);
}

/* Whether it has only letters, digits and these. */
static bool is_alnum_or(const char *others, const char *text)
{
    for (; *text; text++) {
        if (!text_is_alnum(*text) && !strchr(others, *text))
            return false;
    }
    return true;
}

bool request_is_name(const char *text)
{
    return text && (text_is_alpha(*text) || *text == '_') && is_alnum_or("_.-", text);
}

bool request_is_fraction(const char *text)
{
    char *end;
    double value;

    if (!text || !*text || text[strspn(text, "0123456789.Ee-")])
        return false;
    value = strtod(text, &end);
    return !*end && value >= 0 && value <= 1;
}

bool request_is_boolean(const char *text)
{
    return is_one_of("true false 1 0", text);
}

bool request_is_colour(const char *text)
{
    size_t digits;

    if (!text || *text != '#')
        return false;
    digits = strspn(text + 1, "0123456789abcdefABCDEF");
    return (digits == 3 || digits == 6) && !text[1 + digits];
}

bool request_is_relation(const char *text)
{
    return is_one_of("= != lt le gt ge =~ !~", text);
}

bool request_is_alignment(const char *text)
{
    return is_one_of("WEST EAST NORTH SOUTH CENTER", text);
}

bool request_is_url(const char *text)
{
    return text && *text && is_alnum_or(" -._~:/?#@!$&'()*+,;=%", text);
}

bool request_is_number(const char *text)
{
    int64_t number = text_number(text);

    return number >= 0 && number <= MAX_NUMBER;
}

bool request_is_positive(const char *text)
{
    return request_is_number(text) && text_number(text) > 0;
}

/* numbers may be NULL. Returns whether all of text is a list. */
static bool scan_number_list(const char *text, struct ints *numbers)
{
    for (;;) {
        int64_t number;

        text = text_skip_blanks(text);
        number = text_scan_number(&text);
        if (number < 0 || number > MAX_NUMBER)
            return false;
        if (numbers)
            vec_push(numbers, (int)number);
        if (!*text)
            return true;
        text = text_after(text_skip_blanks(text), ",");
        if (!text)
            return false;
    }
}

bool request_is_number_list(const char *text)
{
    return text && scan_number_list(text, NULL);
}

void request_read_number_list(const char *text, struct ints *numbers)
{
    scan_number_list(text, numbers);
}
