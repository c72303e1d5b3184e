/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/strtab.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "util/xalloc.h"

enum {
    FIRST_SLOT_COUNT = 16, /* a power of two, as are all later counts */
    BLOCK_BYTES = 16384,
    VALUE_ALIGNMENT = alignof(int64_t)
};

struct strtab_slot {
    uint32_t hash;
    int taken; /* the string's number plus one; 0 in an empty slot */
};

/* Copies are packed into a chain of blocks, each copy behind its size. */
struct strtab_block {
    struct strtab_block *older;
    size_t used, size;
    alignas(VALUE_ALIGNMENT) char bytes[];
};

struct key {
    const char *bytes;
    uint32_t size;
    uint32_t hash;
};

void strtab_release(struct strtab *tab)
{
    while (tab->block) {
        struct strtab_block *older = tab->block->older;

        free(tab->block);
        tab->block = older;
    }
    free(tab->slots);
    free(tab->strings.v);
    *tab = (struct strtab){ 0 };
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15); /* 2^64 over the golden ratio */
    return hash ^ (hash >> 32);
}

static inline struct key key_of(const char *bytes, size_t size)
{
    uint64_t hash = size;
    uint64_t word;
    size_t at = 0;

    for (; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; at < size; at++)
        word = word << 8 | (unsigned char)bytes[at];
    return (struct key){ bytes, (uint32_t)size, (uint32_t)mix(hash, word) };
}

static bool is_copy_of(const char *copy, struct key key)
{
    uint32_t size;

    memcpy(&size, copy - sizeof size, sizeof size);
    return size == key.size && memcmp(copy, key.bytes, size) == 0;
}

/* The slot that holds key, or the empty one where it belongs. */
static inline struct strtab_slot *probe(const struct strtab *tab, struct key key)
{
    for (size_t i = key.hash;; i++) {
        struct strtab_slot *slot = &tab->slots[i & (tab->slot_count - 1)];

        if (!slot->taken)
            return slot;
        if (slot->hash == key.hash && is_copy_of(tab->strings.v[slot->taken - 1], key))
            return slot;
    }
}

static void grow(struct strtab *tab)
{
    size_t count = tab->slot_count ? tab->slot_count * 2 : FIRST_SLOT_COUNT;
    struct strtab_slot *slots = xcalloc(count, sizeof *slots);

    for (size_t old = 0; old < tab->slot_count; old++) {
        size_t i = tab->slots[old].hash;

        if (!tab->slots[old].taken)
            continue;
        while (slots[i & (count - 1)].taken)
            i++;
        slots[i & (count - 1)] = tab->slots[old];
    }
    free(tab->slots);
    tab->slots = slots;
    tab->slot_count = count;
}

static const char *store(struct strtab *tab, struct key key, size_t alignment)
{
    size_t before = roundup(sizeof key.size, alignment);
    size_t room = before + roundup(key.size, alignment);
    struct strtab_block *block = tab->block;
    char *copy;

    if (!block || block->size - block->used < room) {
        size_t size = room + BLOCK_BYTES;

        block = xreallocarray(NULL, 1, sizeof *block + size);
        *block = (struct strtab_block){ .older = tab->block, .size = size };
        tab->block = block;
    }
    copy = block->bytes + block->used + before;
    block->used += room;
    memcpy(copy - sizeof key.size, &key.size, sizeof key.size);
    return memcpy(copy, key.bytes, key.size);
}

static inline int add(struct strtab *tab, struct key key, size_t alignment)
{
    struct strtab_slot *slot;

    if ((size_t)tab->strings.n >= tab->slot_count / 4 * 3)
        grow(tab);
    slot = probe(tab, key);
    if (!slot->taken) {
        vec_push(&tab->strings, store(tab, key, alignment));
        *slot = (struct strtab_slot){ key.hash, tab->strings.n };
    }
    return slot->taken - 1;
}

int strtab_add(struct strtab *tab, const char *text)
{
    return add(tab, key_of(text, strlen(text) + 1), 1);
}

int strtab_find(const struct strtab *tab, const char *text)
{
    if (tab->slot_count == 0)
        return -1;
    return probe(tab, key_of(text, strlen(text) + 1))->taken - 1;
}

int strtab_find_near(const struct strtab *tab, const char *text, int expected)
{
    if (expected < tab->strings.n && strcmp(tab->strings.v[expected], text) == 0)
        return expected;
    return strtab_find(tab, text);
}

const char *strtab_intern(struct strtab *tab, const char *text)
{
    int number = strtab_add(tab, text);

    return tab->strings.v[number];
}

const char *strtab_printf(struct strtab *tab, const char *format, ...)
{
    va_list args;
    char *text;
    const char *copy;

    va_start(args, format);
    text = xvasprintf(format, args);
    va_end(args);
    copy = strtab_intern(tab, text);
    free(text);
    return copy;
}

int strtab_add_bytes(struct strtab *tab, const void *bytes, size_t size)
{
    return add(tab, key_of(bytes, size), VALUE_ALIGNMENT);
}

int strtab_add_ints(struct strtab *tab, const struct ints *ints)
{
    const char *bytes = ints->n ? (const char *)ints->v : "";

    return strtab_add_bytes(tab, bytes, (size_t)ints->n * sizeof *ints->v);
}

const void *strtab_intern_bytes(struct strtab *tab, const void *bytes, size_t size)
{
    int number = strtab_add_bytes(tab, bytes, size);

    return tab->strings.v[number];
}

void strtab_add_split(struct strtab *tab, const char *list, char separator)
{
    while (list && *list) {
        size_t len = 0;
        char *item;

        for (int depth = 0; list[len] && (list[len] != separator || depth > 0); len++)
            depth += (list[len] == '[') - (list[len] == ']');
        item = xstrndup(list, len);
        if (len > 0)
            strtab_add(tab, item);
        free(item);
        list += list[len] ? len + 1 : len;
    }
}

void strtab_add_items(struct strtab *tab, const char *list)
{
    strtab_add_split(tab, list, ',');
}
