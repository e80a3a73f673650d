// One bad early choice can trap a depth-first search for hours on an easy board. Restarts cure
// that, but would throw away a proof that there is no solution. So two searches take turns: one
// never restarts, and the other gets a ninth of the time and starts afresh at each turn.
#include "search/find_one/restarting_search.h"

enum { SHORTEST_TURN = 20 * NQ_TICKS_PER_STEP, THOROUGH_SHARE = 8 };

// 1, 2, 1, 4, 1, 2, 1, 8, ...: every length of turn gets the same total time.
static nq_ticks turn_length(const nq_decider *decider) {
    nq_ticks length = SHORTEST_TURN * (nq_ticks)nq_bit(nq_lowest(decider->round));
    return decider->gambling ? length : THOROUGH_SHARE * length;
}

void nq_decider_start(nq_decider *decider, const nq_subtree *subtree, uint64_t seed,
                      nq_ticks *balance) {
    decider->subtree = *subtree;
    decider->seed = seed;
    decider->round = 1;
    decider->gambling = false;
    decider->turn = turn_length(decider);
    nq_cover_start(&decider->thorough, subtree, seed, balance);
}

static void change_turns(nq_decider *decider, nq_ticks *balance) {
    decider->gambling = !decider->gambling;
    if (decider->gambling)
        nq_cover_start(&decider->gambler, &decider->subtree, decider->seed + (decider->round << 32),
                       balance);
    else
        decider->round++;
    decider->turn = turn_length(decider);
}

nq_outcome nq_decide(nq_decider *decider, nq_ticks *balance) {
    while (*balance > 0) {
        if (decider->turn <= 0)
            change_turns(decider, balance);
        nq_cover *cover = decider->gambling ? &decider->gambler : &decider->thorough;
        nq_ticks granted = *balance < decider->turn ? *balance : decider->turn, left = granted;
        nq_outcome outcome = nq_cover_next(cover, &left);
        *balance -= granted - left;
        decider->turn -= granted - left;
        decider->columns = cover->columns;
        if (outcome != NQ_PAUSED)
            return outcome;
    }
    return NQ_PAUSED;
}
