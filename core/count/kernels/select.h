// Takes probes down a branch of the tree, by copying those that go on.
#pragma once

#include "count/kernels/vector.h"

// A store whose place depends on a test holds up the loads behind it. So several vectors are loaded
// and tested before any is stored.
enum { STEPS = 4 };
_Static_assert(STEPS *ITEMS <= NQ_SELECTION_SLACK, "the last steps stay within the slack");

// Takes the branch's weight off the keys that have its bit. An item is 0 if that probe goes on.
INLINE items refusals(items *keys, nq_branch branch, bool by_load) {
    typedef int32_t loads __attribute__((vector_size(NQ_WIDTH)));
    items shared = *keys & branch.bit;
    if (!by_load)
        return shared;
    *keys -= (items)(shared != 0) & (uint32_t)branch.weight << NQ_KEY_BITS;
    items too_heavy = (items)((loads)(*keys >> NQ_KEY_BITS) > branch.most_load);
    return (shared & -(uint32_t)branch.forbids) | too_heavy;
}

// Goes on past the last probe, so the count must come from the marks. Each vector leaves one: the
// probes kept before it in the high half, and a bit for each of its own in the low half.
INLINE void copy_probes(size_t code_words, bool by_load, bool keep_keys, nq_selection from,
                        nq_branch branch, nq_selection to, uint64_t *marks) {
    for (size_t first = 0, count = 0; first <= from.count; first += (size_t)STEPS * ITEMS) {
        items key[STEPS], code[STEPS][2];
        unsigned kept[STEPS];
        UNROLLED
        for (size_t i = 0; i < STEPS; i++) {
            key[i] = *(const items *)(from.keys + first + i * ITEMS);
            kept[i] = zero_items(refusals(&key[i], branch, by_load));
            UNROLLED
            for (size_t c = 0; c < code_words; c++)
                code[i][c] = *(const items *)(from.code_words[c] + first + i * ITEMS);
        }
        UNROLLED
        for (size_t i = 0; i < STEPS; i++) {
            *marks++ = count << 32 | kept[i];
            if (keep_keys)
                compress(key[i], kept[i], to.keys + count);
            UNROLLED
            for (size_t c = 0; c < code_words; c++)
                compress(code[i][c], kept[i], to.code_words[c] + count);
            count += kept_count(kept[i]);
        }
    }
}

INLINE void copy_probes_of(size_t code_words, bool by_load, const nq_selection *from,
                           nq_branch branch, const nq_selection *to, uint64_t *marks) {
    if (branch.last)
        copy_probes(code_words, by_load, false, *from, branch, *to, marks);
    else
        copy_probes(code_words, by_load, true, *from, branch, *to, marks);
}

// How many of the probes before this position were kept.
INLINE uint32_t kept_before(const uint64_t *marks, size_t position) {
    uint64_t mark = marks[position / ITEMS];
    return (uint32_t)((mark >> 32) + kept_count((uint32_t)mark & ((1U << position % ITEMS) - 1)));
}

// Looking for the lists' ends while copying would mispredict a branch for each list.
static void select_probes(const nq_selection *from, nq_branch branch, nq_selection *to,
                          void *scratch) {
    bool by_load = branch.most_load < UINT8_MAX || !branch.forbids;
    if (by_load && from->code_words[1])
        copy_probes_of(2, true, from, branch, to, scratch);
    else if (by_load)
        copy_probes_of(1, true, from, branch, to, scratch);
    else if (from->code_words[1])
        copy_probes_of(2, false, from, branch, to, scratch);
    else
        copy_probes_of(1, false, from, branch, to, scratch);
    to->count = kept_before(scratch, from->count);
    to->lists = from->lists;
    for (size_t list = 0, lists = from->lists; list <= lists; list++)
        to->starts[list] = kept_before(scratch, from->starts[list]);
}
