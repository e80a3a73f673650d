#include "count/lists/branch_choice.h"

enum {
    WINDOW = 256, // adjacent lanes in a sample
    MOST_WINDOWS = 6,
    SAMPLE_TICKS = 4, // for each lane
    // A branch both ways leaves a leaf partly empty, which pays only in subtrees larger than this.
    LEAST_LEAVES_BOTH_WAYS = 8,
};

// Users that do not fill a leaf only break a tie: they may still help a branch further down.
static const double LEFT_OVER_WORTH = 1.0 / 16;

bool nq_branches_both_ways(const nq_colour_format *format, size_t lanes) {
    return format->by_load && lanes > (size_t)LEAST_LEAVES_BOTH_WAYS * format->leaf_lanes;
}

// Whole leaves, since a leaf that is not full costs as much as a full one. But a branch both ways
// must take all users, or else the others would not leave its diagonal empty.
size_t nq_lanes_below(const nq_colour_format *format, size_t users, size_t lanes) {
    bool all = users >= lanes || nq_branches_both_ways(format, lanes);
    return all ? users : users & -(size_t)format->leaf_lanes;
}

// For each bit of the key, adds the lanes that could go below its branch: all that have the bit, or
// in a dense tree those that fill slots within their list. It counts for all bits at once, in ones,
// twos and fours, and every fourth or eighth user of a bit completes a slot.
static void count_users(const nq_colour_format *format, const nq_placement *lanes, size_t count,
                        size_t users[NQ_KEY_BITS]) {
    bool dense = format->layout == NQ_DENSE;
    enum { STEP = 4 }; // in so few lanes, no bit can complete two fours
    size_t slot_lanes = dense ? format->kernel->slot_lanes : STEP; // a sparse tree counts in fours
    // A byte for each bit of the key: bit 8j + 4h + i has byte 4h + j of word i.
    uint64_t slots[4] = {0};
    uint32_t ones = 0, twos = 0, fours = 0, offset = 0;
    for (size_t first = 0; first + STEP <= count; first += STEP) {
        uint32_t same_list = -(uint32_t)(!dense | (nq_lane_offset(lanes[first]) == offset));
        offset = nq_lane_offset(lanes[first]);
        ones &= same_list;
        twos &= same_list;
        fours &= same_list;
        uint32_t new_fours = 0;
        for (size_t i = first; i < first + STEP; i++) {
            uint32_t carry = ones & (uint32_t)lanes[i].code;
            ones ^= (uint32_t)lanes[i].code;
            new_fours |= twos & carry;
            twos ^= carry;
        }
        uint64_t completed = slot_lanes == STEP ? new_fours : new_fours & fours;
        fours ^= new_fours;
        completed |= completed >> 4 << 32; // so that four shifts reach every bit
        for (unsigned i = 0; i < 4; i++)
            slots[i] += completed >> i & 0x0101010101010101U;
    }
    for (unsigned bit = 0; bit < NQ_KEY_BITS; bit++)
        users[bit] += slot_lanes * (slots[bit % 4] >> (bit / 8 * 8 + (bit & 4) * 8) & 255);
}

// About in proportion to the share of probes that have this bit. It falls away from the centre. A
// shape bit rates as a diagonal half way out, which measures best.
static double probe_share(const nq_colour_format *format, unsigned bit) {
    if (bit < NQ_SHAPE_BITS)
        return format->slice_count / 2.0;
    unsigned diagonal = bit - NQ_SHAPE_BITS;
    return diagonal + 1 < format->slice_count ? format->slice_count + 2 - diagonal / 2 * 2 : 0;
}

uint32_t nq_best_bit(const nq_colour_format *format, const nq_placement *lanes, size_t count,
                     uint32_t decided, nq_effort *effort) {
    if (format->flat)
        return 0;
    size_t users[NQ_KEY_BITS] = {0}, sampled = 0;
    size_t spacing = WINDOW * nq_divide_up(count, (size_t)WINDOW * MOST_WINDOWS);
    for (size_t first = 0; first < count; first += spacing) {
        size_t size = nq_min(count - first, WINDOW);
        count_users(format, lanes + first, size, users);
        sampled += size;
    }
    nq_spend(effort, SAMPLE_TICKS * (sampled + WINDOW / 4));
    uint32_t best = 0;
    double most = 0, scale = (double)count / (double)sampled;
    for (unsigned bit = 0; bit < NQ_KEY_BITS; bit++) {
        double all = (double)users[bit] * scale;
        size_t below = decided >> bit & 1 ? 0 : nq_lanes_below(format, (size_t)all, count);
        double saving = ((double)below + LEFT_OVER_WORTH * all) * probe_share(format, bit);
        if (below && saving > most) {
            most = saving;
            best = 1U << bit;
        }
    }
    return best;
}
