/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/request.h"

#include <errno.h>
#include <string.h>

#include "ptp/request_layouts.h"
#include "read/lml/xml.h"
#include "util/bounds.h"
#include "util/text.h"

enum {
    READ_BYTES = 65536
};

enum {
    DEPTH_ROOT,
    DEPTH_PART /* request, tablelayout, nodedisplaylayout */
};

enum part {
    PART_OTHER,
    PART_REQUEST,
    PART_TABLE,
    PART_DISPLAY
};

struct reader {
    struct view *view;
    struct perl_options *options;

    enum part part; /* the part that is being read */
    struct table_reader table;
    struct display_reader display;
};

/* Stops once bytes is over the limit. */
static void read_bytes(FILE *file, struct strbuf *bytes)
{
    while (bytes->len <= MAX_REQUEST_BYTES) {
        size_t got = fread(strbuf_reserve(bytes, READ_BYTES), 1, READ_BYTES, file);

        strbuf_truncate(bytes, bytes->len + got);
        if (got == 0)
            break;
    }
}

int request_fetch(const char *path, struct strbuf *bytes, struct error *err)
{
    FILE *file = text_equal(path, "-") ? stdin : fopen(path, "re");
    int rc = 0;

    if (!file)
        return error_set(err, "cannot read the request %s: %s", path, strerror(errno));
    read_bytes(file, bytes);
    if (ferror(file))
        rc = error_set(err, "cannot read the request %s: %s", path, strerror(errno));
    else if (bytes->len > MAX_REQUEST_BYTES)
        rc = error_set(err, "the request is over the limit of %d MiB", MAX_REQUEST_BYTES >> 20);
    if (file != stdin)
        fclose(file);
    return rc;
}

static void add_option(struct reader *reader, struct xml_element *element)
{
    const char *name = text_or(xml_attribute(element, "attribute"), "");
    const char *value = text_or(xml_attribute(element, "value"), "1");

    perl_options_set(reader->options, name, value);
}

/* PTP shows one node display. Of several layouts, the first with a <schemehint> counts. */
static void start_part(struct reader *reader, const char *name, struct xml_element *element)
{
    bool has_hint = reader->view->display.hint.children.n > 0;

    if (text_equal(name, "request")) {
        reader->part = PART_REQUEST;
    } else if (text_equal(name, "tablelayout")) {
        reader->part = PART_TABLE;
        reader->table = table_reader_begin(reader->view, element);
    } else if (text_equal(name, "nodedisplaylayout") && !has_hint) {
        reader->part = PART_DISPLAY;
        reader->display = display_reader_begin(reader->view, element);
    }
}

static int check_root(const char *name, struct error *err)
{
    if (text_equal(name, "layout") || text_equal(name, "lgui"))
        return 0;
    return error_set(err, "its root is <%.40s>, not <layout> or <lgui>", name);
}

static int on_start(void *arg, const char *name, int depth, struct xml_element *element,
                    struct error *err)
{
    struct reader *reader = arg;

    if (depth == DEPTH_ROOT)
        return check_root(name, err);
    if (depth == DEPTH_PART)
        start_part(reader, name, element);
    else if (reader->part == PART_REQUEST && text_equal(name, "arg"))
        add_option(reader, element);
    else if (reader->part == PART_TABLE)
        table_reader_take(&reader->table, name, depth - DEPTH_PART, element);
    else if (reader->part == PART_DISPLAY)
        return display_reader_take(&reader->display, name, depth - DEPTH_PART, element, err);
    return 0;
}

static int on_end(void *arg, const char *name, int depth, struct error *err)
{
    struct reader *reader = arg;

    (void)name, (void)err;
    if (depth != DEPTH_PART)
        return 0;
    if (reader->part == PART_TABLE)
        table_reader_finish(&reader->table);
    if (reader->part == PART_DISPLAY)
        display_reader_finish(&reader->display);
    reader->part = PART_OTHER;
    return 0;
}

int request_parse(const char *bytes, size_t len, struct view *view, struct perl_options *options,
                  struct error *err)
{
    static const struct xml_handler handler = { .start = on_start, .end = on_end };
    struct reader reader = { .view = view, .options = options };
    struct input *in = input_from_memory("request", bytes, len, err);
    int rc = in ? xml_read(in, &handler, &reader, err) : -1;

    input_close(in);
    if (rc < 0) {
        view_release(view);
        perl_options_release(options);
    }
    return rc;
}
