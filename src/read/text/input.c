/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From a file's bytes to UTF-8 text. The file is read in chunks; each chunk is unpacked if the file
 * is gzipped, and converted if the file is UTF-16 or UTF-32. */
#include "read/text/input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "read/text/input_private.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

#define GZIP_MAGIC "\x1f\x8b"

enum {
    CHUNK_BYTES = 64 << 10,
    HEAD_BYTES = 1 << 20,
    GZIP_WINDOW_BITS = 16 + MAX_WBITS /* the 16 asks for gzip's wrapping */
};

/* gzread() would unpack the file too, but cannot tell how far the data of a pipe has expanded. */
struct gzip {
    z_stream stream;
    bool is_between_members; /* a file has several members if cat has joined gzipped files */
    int64_t packed_bytes;    /* read so far */
    char packed[CHUNK_BYTES];
};

/* --- Reading chunks */

/* A failure of the file as a whole, where no line is to blame. */
static int fail_unreadable(struct input *in, const char *cause, struct error *err)
{
    in->is_unreadable = true;
    return error_set(err, "%s: %s", in->name, cause);
}

/* Fill a chunk, unless the file ends first. Returns the number of bytes, or -1. */
static int read_chunk(struct input *in, char *chunk, struct error *err)
{
    size_t len = 0;

    do {
        clearerr(in->file);
        len += fread(chunk + len, 1, CHUNK_BYTES - len, in->file);
    } while (ferror(in->file) && errno == EINTR);
    return ferror(in->file) ? fail_unreadable(in, strerror(errno), err) : (int)len;
}

static void give_packed_bytes(struct gzip *gzip, size_t len)
{
    gzip->stream.next_in = (Bytef *)gzip->packed;
    gzip->stream.avail_in = (uInt)len;
    gzip->packed_bytes += (int64_t)len;
}

/* As read_chunk(), for a gzipped file. Like gzip, it ignores what follows the last member. */
static int unpack_chunk(struct input *in, char *chunk, struct error *err)
{
    struct gzip *gzip = in->gzip;
    z_stream *stream = &gzip->stream;

    stream->next_out = (Bytef *)chunk;
    stream->avail_out = CHUNK_BYTES;
    while (stream->avail_out > 0) {
        int status;

        if (stream->avail_in == 0) {
            int len = read_chunk(in, gzip->packed, err);

            if (len < 0)
                return -1;
            give_packed_bytes(gzip, (size_t)len);
        }
        if (gzip->is_between_members && (stream->avail_in == 0 || *stream->next_in != *GZIP_MAGIC))
            break;
        status = inflate(stream, Z_NO_FLUSH);
        gzip->is_between_members = status == Z_STREAM_END;
        if (gzip->is_between_members)
            inflateReset(stream);
        else if (status != Z_OK)
            return fail_unreadable(in, "damaged or truncated gzip data", err);
    }
    return CHUNK_BYTES - (int)stream->avail_out;
}

static int check_expansion(struct input *in, struct error *err)
{
    int64_t packed_bytes_used = in->gzip->packed_bytes - in->gzip->stream.avail_in;

    if (in->bytes_read <= MAX(GZIP_UNCHECKED_BYTES, MAX_GZIP_RATIO * packed_bytes_used))
        return 0;
    in->is_unreadable = true;
    return error_set(err,
                     "%s: the gzip data expands by more than the limit of %d times; if that is "
                     "right, unpack it first",
                     in->name, MAX_GZIP_RATIO);
}

/* Move all whole characters from undecoded to text. */
static int decode(struct input *in, struct error *err)
{
    ssize_t used = decoder_convert(in->decoder, in->undecoded.data, in->undecoded.len, &in->text);
    bool truncated = in->has_ended && (size_t)used < in->undecoded.len;

    if (used < 0 || truncated)
        return fail_unreadable(in, "damaged or truncated UTF-16 or UTF-32 text", err);
    strbuf_drop_front(&in->undecoded, (size_t)used);
    return 0;
}

int input_fill(struct input *in, struct error *err)
{
    struct strbuf *into = in->decoder ? &in->undecoded : &in->text;
    char *chunk;
    int len;

    strbuf_drop_front(&in->text, in->taken);
    in->taken = 0;
    chunk = strbuf_reserve(into, CHUNK_BYTES);
    len = in->gzip ? unpack_chunk(in, chunk, err) : read_chunk(in, chunk, err);
    if (len < 0)
        return -1;
    strbuf_truncate(into, into->len + (size_t)len);
    in->bytes_read += len;
    in->has_ended = len < CHUNK_BYTES;
    if (in->gzip && check_expansion(in, err) < 0)
        return -1;
    return in->decoder ? decode(in, err) : 0;
}

