/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/lml/cable.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "util/bounds.h"
#include "util/text.h"

/* In place. */
static void unescape(char *text)
{
    char *to = strchrnul(text, '%');

    for (const char *from = to; *from; from++, to++) {
        if (*from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            const char digits[] = { from[1], from[2], '\0' };

            *to = (char)strtol(digits, NULL, 16);
            from += 2;
        } else {
            *to = *from;
        }
    }
    *to = '\0';
}

/* The end borrows from word, which this cuts up. */
static bool parse_end(char *word, const char *own_switch, struct cable_end *end)
{
    char *bracket = strchr(word, '[');
    char *slash;
    const char *at;
    int64_t port;

    if (!bracket)
        return false;
    *bracket = '\0';
    at = bracket + 1;
    port = text_scan_number(&at);
    if (port < 0 || port > MAX_PORT_NUMBER || !text_equal(at, "]"))
        return false;
    *end = (struct cable_end){ .name = word, .port = (int)port };
    slash = strchr(word, '/');
    if (slash) {
        *slash = '\0';
        unescape(slash + 1);
        end->adapter = slash + 1;
    } else if (!*word) {
        end->name = own_switch;
    }
    unescape(word);
    return end->name != NULL;
}

static bool parse_cable(char *text, const char *own_switch, struct cable *cable)
{
    char *near = strsep(&text, " ");
    const char *rate = strsep(&text, " ");
    char *far = text;

    if (!far)
        return false;
    cable->rate = link_rate_parse(rate);
    return parse_end(near, own_switch, &cable->ends[0]) &&
           parse_end(far, own_switch, &cable->ends[1]);
}

int lml_read_cables(struct builder *builder, const struct info *info, const char *sw,
                    struct error *err)
{
    struct info_entry entry = { 0 };
    struct strbuf copy = { 0 };
    int rc = 0;

    while (rc == 0 && info_next(info, &entry)) {
        struct cable cable;

        if (!text_equal(entry.key, "cable"))
            continue;
        strbuf_truncate(&copy, 0);
        strbuf_puts(&copy, entry.value);
        if (parse_cable(copy.data, sw, &cable))
            builder_add_cable(builder, &cable);
        else
            rc = error_set(err, "the cable \"%.80s\" is not END RATE END", entry.value);
    }
    strbuf_release(&copy);
    return rc;
}
