/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A list is made of items, such as "login" and "r[1-2]n[01-16,20]". An item may have brackets,
 * and each bracket holds ranges, such as "01-16" and "20". */
#include "util/hostlist.h"

#include <string.h>

#include "util/digits.h"
#include "util/text.h"

#define SEPARATORS "," TEXT_BLANKS

static bool ends_item(char c)
{
    return !c || c == ',' || text_is_blank(c);
}

static const char *skip_separators(const char *text)
{
    while (*text && ends_item(*text))
        text++;
    return text;
}

/* How many digits value has when it is padded with zeros to width. */
static int padded_len(int64_t value, int width)
{
    return MAX(digits_count((uint64_t)value), width);
}

/* Read the range "7" or "07-12" at text. Returns false unless the range is valid, and a comma or
 * the closing bracket follows. */
static bool read_range(struct hostlist_range *range, const char *text)
{
    const char *start = text_skip_blanks(text);
    const char *at = start;

    range->first = text_scan_number(&at);
    range->last = range->first;
    range->width = (int)(at - start);
    if (*at == '-') {
        at++;
        range->last = text_scan_number(&at);
    }
    range->end = text_skip_blanks(at);
    range->blanks = (int)((start - text) + (range->end - at));
    if (range->first < 0 || range->last < range->first)
        return false;
    return *range->end == ',' || *range->end == ']';
}

/* --- Checking and counting */

/* What a part of a list expands to. A count past MAX_NODES is not exact. */
struct expansion {
    int64_t count;
    int longest; /* in bytes */
};

/* Measure the bracket that opens at *at and step over it. Returns false if it is malformed. */
static bool measure_bracket(const char **at, struct expansion *numbers)
{
    const char *before_range = *at;

    *numbers = (struct expansion){ 0 };
    while (*before_range != ']') {
        struct hostlist_range range;
        int len;

        if (!read_range(&range, before_range + 1))
            return false;
        numbers->count += range.last - range.first + 1;
        if (numbers->count > MAX_NODES)
            numbers->count = MAX_NODES + 1; /* so that sums and products cannot overflow */
        /* Blanks count, as a walk may pass over them again for every host. */
        len = padded_len(range.last, range.width) + range.blanks;
        if (len > numbers->longest)
            numbers->longest = len;
        before_range = range.end;
    }
    *at = before_range + 1;
    return true;
}

/* Measure the item at *at and step over it, but stop once the item has too many hosts. Returns what
 * is wrong with the item, or NULL. */
static const char *measure_item(const char **at, struct expansion *hosts)
{
    int brackets = 0;

    *hosts = (struct expansion){ .count = 1 };
    while (!ends_item(**at) && hosts->count <= MAX_NODES) {
        if (**at == ']')
            return "] without [";
        if (**at == '[') {
            struct expansion numbers;

            if (!measure_bracket(at, &numbers))
                return strchr(*at, ']') ? "brackets must hold numbers and rising ranges"
                                        : "[ without ]";
            brackets++;
            if (brackets > HOSTLIST_MAX_BRACKETS)
                return "over 16 brackets in a name";
            hosts->count *= numbers.count;
            hosts->longest += numbers.longest;
        } else {
            (*at)++;
            hosts->longest++;
        }
        if (hosts->longest > MAX_NAME_BYTES)
            return "a name is over the limit of 255 bytes";
    }
    return NULL;
}

int hostlist_count(const char *list, struct error *err)
{
    const char *at = skip_separators(text_or(list, ""));
    int64_t total = 0;

    while (*at) {
        const char *item = at;
        struct expansion hosts;
        const char *fault = measure_item(&at, &hosts);

        if (fault)
            return error_set(err, "bad host list \"%.60s\": %s", item, fault);
        total += hosts.count;
        if (total > MAX_NODES)
            return error_set(err, "host list \"%.60s\" is over the limit of %d nodes", list,
                             MAX_NODES);
        at = skip_separators(at);
    }
    return (int)total;
}

int64_t hostlist_expanded_bytes(const char *list)
{
    const char *at = skip_separators(text_or(list, ""));
    int64_t bytes = 0;

    while (*at) {
        struct expansion hosts;

        measure_item(&at, &hosts);
        bytes += hosts.count * hosts.longest;
        at = skip_separators(at);
    }
    return bytes;
}

bool hostlist_is_name(const char *name)
{
    size_t len = strcspn(name, "[]" SEPARATORS);

    return len > 0 && len <= MAX_NAME_BYTES && !name[len];
}

/* --- Expanding */

void hostlist_begin(struct hostlist_walk *walk, const char *list)
{
    walk->item = text_or(list, "");
    walk->item_end = walk->item;
    walk->bracket_count = 0;
}

/* Go to the first number of the range that follows a "[" or a comma. */
static void enter_range(struct hostlist_bracket *bracket, const char *before_range)
{
    read_range(&bracket->range, before_range + 1);
    bracket->number = bracket->range.first;
}