/* --- Opening and closing */

/* The first chunk was read as plain bytes. If it is gzipped, replace it by what it unpacks to. */
static int start_gzip(struct input *in, struct error *err)
{
    if (!text_after(in->text.data, GZIP_MAGIC))
        return 0;
    in->gzip = xcalloc(1, sizeof *in->gzip);
    if (inflateInit2(&in->gzip->stream, GZIP_WINDOW_BITS) != Z_OK)
        xcheck(NULL); /* out of memory */
    memcpy(in->gzip->packed, in->text.data, in->text.len);
    give_packed_bytes(in->gzip, in->text.len);
    strbuf_truncate(&in->text, 0);
    in->bytes_read = 0;
    return input_fill(in, err);
}

/* The first chunk was taken for UTF-8. If it is UTF-16 or UTF-32, convert it. */
static int start_decoder(struct input *in, struct error *err)
{
    const char *encoding = decoder_wide_encoding(in->text.data, in->text.len);

    if (!encoding)
        return 0;
    in->decoder = decoder_create(encoding);
    if (!in->decoder)
        return error_set(err, "%s: this system cannot read %s", in->name, encoding);
    in->undecoded = in->text;
    in->text = (struct strbuf){ 0 };
    return decode(in, err);
}

static int read_head(struct input *in, bool may_be_gzipped, struct error *err)
{
    const char *head;

    if (input_fill(in, err) < 0)
        return -1;
    if (may_be_gzipped && start_gzip(in, err) < 0)
        return -1;
    if (start_decoder(in, err) < 0)
        return -1;
    while (!in->has_ended && in->text.len < HEAD_BYTES) {
        if (input_fill(in, err) < 0)
            return -1;
    }
    head = input_head(in);
    in->line_end = !strchr(head, '\n') && strchr(head, '\r') ? '\r' : '\n';
    return 0;
}

static struct input *from_file(FILE *file, const char *name, bool may_be_gzipped, struct error *err)
{
    struct input *in = xcalloc(1, sizeof *in);
    int fd = fileno(file);
    struct stat st;

    in->name = xstrdup(name);
    in->file = file;
    if (fd >= 0 && fstat(fd, &st) == 0)
        in->mode = st.st_mode;
    if (read_head(in, may_be_gzipped, err) < 0) {
        input_close(in);
        return NULL;
    }
    return in;
}

struct input *input_from_fd(int fd, const char *name, struct error *err)
{
    FILE *file = fdopen(fd, "r");

    if (file)
        return from_file(file, name, true, err);
    error_format(err, "%s: %s", name, strerror(errno));
    close(fd);
    return NULL;
}

struct input *input_from_memory(const char *name, const void *bytes, size_t len, struct error *err)
{
    /* fmemopen() only reads the bytes in this mode, but does not declare them const. */
    union {
        const void *with_const;
        void *without_const;
    } memory = { text_or(bytes, "") };

    return from_file(xcheck(fmemopen(memory.without_const, len, "r")), name, false, err);
}

struct input *input_open(const char *path, struct error *err)
{
    bool is_stdin = strcmp(path, "-") == 0;
    int fd = is_stdin ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    const char *name = is_stdin ? "standard input" : path;

    if (fd < 0) {
        error_format(err, "%s: %s", name, strerror(errno));
        return NULL;
    }
    return input_from_fd(fd, name, err);
}

static void close_file(struct input *in)
{
    fclose(in->file);
    if (in->gzip)
        inflateEnd(&in->gzip->stream);
    free(in->gzip);
    in->gzip = NULL;
    decoder_destroy(in->decoder);
    in->decoder = NULL;
    strbuf_release(&in->undecoded);
}

void input_switch_to(struct input *in, FILE *file)
{
    close_file(in);
    in->file = file;
    in->has_ended = false;
}

void input_close(struct input *in)
{
    if (!in)
        return;
    close_file(in);
    strbuf_release(&in->text);
    free(in->name);
    free(in);
}

const char *input_name(const struct input *in)
{
    return in->name;
}

mode_t input_mode(const struct input *in)
{
    return in->mode;
}

const char *input_head(const struct input *in)
{
    return strbuf_str(&in->text);
}

bool input_is_unreadable(const struct input *in)
{
    return in->is_unreadable;
}
