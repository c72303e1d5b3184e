/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/hostlist.h"

#include <string.h>

#include "util/text.h"

#define SEPARATORS "," TEXT_BLANKS

static bool ends_item(char c)
{
    return !c || c == ',' || text_is_blank(c);
}

static int digit_count(int64_t value)
{
    int count = 1;

    while ((value /= 10) > 0)
        count++;
    return count;
}

/* Read "7" or "07-12" at dial->next, up to the comma or bracket that must follow. */
static bool read_range(struct hostlist_dial *dial)
{
    const char *start = text_skip_blanks(dial->next), *at = start;

    dial->value = dial->last = text_scan_number(&at);
    dial->width = (int)(at - start);
    if (*at == '-') {
        at++;
        dial->last = text_scan_number(&at);
    }
    dial->next = text_skip_blanks(at);
    return dial->value >= 0 && dial->last >= dial->value &&
           (*dial->next == ',' || *dial->next == ']');
}

/* Count the numbers in the bracket at *at, step over it, and add its longest to *len. */
static int64_t count_bracket(const char **at, int *len)
{
    struct hostlist_dial dial = { .next = *at };
    int64_t count = 0;
    int widest = 0;

    do {
        dial.next++;
        if (!read_range(&dial))
            return -1;
        if (count <= MAX_NODES)
            count += dial.last - dial.value + 1;
        if (dial.width > widest)
            widest = dial.width;
        if (digit_count(dial.last) > widest)
            widest = digit_count(dial.last);
    } while (*dial.next == ',');
    *at = dial.next + 1;
    *len += widest;
    return count > MAX_NODES ? MAX_NODES + 1 : count;
}

/* Count the hosts of the item at *at and step over it. Returns what is wrong, or NULL. */
static const char *count_item(const char **at, int64_t *count)
{
    int len = 0, brackets = 0;

    for (*count = 1; !ends_item(**at) && *count <= MAX_NODES;) {
        if (**at == ']')
            return "] without [";
        if (**at == '[') {
            int64_t numbers = count_bracket(at, &len);

            if (numbers < 0)
                return strchr(*at, ']') ? "brackets must hold numbers and rising ranges"
                                        : "[ without ]";
            if (++brackets > HOSTLIST_MAX_BRACKETS)
                return "over 16 brackets in a name";
            *count *= numbers;
        } else {
            (*at)++;
            len++;
        }
        if (len > MAX_NAME_BYTES)
            return "a name is over the limit of 255 bytes";
    }
    return NULL;
}

int hostlist_count(const char *list, struct error *err)
{
    const char *at = text_or(list, "");
    int64_t total = 0;

    while (*(at += strspn(at, SEPARATORS))) {
        const char *item = at;
        int64_t count;
        const char *fault = count_item(&at, &count);

        if (fault)
            return error_set(err, "bad host list \"%.60s\": %s", item, fault);
        total += count;
        if (total > MAX_NODES)
            return error_set(err, "host list \"%.60s\" is over the limit of %d nodes", list,
                             MAX_NODES);
    }
    return (int)total;
}

bool hostlist_is_name(const char *name)
{
    size_t len = strcspn(name, "[]" SEPARATORS);

    return len > 0 && len <= MAX_NAME_BYTES && !name[len];
}

void hostlist_begin(struct hostlist_walk *walk, const char *list)
{
    walk->item = walk->end = text_or(list, "");
    walk->dial_count = 0;
}

static void reset_dial(struct hostlist_dial *dial)
{
    dial->next = dial->open + 1;
    read_range(dial);
}

/* Turn the brackets like an odometer. Returns false when all have gone round. */
static bool turn_dials(struct hostlist_walk *walk)
{
    for (int i = walk->dial_count - 1; i >= 0; i--) {
        struct hostlist_dial *dial = &walk->dials[i];

        if (dial->value++ < dial->last)
            return true;
        if (*dial->next++ == ',')
            return read_range(dial);
        reset_dial(dial);
    }
    return false;
}

static bool next_item(struct hostlist_walk *walk)
{
    const char *at = walk->item = walk->end + strspn(walk->end, SEPARATORS);

    for (walk->dial_count = 0; !ends_item(*at); at++) {
        if (*at == '[') {
            walk->dials[walk->dial_count].open = at;
            reset_dial(&walk->dials[walk->dial_count++]);
            at = strchr(at, ']');
        }
    }
    walk->end = at;
    return at > walk->item;
}

const char *hostlist_next(struct hostlist_walk *walk)
{
    const struct hostlist_dial *dial = walk->dials;
    char *out = walk->name;

    if (!turn_dials(walk) && !next_item(walk))
        return NULL;
    for (const char *at = walk->item; at < walk->end; at++) {
        int64_t value;
        int len;

        if (*at != '[') {
            *out++ = *at;
            continue;
        }
        value = dial->value;
        len = digit_count(value) > dial->width ? digit_count(value) : dial->width;
        for (int i = len - 1; i >= 0; i--, value /= 10)
            out[i] = (char)('0' + value % 10);
        out += len;
        at = strchr(dial++->next, ']');
    }
    *out = '\0';
    return walk->name;
}

size_t hostlist_prefix_len(const char *name)
{
    size_t full = strlen(name), len = full;

    while (len > 0 && text_is_digit(name[len - 1]))
        len--;
    return full - len > 18 ? full : len;
}

/* Whether digits is what a range of this width prints after previous. */
static bool continues(const char *previous, const char *digits, size_t width)
{
    return text_number(digits) == text_number(previous) + 1 &&
           (strlen(digits) == width || (strlen(digits) > width && *digits != '0'));
}

static void format_ranges(struct strbuf *out, const char *const *names, int count, size_t skip)
{
    for (int first = 0, last; first < count; first = last + 1) {
        size_t width = strlen(names[first] + skip);

        for (last = first; last + 1 < count; last++) {
            if (!continues(names[last] + skip, names[last + 1] + skip, width))
                break;
        }
        strbuf_putc(out, first ? ',' : '[');
        strbuf_puts(out, names[first] + skip);
        if (last > first) {
            strbuf_putc(out, '-');
            strbuf_puts(out, names[last] + skip);
        }
    }
    strbuf_putc(out, ']');
}

void hostlist_format(struct strbuf *out, const struct names *names)
{
    for (int first = 0, end; first < names->n; first = end) {
        const char *name = names->v[first];
        size_t len = hostlist_prefix_len(name);

        for (end = first + 1; name[len] && end < names->n; end++) {
            const char *other = names->v[end];

            if (hostlist_prefix_len(other) != len || !other[len] || memcmp(name, other, len) != 0)
                break;
        }
        if (first)
            strbuf_putc(out, ',');
        if (end - first == 1) {
            strbuf_puts(out, name);
        } else {
            strbuf_add(out, name, len);
            format_ranges(out, names->v + first, end - first, len);
        }
    }
}
