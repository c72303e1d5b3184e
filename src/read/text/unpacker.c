/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/text/unpacker.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>
#include <zlib.h>

#include "util/bounds.h"
#include "util/xalloc.h"

#define GZIP_MAGIC "\x1f\x8b"

enum {
    RAW_BYTES = 65536,
    MAGIC_BYTES = sizeof GZIP_MAGIC - 1,
    GZIP_WINDOW_BITS = 16 + MAX_WBITS /* the 16 asks for gzip's wrapping */
};

/* A gzipped file is one or more members, as cat joins them. */
enum state {
    AT_START,
    IN_PLAIN_DATA,
    IN_MEMBER,
    AFTER_MEMBER,
    AT_END
};

struct unpacker {
    int fd;
    enum state state;
    z_stream stream; /* its input is the unused part of raw, gzipped or not */
    int64_t bytes_in, bytes_out;
    unsigned char raw[RAW_BYTES];
};

struct unpacker *unpacker_create(int fd)
{
    struct unpacker *unpacker = xcalloc(1, sizeof *unpacker);

    unpacker->fd = fd;
    unpacker->stream.next_in = unpacker->raw;
    if (inflateInit2(&unpacker->stream, GZIP_WINDOW_BITS) != Z_OK)
        xcheck(NULL); /* out of memory */
    return unpacker;
}

void unpacker_destroy(struct unpacker *unpacker)
{
    if (!unpacker)
        return;
    inflateEnd(&unpacker->stream);
    close(unpacker->fd);
    free(unpacker);
}

/* Read until so many raw bytes are unused, or the file ends. */
static int read_raw(struct unpacker *unpacker, unsigned wanted, struct error *why)
{
    z_stream *stream = &unpacker->stream;

    while (stream->avail_in < wanted) {
        ssize_t len;

        stream->next_in = memmove(unpacker->raw, stream->next_in, stream->avail_in);
        len = read(unpacker->fd, unpacker->raw + stream->avail_in, RAW_BYTES - stream->avail_in);
        if (len == 0)
            break;
        if (len < 0 && errno != EINTR)
            return error_set(why, "%s", strerror(errno));
        if (len > 0) {
            stream->avail_in += (unsigned)len;
            unpacker->bytes_in += len;
        }
    }
    return 0;
}

/* Like gzip, pass over whatever else follows the last member. */
static int look_for_member(struct unpacker *unpacker, struct error *why)
{
    z_stream *stream = &unpacker->stream;

    if (read_raw(unpacker, MAGIC_BYTES, why) < 0)
        return -1;
    if (stream->avail_in >= MAGIC_BYTES && memcmp(stream->next_in, GZIP_MAGIC, MAGIC_BYTES) == 0) {
        inflateReset(stream);
        unpacker->state = IN_MEMBER;
    } else {
        unpacker->state = unpacker->state == AT_START ? IN_PLAIN_DATA : AT_END;
    }
    return 0;
}

static int copy_some(struct unpacker *unpacker, struct error *why)
{
    z_stream *stream = &unpacker->stream;
    unsigned len;

    if (read_raw(unpacker, 1, why) < 0)
        return -1;
    len = MIN(stream->avail_in, stream->avail_out);
    if (len == 0)
        unpacker->state = AT_END;
    memcpy(stream->next_out, stream->next_in, len);
    stream->next_in += len;
    stream->avail_in -= len;
    stream->next_out += len;
    stream->avail_out -= len;
    return 0;
}

static int inflate_some(struct unpacker *unpacker, struct error *why)
{
    int status;

    if (read_raw(unpacker, 1, why) < 0)
        return -1;
    status = inflate(&unpacker->stream, Z_NO_FLUSH);
    if (status == Z_STREAM_END)
        unpacker->state = AFTER_MEMBER;
    else if (status != Z_OK)
        return error_set(why, "damaged or truncated gzip data");
    return 0;
}

static int advance(struct unpacker *unpacker, struct error *why)
{
    switch (unpacker->state) {
    case IN_PLAIN_DATA:
        return copy_some(unpacker, why);
    case IN_MEMBER:
        return inflate_some(unpacker, why);
    default:
        return look_for_member(unpacker, why);
    }
}

static bool has_expanded_too_far(const struct unpacker *unpacker)
{
    int64_t bytes_used = unpacker->bytes_in - unpacker->stream.avail_in;

    return unpacker->bytes_out > MAX(GZIP_UNCHECKED_BYTES, MAX_GZIP_RATIO * bytes_used);
}

int unpacker_read(struct unpacker *unpacker, char *buffer, int size, struct error *why)
{
    z_stream *stream = &unpacker->stream;
    int len;

    stream->next_out = (unsigned char *)buffer;
    stream->avail_out = (unsigned)size;
    while (stream->avail_out > 0 && unpacker->state != AT_END) {
        if (advance(unpacker, why) < 0)
            return -1;
    }
    len = size - (int)stream->avail_out;
    unpacker->bytes_out += len;
    if (has_expanded_too_far(unpacker))
        return error_set(why,
                         "the gzip data expands by more than the limit of %d times; if that is "
                         "right, unpack it first",
                         MAX_GZIP_RATIO);
    return len;
}
