/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/text/byte_source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "util/xalloc.h"

enum {
    CHUNK_BYTES = 65536
};

/* One of file, stream and memory is set. */
struct byte_source {
    gzFile file; /* zlib passes through what is not gzipped */
    FILE *stream;
    const char *memory;
    size_t memory_left;
};

struct byte_source *byte_source_from_fd(int fd)
{
    struct byte_source *source = xcalloc(1, sizeof *source);

    source->file = xcheck(gzdopen(fd, "r"));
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
    if (source->file)
        gzclose(source->file);
    if (source->stream)
        fclose(source->stream);
    free(source);
}

static int read_file(gzFile file, char *chunk, struct error *why)
{
    int len = gzread(file, chunk, CHUNK_BYTES);
    int status;

    gzerror(file, &status); /* gzread() alone takes a truncated file for a whole one */
    if (status == Z_ERRNO)
        return error_set(why, "%s", strerror(errno));
    if (len < 0 || status != Z_OK)
        return error_set(why, "damaged or truncated gzip data");
    return len;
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
        len = read_file(source->file, chunk, why);
    else if (source->stream)
        len = read_stream(source->stream, chunk, why);
    else
        len = read_memory(source, chunk);
    if (len < 0)
        return -1;
    strbuf_truncate(into, into->len + (size_t)len);
    return len;
}
