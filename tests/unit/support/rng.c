/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/rng.h"

#include <string.h>

static uint64_t state;
static int current_seed;

bool rng_next_seed(int count)
{
    current_seed = current_seed < count ? current_seed + 1 : 0;
    state = (uint64_t)current_seed;
    return current_seed > 0;
}

int rng_current_seed(void)
{
    return current_seed;
}

int rng_below(int limit)
{
    uint64_t bits = state += 0x9e3779b97f4a7c15U; /* SplitMix64 */

    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (int)((bits >> 32) * (uint64_t)limit >> 32);
}

int rng_between(int low, int high)
{
    return low + rng_below(high - low + 1);
}

bool rng_chance(int percent)
{
    return rng_below(100) < percent;
}

void rng_word(struct strbuf *text, const char *alphabet, int most)
{
    strbuf_truncate(text, 0);
    for (int left = rng_between(1, most); left > 0; left--)
        strbuf_putc(text, alphabet[rng_below((int)strlen(alphabet))]);
}

void rng_odd_bytes(struct strbuf *text)
{
    strbuf_truncate(text, 0);
    for (int left = rng_between(1, 8); left > 0; left--) {
        if (rng_chance(30))
            strbuf_putc(text, (char)rng_between(1, 255));
        else
            strbuf_puts(text, RNG_PICK("a", " ", "  ", "\t", "\r\n", "<b>", "&amp;", "\"", "'",
                                       "]]>", "\033[1m", "%s", "\xc3\xa9", "\xf0\x9f\x98\x80",
                                       "\xc2\x85", "\xed\xa0\x80", "\xef\xbf\xbf", "\xe2\x82"));
    }
}
