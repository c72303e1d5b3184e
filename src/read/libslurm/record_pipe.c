/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/libslurm/record_pipe.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "util/text.h"

static void send_all(struct strbuf *out)
{
    for (size_t sent = 0; sent < out->len;) {
        ssize_t len = write(STDOUT_FILENO, out->data + sent, out->len - sent);

        if (len < 0 && errno != EINTR)
            _exit(1);
        sent += len > 0 ? (size_t)len : 0;
    }
    strbuf_truncate(out, 0);
}

static void put_text(struct strbuf *out, const char *text)
{
    text = text_or(text, "");
    strbuf_add(out, text, strlen(text) + 1);
}

void record_pipe_put(struct strbuf *out, enum kind kind, const void *record)
{
    const struct record_type *type = &record_types[kind];

    strbuf_putc(out, (char)kind);
    for (const struct field *f = type->fields; f < type->fields + type->field_count; f++) {
        if (field_is_text(f))
            put_text(out, field_text(f, record));
        else
            strbuf_add(out, (const char *)record + f->offset, sizeof(int64_t));
    }
    if (out->len > 60000)
        send_all(out);
}

void record_pipe_put_note(struct strbuf *out, enum record_pipe_note note, const char *text)
{
    strbuf_putc(out, (char)note);
    put_text(out, text);
    if (note == PIPE_END)
        send_all(out);
}

/* A strbuf ends in a NUL of its own, so a text that was cut off runs one past the end. */
static const char *get_text(const struct strbuf *bytes, size_t *offset)
{
    const char *text = bytes->data + *offset;

    *offset += strlen(text) + 1;
    return *text ? text : NULL;
}

bool record_pipe_get(const struct strbuf *bytes, size_t *offset, struct record_pipe_item *item)
{
    const struct record_type *type;

    if (*offset >= bytes->len)
        return false;
    item->tag = (unsigned char)bytes->data[(*offset)++];
    if (item->tag >= KIND_COUNT) {
        item->text = text_or(get_text(bytes, offset), "");
        return *offset <= bytes->len;
    }
    type = &record_types[item->tag];
    memset(&item->record, 0, type->size);
    for (const struct field *f = type->fields; f < type->fields + type->field_count; f++) {
        if (*offset + (field_is_text(f) ? 1 : sizeof(int64_t)) > bytes->len)
            return false;
        if (field_is_text(f)) {
            field_set_text(f, &item->record, get_text(bytes, offset));
        } else {
            memcpy((char *)&item->record + f->offset, bytes->data + *offset, sizeof(int64_t));
            *offset += sizeof(int64_t);
        }
    }
    return *offset <= bytes->len;
}
