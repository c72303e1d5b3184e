/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/strtab.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "util/strbuf.h"
#include "util/xalloc.h"

struct strtab_slot {
    uint32_t hash;
    int taken; /* the string's number plus one */
};

struct strtab_block {
    struct strtab_block *older;
    size_t used, size;
    char bytes[];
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

static uint32_t hash_of(const char *text)
{
    uint32_t hash = 2166136261U; /* FNV-1a */

    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 16777619U;
    return hash ^ (hash >> 15);
}

/* The slot that holds text, or the empty one where it belongs. */
static struct strtab_slot *probe(const struct strtab *tab, const char *text, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        struct strtab_slot *slot = &tab->slots[i & (tab->slot_count - 1)];

        if (!slot->taken)
            return slot;
        if (slot->hash == hash && strcmp(tab->strings.v[slot->taken - 1], text) == 0)
            return slot;
    }
}

static void grow(struct strtab *tab)
{
    size_t count = tab->slot_count ? tab->slot_count * 2 : 16;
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

static const char *store(struct strtab *tab, const char *text)
{
    size_t len = strlen(text) + 1;
    struct strtab_block *block = tab->block;

    if (!block || block->size - block->used < len) {
        size_t size = len + 16384;

        block = xreallocarray(NULL, 1, sizeof *block + size);
        *block = (struct strtab_block){ .older = tab->block, .size = size };
        tab->block = block;
    }
    block->used += len;
    return memcpy(block->bytes + block->used - len, text, len);
}

int strtab_add(struct strtab *tab, const char *text)
{
    uint32_t hash = hash_of(text);
    struct strtab_slot *slot;

    if ((size_t)tab->strings.n * 2 >= tab->slot_count)
        grow(tab);
    slot = probe(tab, text, hash);
    if (!slot->taken) {
        vec_push(&tab->strings, store(tab, text));
        *slot = (struct strtab_slot){ hash, tab->strings.n };
    }
    return slot->taken - 1;
}

int strtab_add_ints(struct strtab *tab, const struct ints *ints)
{
    struct strbuf text = { 0 };
    int number;

    for (int i = 0; i < ints->n; i++) {
        strbuf_number(&text, (uint64_t)ints->v[i], 0);
        strbuf_putc(&text, ' ');
    }
    number = strtab_add(tab, strbuf_str(&text));
    strbuf_release(&text);
    return number;
}

int strtab_find(const struct strtab *tab, const char *text)
{
    return tab->slot_count ? probe(tab, text, hash_of(text))->taken - 1 : -1;
}

const char *strtab_intern(struct strtab *tab, const char *text)
{
    int number = strtab_add(tab, text);

    return tab->strings.v[number];
}
