// Handles rare survivors one by one. Whether a probe has any is too random to branch on, so the
// 32-bit words that hold some are compacted into a list, and each pass over that list takes one
// survivor from every word.
#pragma once

#include "count/kernels/vector.h"

static size_t keep_avoiding(const uint32_t *keys, const uint32_t *codes, size_t count, uint32_t bit,
                            uint32_t *kept_keys, uint32_t *kept_codes) {
    size_t kept = 0, i = 0;
#pragma GCC unroll 2
    for (; i + ITEMS <= count; i += ITEMS) {
        items key = *(const items *)(keys + i), code = *(const items *)(codes + i);
        kept += keep_where(~key & bit, key, code, kept_keys + kept, kept_codes + kept);
    }
    items key = *(const items *)(keys + i), code = *(const items *)(codes + i);
    items present = (items)(item_numbers() < (uint32_t)(count - i));
    return kept + keep_where(~key & bit & present, key, code, kept_keys + kept, kept_codes + kept);
}

// In the most lopsided splits, whole groups of probes have no survivor, and that is worth a branch.
enum { GROUP = 8, MAX_WORDS = (NQ_MAX_TESTED + 1) * ITEMS };

typedef struct {
    uint32_t bits[MAX_WORDS];
    uint32_t tags[MAX_WORDS]; // the number of the probe's list times ITEMS, plus the word's
} word_list;

// Where each probe's entries are in their pairs' tables, in units of 8 bytes: pair 4h + 2b + a of
// probe i is at [h][a][i][b], the order in which vectors can work them out.
typedef uint16_t entry_offsets[2][2][NQ_MAX_TESTED][2];

// Pads the last group with code 0, which nothing survives.
INLINE void scale_codes(const nq_selection *probes, size_t half, entry_offsets offsets) {
    typedef uint16_t halves __attribute__((vector_size(NQ_WIDTH), aligned(2), may_alias));
    const uint32_t *codes = probes->codes[half];
    uint32_t count = (uint32_t)probes->count;
    for (uint32_t i = 0; i < nq_divide_up(count, GROUP) * GROUP; i += ITEMS) {
        items present = (items)(item_numbers() + i < count);
        halves bytes = (halves)(*(const items *)(codes + i) & present);
        *(halves *)offsets[half][0][i] = (bytes & 255) * (NQ_WIDTH / 8);
        *(halves *)offsets[half][1][i] = (bytes >> 8) * (NQ_WIDTH / 8);
    }
}

INLINE void tag_probes(const nq_selection *probes, uint32_t *tags) {
    for (size_t i = 0; i < nq_divide_up(probes->count, GROUP) * GROUP; i += ITEMS)
        *(items *)(tags + i) = *(const items *)(probes->keys + i) % (1U << NQ_LIST_BITS) * ITEMS;
}

INLINE size_t find_survivors(size_t row_pairs, const nq_table *table, const nq_selection *probes,
                             word_list *words) {
    entry_offsets offsets;
    const char *entries[NQ_MAX_ROW_PAIRS];
    for (size_t pair = 0; pair < row_pairs; pair++) {
        if (pair % 4 == 0)
            scale_codes(probes, pair / 4, offsets);
        entries[pair] = (const char *)table->entries + pair * table->entries_per_pair * NQ_WIDTH;
    }
    uint32_t tags[NQ_MAX_TESTED];
    tag_probes(probes, tags);
    size_t found = 0;
    for (size_t first = 0, count = probes->count; first < count; first += GROUP) {
        vector alive[GROUP], anywhere = {0};
#pragma GCC unroll 8
        for (size_t i = 0; i < GROUP; i++) {
            alive[i] = ~(vector){0};
            for (size_t pair = 0; pair < row_pairs; pair++) {
                size_t offset = offsets[pair / 4][pair % 2][first + i][pair / 2 % 2];
                alive[i] &= *(const vector *)(entries[pair] + 8 * offset);
            }
            anywhere |= alive[i];
        }
        if (!any(anywhere))
            continue;
#pragma GCC unroll 8
        for (size_t i = 0; i < GROUP; i++)
            found += keep_tagged((items)alive[i], (items){0} + tags[first + i], words->bits + found,
                                 words->tags + found);
    }
    return found;
}

// A power of two converts to a float exactly, and then its exponent is its bit's number.
INLINE items bit_numbers(items single_bits) {
    typedef int32_t integers __attribute__((vector_size(NQ_WIDTH)));
    typedef float floats __attribute__((vector_size(NQ_WIDTH)));
    return (((items) __builtin_convertvector((integers)single_bits, floats) >> 23) - 127) % 32;
}

typedef struct {
    uint32_t lanes[MAX_WORDS], lists[MAX_WORDS];
} survivor_list;

// Takes the first survivor out of each word, and keeps the words that have more.
INLINE size_t take_first_survivors(word_list *words, size_t count, survivor_list *taken) {
    *(items *)(words->bits + count) = *(items *)(words->tags + count) = (items){0};
    size_t kept = 0;
    for (size_t i = 0; i < count; i += ITEMS) {
        items bits = *(items *)(words->bits + i), tags = *(items *)(words->tags + i);
        items rest = bits & (bits - 1);
        *(items *)(taken->lanes + i) = tags % ITEMS * 32 + bit_numbers(bits ^ rest);
        *(items *)(taken->lists + i) = tags / ITEMS;
        kept += keep_where(rest, rest, tags, words->bits + kept, words->tags + kept);
    }
    return kept;
}

// A loop of its own, so that many of these reads can miss the cache at once.
INLINE uint64_t sum_counts(nq_tile tile, const survivor_list *taken, size_t count,
                           const uint32_t *offsets) {
    uint64_t sum = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        sum += nq_count_at(tile, offsets[taken->lanes[i]] + taken->lists[i]);
    return sum;
}

INLINE size_t list_survivors(const nq_table *table, const nq_selection *probes, word_list *words) {
    if (table->row_pairs == 3)
        return find_survivors(3, table, probes, words);
    if (table->row_pairs == 4)
        return find_survivors(4, table, probes, words);
    if (table->row_pairs == 5)
        return find_survivors(5, table, probes, words);
    return find_survivors(table->row_pairs, table, probes, words);
}

static uint64_t sum_survivors(const nq_table *table, const nq_selection *probes,
                              const uint32_t *offsets, nq_tile tile, size_t *survivors) {
    word_list words;
    survivor_list taken;
    uint64_t sum = 0;
    for (size_t count = list_survivors(table, probes, &words), left; count; count = left) {
        left = take_first_survivors(&words, count, &taken);
        sum += tile.wide ? sum_counts(nq_tile_as(tile, true), &taken, count, offsets)
                         : sum_counts(nq_tile_as(tile, false), &taken, count, offsets);
        *survivors += count;
    }
    return sum;
}
