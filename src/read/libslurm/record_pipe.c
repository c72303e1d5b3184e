/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An item is a byte for its tag, and then texts that end in NUL and numbers of eight bytes. Of a
 * record, only the fields that are set are sent, each behind a byte with the field's index in the
 * table of fields. Lists of resources are numbered, and each list is spelt out only the first
 * time. */
#include "read/libslurm/record_pipe.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "util/text.h"

enum {
    BATCH_BYTES = 60000, /* a little less than a pipe holds */
    END_OF_RECORD = 255
};

static void send_all(struct pipe_writer *writer)
{
    const struct strbuf *unsent = &writer->unsent;

    for (size_t sent = 0; sent < unsent->len;) {
        ssize_t len = write(STDOUT_FILENO, unsent->data + sent, unsent->len - sent);

        if (len >= 0)
            sent += (size_t)len;
        else if (errno != EINTR)
            _exit(1);
    }
    strbuf_truncate(&writer->unsent, 0);
}

static void put_tag(struct pipe_writer *writer, int tag)
{
    if (writer->unsent.len > BATCH_BYTES)
        send_all(writer);
    strbuf_putc(&writer->unsent, (char)tag);
}

static void put_text(struct pipe_writer *writer, const char *text)
{
    text = text_or(text, "");
    strbuf_add(&writer->unsent, text, strlen(text) + 1);
}

static void put_number(struct pipe_writer *writer, int64_t number)
{
    strbuf_add(&writer->unsent, &number, sizeof number);
}

static void put_resource(struct pipe_writer *writer, const struct resource *resource)
{
    int range_count = resource->ids ? resource->ids->range_count : 0;

    put_number(writer, resource->kind);
    put_text(writer, resource->name);
    put_text(writer, resource->type);
    put_number(writer, resource->count);
    put_number(writer, range_count);
    for (int i = 0; i < range_count; i++) {
        put_number(writer, resource->ids->ranges[i].first);
        put_number(writer, resource->ids->ranges[i].last);
    }
}

/* Lists of one pool are equal if their addresses are. */
static void put_resources(struct pipe_writer *writer, const struct resources *list)
{
    int sent_count = writer->sent_lists.strings.n;
    uintptr_t address = (uintptr_t)list;
    int number = strtab_add_bytes(&writer->sent_lists, &address, sizeof address);

    put_number(writer, number);
    if (number < sent_count)
        return;
    put_number(writer, resources_length(list));
    FOR_EACH_RESOURCE (resource, list)
        put_resource(writer, resource);
}

static void put_tres(struct pipe_writer *writer, const struct tres_list *list)
{
    tres_format(&writer->unsent, list);
    strbuf_putc(&writer->unsent, '\0');
}

static void put_field(struct pipe_writer *writer, enum kind kind, const struct field *field)
{
    strbuf_putc(&writer->unsent, (char)(field - record_types[kind].fields));
}

void pipe_put(struct pipe_writer *writer, enum kind kind, const void *record)
{
    const void *sent_list = NULL; /* several fields in a row may share one member */

    put_tag(writer, (int)kind);
    FOR_EACH_FIELD (field, kind) {
        if (field_is_resources(field)) {
            if (!field_resources(field, record) || field_member(field, record) == sent_list)
                continue;
            sent_list = field_member(field, record);
            put_field(writer, kind, field);
            put_resources(writer, field_resources(field, record));
        } else if (field_is_set(field, record)) {
            put_field(writer, kind, field);
            if (field_is_text(field))
                put_text(writer, field_text(field, record));
            else if (field->type == FIELD_TRES)
                put_tres(writer, field_tres(field, record));
            else
                put_number(writer, field_number(field, record));
        }
    }
    strbuf_putc(&writer->unsent, (char)END_OF_RECORD);
}

void pipe_put_job(struct pipe_writer *writer, const struct job *job,
                  const struct allocation_groups *groups)
{
    pipe_put(writer, KIND_JOB, job);
    put_number(writer, groups->n);
    for (int i = 0; i < groups->n; i++) {
        put_text(writer, groups->v[i].hosts);
        put_resources(writer, groups->v[i].resources);
    }
}

