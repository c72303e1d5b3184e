/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/text/byte_source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "read/text/unpacker.h"
#include "util/xalloc.h"

enum {
    CHUNK_BYTES = 65536
};

/* One of file, stream and memory is set. */
struct byte_source {
    struct unpacker *file;
    FILE *stream;
    const char *memory;
    size_t memory_left;
};

struct byte_source *byte_source_from_fd(int fd)
{
    struct byte_source *source = xcalloc(1, sizeof *source);

    source->file = unpacker_create(fd);
    return source;
}

struct byte_source *byte_source_from_stream(FILE *stream)
{
    struct byte_source *source = xcalloc(1, sizeof *source);

    source->stream = stream;
    return source;
}

struct byte_source *byte_source_from_memory(const void *bytes, size_t len)
{
    struct byte_source *source = xcalloc(1, sizeof *source);

    source->memory = bytes;
    source->memory_left = len;
    return source;
}

void byte_source_close(struct byte_source *source)
{
    if (!source)
        return;
    unpacker_destroy(source->file);
    if (source->stream)
        fclose(source->stream);
    free(source);
}

static int read_stream(FILE *stream, char *chunk, struct error *why)
{
    size_t len = fread(chunk, 1, CHUNK_BYTES, stream);

    if (ferror(stream))
        return error_set(why, "%s", strerror(errno));
    return (int)len;
}

static int read_memory(struct byte_source *source, char *chunk)
{
    size_t len = source->memory_left < CHUNK_BYTES ? source->memory_left : CHUNK_BYTES;

    memcpy(chunk, source->memory, len);
    source->memory += len;
    source->memory_left -= len;
    return (int)len;
}

int byte_source_read(struct byte_source *source, struct strbuf *into, struct error *why)
{
    char *chunk = strbuf_reserve(into, CHUNK_BYTES);
    int len;

    if (source->file)
        len = unpacker_read(source->file, chunk, CHUNK_BYTES, why);
    else if (source->stream)
        len = read_stream(source->stream, chunk, why);
    else
        len = read_memory(source, chunk);
    if (len < 0)
        return -1;
    strbuf_truncate(into, into->len + (size_t)len);
    return len;
}
