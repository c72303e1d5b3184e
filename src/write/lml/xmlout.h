/* SPDX-License-Identifier: GPL-2.0-or-later */
/* XML in ASCII, as a rule with one element a line.
 *
 * libxml2 escapes every value that needs it. The markup around the values is copied into a buffer
 * here, because xmlTextWriter takes longer over that than Slurm does to send the data. Names are
 * nearly always constants, so the functions that take a name are inline and know its length. */
#ifndef LML_WRITE_LML_XMLOUT_H
#define LML_WRITE_LML_XMLOUT_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    XMLOUT_BATCH_BYTES = 128 << 10,
    XMLOUT_MARKUP_BYTES = 256, /* room for any tag, name, number or run of constants */
    XMLOUT_MAX_INDENT = 16     /* LML nests no deeper */
};

/* The members are private. */
struct xmlout {
    FILE *stream;
    int depth;
    bool is_flat;
    int line_depth;               /* what lies deeper stays on its parent's line */
    bool in_tag;                  /* attributes may still follow */
    bool is_plain[UCHAR_MAX + 1]; /* for each byte, whether it needs no escape */
    char *end;                    /* of what is in the buffer */
    char buffer[XMLOUT_BATCH_BYTES + XMLOUT_MARKUP_BYTES];
};

/* Write the declaration. Errors show on the stream, after xmlout_finish(). */
struct xmlout *xmlout_create(FILE *stream);
void xmlout_finish(struct xmlout *out);

/* Have all further lines start in the first column. */
void xmlout_stop_indenting(struct xmlout *out);

/* From here on, each grandchild of the root has one line for all that is in it. */
void xmlout_join_lines(struct xmlout *out);

/* --- The steps that the calls further down are made of */

void xmlout_write_batch(struct xmlout *out);

/* Both write a value at "at", just behind an opening quote, and then the closing quote. */
void xmlout_put_text(struct xmlout *out, char *at, const char *utf8);
void xmlout_put_number(struct xmlout *out, char *at, int64_t value);

/* Returns where the next XMLOUT_MARKUP_BYTES can go. */
static inline char *xmlout_reserve(struct xmlout *out)
{
    if (out->end >= out->buffer + XMLOUT_BATCH_BYTES)
        xmlout_write_batch(out);
    return out->end;
}

static inline char *xmlout_copy(char *at, const char *markup)
{
    size_t len = strlen(markup);

    memcpy(at, markup, len); /* NOLINT(bugprone-not-null-terminated-result): more follows */
    return at + len;
}

/* The root's children are not indented, which saves a byte on every line. */
static inline char *xmlout_indent(const struct xmlout *out, char *at)
{
    int width = out->is_flat || out->depth == 0 ? 0 : out->depth - 1;

    memset(at, ' ', XMLOUT_MAX_INDENT); /* a fixed length is quicker to fill */
    return at + width;
}

/* Close a tag, and end the line unless what comes next is to stay on it. */
static inline char *xmlout_close_tag(const struct xmlout *out, char *at)
{
    at = xmlout_copy(at, ">\n");
    return out->depth > out->line_depth ? at - 1 : at;
}

static inline char *xmlout_open_quote(struct xmlout *out, const char *attribute)
{
    char *at = xmlout_copy(xmlout_reserve(out), " ");

    at = xmlout_copy(at, attribute);
    return xmlout_copy(at, "=\"");
}

/* --- Elements and their attributes */

/* Have the element end on a line of its own, even if the element stays empty. */
static inline void xmlout_body(struct xmlout *out)
{
    if (out->in_tag)
        out->end = xmlout_close_tag(out, xmlout_reserve(out));
    out->in_tag = false;
}

static inline void xmlout_start(struct xmlout *out, const char *name)
{
    char *at;

    xmlout_body(out);
    at = xmlout_indent(out, xmlout_reserve(out));
    at = xmlout_copy(at, "<");
    out->end = xmlout_copy(at, name);
    out->depth++;
    out->in_tag = true;
}

static inline void xmlout_text(struct xmlout *out, const char *attribute, const char *utf8)
{
    xmlout_put_text(out, xmlout_open_quote(out, attribute), utf8);
}

/* value must not be negative. */
static inline void xmlout_number(struct xmlout *out, const char *attribute, int64_t value)
{
    xmlout_put_number(out, xmlout_open_quote(out, attribute), value);
}

/* Attributes that are constants of ours, as they are to appear: ' border="0"'. */
static inline void xmlout_constants(struct xmlout *out, const char *attributes)
{
    out->end = xmlout_copy(xmlout_reserve(out), attributes);
}

static inline void xmlout_end(struct xmlout *out, const char *name)
{
    char *at = xmlout_reserve(out);

    out->depth--;
    if (out->in_tag) {
        at = xmlout_copy(at, "/");
    } else {
        at = xmlout_copy(xmlout_indent(out, at), "</");
        at = xmlout_copy(at, name);
    }
    out->end = xmlout_close_tag(out, at);
    out->in_tag = false;
}

#endif
