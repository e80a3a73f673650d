// One bad early choice can trap a depth-first search for hours on an easy board. Restarts cure
// that, but would throw away a proof that there is no solution. So two searches take turns: one
// never restarts, and the other gets a ninth of the time and starts afresh at each turn.
#include "search/find_one/restarting_search.h"

enum { SHORTEST_TURN = 20 * NQ_NANOS_PER_STEP, COMPLETE_SHARE = 8 };

// 1, 2, 1, 4, 1, 2, 1, 8, ...: every length of turn gets the same total time.
static nq_nanos turn_length(const nq_restarting_search *search) {
    nq_nanos length = SHORTEST_TURN * (nq_nanos)nq_bit(nq_lowest(search->round));
    return search->restarted_has_turn ? length : COMPLETE_SHARE * length;
}

void nq_restarting_start(nq_restarting_search *search, const nq_subtree *subtree, uint64_t seed,
                         nq_nanos *time_left) {
    search->subtree = *subtree;
    search->seed = seed;
    search->round = 1;
    search->restarted_has_turn = false;
    search->turn = turn_length(search);
    nq_cover_start(&search->complete, subtree, seed, time_left);
}

static void change_turns(nq_restarting_search *search, nq_nanos *time_left) {
    search->restarted_has_turn = !search->restarted_has_turn;
    if (search->restarted_has_turn)
        nq_cover_start(&search->restarted, &search->subtree, search->seed + (search->round << 32),
                       time_left);
    else
        search->round++;
    search->turn = turn_length(search);
}

nq_outcome nq_restarting_run(nq_restarting_search *search, nq_nanos *time_left) {
    while (*time_left > 0) {
        if (search->turn <= 0)
            change_turns(search, time_left);
        nq_cover *cover = search->restarted_has_turn ? &search->restarted : &search->complete;
        nq_nanos granted = *time_left < search->turn ? *time_left : search->turn, left = granted;
        nq_outcome outcome = nq_cover_next(cover, &left);
        *time_left -= granted - left;
        search->turn -= granted - left;
        search->columns = cover->columns;
        if (outcome != NQ_PAUSED)
            return outcome;
    }
    return NQ_PAUSED;
}
