#include "count/plan/rings.h"

#include "count/plan/range.h"

nq_line_set nq_reversed(nq_line_set set, unsigned lines) {
    unsigned bits = set;
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    bits = (bits & 0x0f0f) << 4 | (bits >> 4 & 0x0f0f);
    bits = (bits & 0x00ff) << 8 | bits >> 8;
    return (nq_line_set)(bits >> (16 - lines));
}

// A ring begins at its least set, and turns that up line by line. On an even board each set is
// followed by its reversal. Turning down from `set` finds the beginning and the distance at once.
uint32_t nq_ring_position(unsigned n, unsigned parity, nq_line_set set) {
    unsigned lines = nq_line_count(n, parity), all = nq_all_lines(n, parity);
    size_t least = UINT32_MAX;
    for (unsigned reversed = 0; reversed < 2 - n % 2; reversed++) {
        unsigned bits = reversed ? nq_reversed(set, lines) : set;
        for (unsigned turns = 0; turns < nq_max(lines, 1); turns++) {
            unsigned turned = (bits << lines | bits) >> turns & all;
            least = nq_min(least, turned << NQ_RING_SHIFT | turns << 1 | reversed);
        }
    }
    return (uint32_t)least;
}

nq_line_set nq_shape(nq_line_set set, unsigned lines) {
    nq_line_set forwards = nq_moved_to_edge(set),
                backwards = nq_moved_to_edge(nq_reversed(set, lines));
    return forwards < backwards ? forwards : backwards;
}