/* Go to the bracket's next number. After the last number, go back to the first and return false. */
static bool next_number(struct hostlist_bracket *bracket)
{
    if (bracket->number < bracket->range.last) {
        bracket->number++;
        return true;
    }
    if (*bracket->range.end == ',') {
        enter_range(bracket, bracket->range.end);
        return true;
    }
    enter_range(bracket, bracket->open);
    return false;
}

/* Go to the next host of the item, where the last bracket changes fastest; false after the last. */
static bool next_in_item(struct hostlist_walk *walk)
{
    for (int i = walk->bracket_count - 1; i >= 0; i--) {
        if (next_number(&walk->brackets[i]))
            return true;
    }
    return false;
}

/* Go to the first host of the next item; false at the end of the list. */
static bool next_item(struct hostlist_walk *walk)
{
    const char *at;

    walk->item = skip_separators(walk->item_end);
    walk->bracket_count = 0;
    for (at = walk->item; !ends_item(*at); at++) {
        if (*at == '[') {
            struct hostlist_bracket *bracket = &walk->brackets[walk->bracket_count];

            walk->bracket_count++;
            bracket->open = at;
            bracket->close = strchr(at, ']');
            enter_range(bracket, bracket->open);
            at = bracket->close;
        }
    }
    walk->item_end = at;
    return walk->item_end > walk->item;
}

/* Write the bracket's current number at out. Returns the end of the digits. */
static char *put_number(char *out, const struct hostlist_bracket *bracket)
{
    int len = padded_len(bracket->number, bracket->range.width);

    return digits_put(out, (uint64_t)bracket->number, len);
}

/* The item, with each bracket replaced by its current number. */
static const char *current_host(struct hostlist_walk *walk)
{
    const char *at = walk->item;
    char *out = walk->name;

    for (int i = 0; i < walk->bracket_count; i++) {
        const struct hostlist_bracket *bracket = &walk->brackets[i];

        out = mempcpy(out, at, (size_t)(bracket->open - at));
        out = put_number(out, bracket);
        at = bracket->close + 1;
    }
    out = mempcpy(out, at, (size_t)(walk->item_end - at));
    *out = '\0';
    return walk->name;
}

const char *hostlist_next(struct hostlist_walk *walk)
{
    if (next_in_item(walk))
        return current_host(walk);
    if (next_item(walk))
        return current_host(walk);
    return NULL;
}

/* --- Folding names into ranges */

size_t hostlist_prefix_len(const char *name)
{
    size_t name_len = strlen(name);
    size_t len = name_len;

    while (len > 0 && text_is_digit(name[len - 1]))
        len--;
    if (name_len - len > TEXT_MAX_DIGITS) /* too long to be read as a number */
        return name_len;
    return len;
}

/* Whether digits is what a range of this width prints after previous. */
static bool continues_range(const char *previous, const char *digits, size_t width)
{
    size_t len = strlen(digits);

    if (text_number(digits) != text_number(previous) + 1)
        return false;
    return len == width || (len > width && *digits != '0');
}

/* Append the bracket for names that differ only in the number after their prefix. */
static void format_bracket(struct strbuf *out, const char *const *names, int count,
                           size_t prefix_len)
{
    int first = 0;

    strbuf_putc(out, '[');
    while (first < count) {
        size_t width = strlen(names[first] + prefix_len);
        int last = first;

        while (last + 1 < count &&
               continues_range(names[last] + prefix_len, names[last + 1] + prefix_len, width))
            last++;
        if (first > 0)
            strbuf_putc(out, ',');
        strbuf_puts(out, names[first] + prefix_len);
        if (last > first) {
            strbuf_putc(out, '-');
            strbuf_puts(out, names[last] + prefix_len);
        }
        first = last + 1;
    }
    strbuf_putc(out, ']');
}

/* Whether name is the first prefix_len bytes of prefix, and then a number. */
static bool is_numbered(const char *name, const char *prefix, size_t prefix_len)
{
    if (hostlist_prefix_len(name) != prefix_len || !name[prefix_len])
        return false;
    return memcmp(name, prefix, prefix_len) == 0;
}

void hostlist_format(struct strbuf *out, const struct names *names)
{
    int first = 0;

    while (first < names->n) {
        const char *name = names->v[first];
        size_t prefix_len = hostlist_prefix_len(name);
        bool has_number = name[prefix_len] != '\0';
        int end = first + 1;

        while (has_number && end < names->n && is_numbered(names->v[end], name, prefix_len))
            end++;
        if (first > 0)
            strbuf_putc(out, ',');
        if (end - first == 1) {
            strbuf_puts(out, name);
        } else {
            strbuf_add(out, name, prefix_len);
            format_bracket(out, names->v + first, end - first, prefix_len);
        }
        first = end;
    }
}

void hostlist_expand(const char *list, struct strtab *hosts)
{
    struct hostlist_walk walk;

    hostlist_begin(&walk, list);
    for (const char *host = hostlist_next(&walk); host; host = hostlist_next(&walk))
        strtab_add(hosts, host);
}
