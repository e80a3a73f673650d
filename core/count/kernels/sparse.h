// Handles rare survivors one by one. Whether a probe has any is too random to branch on, so each
// stage compacts its findings into a list for the next: the 32-bit words that hold survivors, and
// then one survivor from every word.
#pragma once

#include "count/kernels/table.h"

enum { ALL_ITEMS = (1 << ITEMS) - 1 };

enum {
    PROBES_AT_ONCE = 256,
    GROUP = 8, // of probes: in lopsided splits most have no survivor, and that is worth a branch
    ENOUGH_WORDS = 512, // for the look-ups of their cells to overlap
    MAX_WORDS = ENOUGH_WORDS + (PROBES_AT_ONCE + 1) * ITEMS,
};
_Static_assert(MAX_WORDS < 1 << 13, "the sum of their cells fits 64 bits");

typedef struct {
    uint32_t bits[MAX_WORDS];
    uint32_t tags[MAX_WORDS]; // the probe's list * ITEMS + the word's place in the vector
} word_list;

// Turns the codes of `count` probes into offsets for two pairs, `pair` and the next. It may go a
// vector beyond them.
INLINE void locate_entries(const nq_table *table, const uint32_t *codes, size_t count,
                           uint32_t pair, uint32_t *offsets) {
    const uint32_t pair_starts = (pair | (pair + 1) << 16) * table->entries_per_pair;
    for (size_t i = 0; i < count; i += ITEMS) {
        items numbers = *(const items *)(codes + i) >> (pair % 4 ? 8 : 0) & 0x00ff00ff;
        *(items *)(offsets + i) = (numbers + pair_starts) * (NQ_WIDTH / NQ_OFFSET_UNIT);
    }
}

INLINE size_t add_words(size_t size, const probe_entries *probes, const uint32_t *tags,
                        size_t first, word_list *words, size_t count) {
    vector alive[GROUP], anywhere = {0};
    UNROLLED
    for (size_t i = 0; i < size; i++)
        anywhere |= alive[i] = survivors_of(probes, first + i, 0);
    if (!any(anywhere))
        return count;
    UNROLLED
    for (size_t i = 0; i < size; i++) {
        unsigned kept = zero_items((items)alive[i]) ^ ALL_ITEMS;
        items tag = (items){0} + tags[first + i];
        compress((items)alive[i], kept, words->bits + count);
        compress_numbers(tag, kept, words->tags + count);
        count += kept_count(kept);
    }
    return count;
}

INLINE size_t find_words_of(size_t pairs, const nq_table *table, const nq_selection *selection,
                            size_t first, word_list *words, size_t count) {
    size_t end = nq_min(selection->count - first, PROBES_AT_ONCE), probe = 0;
    uint32_t offsets[NQ_MAX_CLASS_SIZE / 4][PROBES_AT_ONCE], tags[PROBES_AT_ONCE];
    const probe_entries probes = {pairs, 1, table->entries, {offsets[0], offsets[1], offsets[2]}};
    UNROLLED
    for (uint32_t pair = 0; pair < pairs; pair += 2)
        locate_entries(table, selection->code_words[pair / 4] + first, end, pair,
                       offsets[pair / 2]);
    for (size_t i = 0; i < end; i += ITEMS)
        *(items *)(tags + i) =
            (*(const items *)(selection->code_words[pairs > 3] + first + i) >> 24) * ITEMS;
    for (; probe + GROUP <= end; probe += GROUP)
        count = add_words(GROUP, &probes, tags, probe, words, count);
    for (; probe < end; probe++)
        count = add_words(1, &probes, tags, probe, words, count);
    return count;
}

INLINE size_t find_words(const nq_table *table, const nq_selection *probes, size_t first,
                         word_list *words, size_t count) {
    if (table->groups == 3)
        return find_words_of(3, table, probes, first, words, count);
    if (table->groups == 4)
        return find_words_of(4, table, probes, first, words, count);
    if (table->groups == 5)
        return find_words_of(5, table, probes, first, words, count);
    return find_words_of(nq_min(table->groups, NQ_MAX_CLASS_SIZE / 2), table, probes, first, words,
                         count);
}

// A power of two converts to a float exactly, and then its exponent is its bit's number.
INLINE items bit_numbers(items single_bits) {
    typedef int32_t integers __attribute__((vector_size(NQ_WIDTH)));
    typedef float floats __attribute__((vector_size(NQ_WIDTH)));
    return (((items) __builtin_convertvector((integers)single_bits, floats) >> 23) - 127) % 32;
}

typedef struct {
    uint32_t lanes[MAX_WORDS], rows[MAX_WORDS]; // the latter as offsets in the tile
} survivor_list;

// Takes the first survivor out of each word, and keeps the words that have more.
INLINE size_t take_first_survivors(word_list *words, size_t count, uint32_t stride,
                                   survivor_list *taken) {
    *(items *)(words->bits + count) = *(items *)(words->tags + count) = (items){0};
    size_t left = 0;
    for (size_t i = 0; i < count; i += ITEMS) {
        items bits = *(items *)(words->bits + i), tags = *(items *)(words->tags + i);
        items rest = bits & (bits - 1);
        *(items *)(taken->lanes + i) = tags % ITEMS * 32 + bit_numbers(bits ^ rest);
        *(items *)(taken->rows + i) = tags / ITEMS * stride;
        unsigned kept = zero_items(rest) ^ ALL_ITEMS;
        compress(rest, kept, words->bits + left);
        compress(tags, kept, words->tags + left);
        left += kept_count(kept);
    }
    return left;
}

// A loop of its own, so that many of these reads can miss the cache at once.
INLINE uint64_t sum_cells(nq_tile tile, const survivor_list *taken, size_t count,
                          const uint16_t *lane_offsets) {
    uint64_t sum = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        sum += nq_count_at(tile, taken->rows[i] + lane_offsets[taken->lanes[i]]);
    return sum;
}

// On the stack, these lists would cost a probe of every page at each call.
typedef struct {
    word_list words;
    survivor_list taken;
} sparse_scratch;
_Static_assert(sizeof(sparse_scratch) <= (size_t)NQ_SPARSE_SCRATCH_VECTORS * NQ_WIDTH,
               "the lists fit the scratch space");

static size_t sum_survivors(const nq_table *table, const nq_selection *probes,
                            const uint16_t *lane_offsets, nq_tile tile, nq_wide *sum,
                            void *scratch) {
    word_list *words = &((sparse_scratch *)scratch)->words;
    survivor_list *taken = &((sparse_scratch *)scratch)->taken;
    size_t survivors = 0;
    for (size_t first = 0, count = 0; first < probes->count || count;) {
        for (; first < probes->count && count < ENOUGH_WORDS; first += PROBES_AT_ONCE)
            count = find_words(table, probes, first, words, count);
        size_t left = take_first_survivors(words, count, tile.stride, taken);
        *sum += tile.wide ? sum_cells(nq_tile_as(tile, true), taken, count, lane_offsets)
                          : sum_cells(nq_tile_as(tile, false), taken, count, lane_offsets);
        survivors += count;
        count = left;
    }
    return survivors;
}