void pipe_put_note(struct pipe_writer *writer, enum pipe_note note, const char *text)
{
    put_tag(writer, (int)note);
    put_text(writer, text);
    if (note == PIPE_END)
        send_all(writer);
}

void pipe_reader_release(struct pipe_reader *reader)
{
    free(reader->groups.v);
    free(reader->ranges.v);
    free(reader->lists.v);
}

/* Step over len bytes and return their start. Returns NULL if the bytes are not there, and on every
 * later call. */
static const char *take(struct pipe_reader *reader, size_t len)
{
    const char *start = strbuf_str(reader->bytes) + reader->offset;

    if (len > reader->bytes->len - reader->offset)
        reader->is_cut_short = true;
    if (reader->is_cut_short)
        return NULL;
    reader->offset += len;
    return start;
}

static const char *get_text(struct pipe_reader *reader)
{
    size_t len = strlen(strbuf_str(reader->bytes) + reader->offset);
    const char *text = take(reader, len + 1);

    return len > 0 ? text : NULL;
}

/* Returns 0 past the end of the bytes. */
static int64_t get_number(struct pipe_reader *reader)
{
    int64_t number = 0;
    const char *bytes = take(reader, sizeof number);

    if (bytes)
        memcpy(&number, bytes, sizeof number);
    return number;
}

static struct resource get_resource(struct pipe_reader *reader)
{
    struct resource resource = { 0 };

    resource.kind = (enum resource_kind)get_number(reader);
    resource.name = get_text(reader);
    resource.type = get_text(reader);
    resource.count = get_number(reader);
    reader->ranges.n = 0;
    for (int64_t left = get_number(reader); left > 0; left--) {
        struct idrange range;

        range.first = (int)get_number(reader);
        range.last = (int)get_number(reader);
        vec_push(&reader->ranges, range);
    }
    if (reader->ranges.n > 0)
        resource.ids = pool_idset(reader->pool, &reader->ranges);
    return resource;
}

static const struct resources *get_resources(struct pipe_reader *reader)
{
    int64_t number = get_number(reader);
    const struct resources *list = NULL;

    if (number >= 0 && number < reader->lists.n)
        return reader->lists.v[number];
    for (int64_t left = get_number(reader); left > 0; left--)
        resources_put(reader->pool, &list, get_resource(reader));
    vec_push(&reader->lists, list);
    return list;
}

/* Returns NULL at the end of the record. */
static const struct field *get_field(struct pipe_reader *reader, enum kind kind)
{
    const char *index = take(reader, 1);

    if (!index || (unsigned char)*index >= record_types[kind].field_count)
        return NULL;
    return &record_types[kind].fields[(unsigned char)*index];
}

static void get_record(struct pipe_reader *reader, enum kind kind, union record *record)
{
    struct error cannot_happen;

    record_init(kind, record);
    for (const struct field *field = get_field(reader, kind); field;
         field = get_field(reader, kind)) {
        if (field_is_text(field))
            field_set_text(field, record, get_text(reader));
        else if (field_is_resources(field))
            field_set_resources(field, record, get_resources(reader), reader->pool);
        else if (field->type == FIELD_TRES)
            field_parse_tres(field, record, get_text(reader), reader->pool, &cannot_happen);
        else
            field_set_number(field, record, get_number(reader), reader->pool);
    }
}

static const struct allocation_groups *get_groups(struct pipe_reader *reader)
{
    reader->groups.n = 0;
    for (int64_t left = get_number(reader); left > 0; left--) {
        struct allocation_group group = { 0 };

        group.hosts = get_text(reader);
        group.resources = get_resources(reader);
        vec_push(&reader->groups, group);
    }
    return &reader->groups;
}

bool pipe_get(struct pipe_reader *reader, struct pipe_item *item)
{
    const char *tag = take(reader, 1);

    if (!tag)
        return false;
    item->tag = (unsigned char)*tag;
    if (item->tag < KIND_COUNT)
        get_record(reader, (enum kind)item->tag, &item->record);
    else
        item->text = text_or(get_text(reader), "");
    if (item->tag == KIND_JOB)
        item->groups = get_groups(reader);
    return !reader->is_cut_short;
}
