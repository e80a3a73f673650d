// Most boards are easy, so a simple method gets a head start: exact cover, or on a wide board local
// search. Unless that looks set to finish first, the branch and bound then takes over, as the
// leader, and takes turns with a rival.
//
// One bad early choice can trap a depth-first search on an easy board, or make a proof ten times as
// long. So the rival is usually a challenger: another variant of the branch and bound, which starts
// afresh at each turn. It becomes the leader if it looks set to finish well before the leader does.
// On a very wide board even one descent is slow, and local search stays on as the rival instead.
#include "search/find_one/decider.h"

#include <string.h>

// The head start grows with the board, since the branch and bound must first list its squares.
enum { HEAD_START_NANOS = 120000, LINE_NANOS = 200, SQUARE_NANOS = 40 };

// While exact cover looks set to finish within LONGEST_COVER, each opening turn goes to it or to
// the leader, whichever has less left to do. With less than SURE_COVER left, it needs no
// comparison.
enum { OPENING_TURN = 150000, LONGEST_COVER = 100000000, SURE_COVER = 800000 };

enum {
    WIDEST_CHALLENGED = 128, // open rows
    SHORTEST_RIVAL_TURN = 1000 * NQ_NANOS_PER_STEP,
    LEADER_SHARE = 8,    // times the challenger's
    TURNS_TO_JUDGE = 4,  // a challenger's forecast is trusted after this many of the shortest turns
    PATIENCE_ONE_IN = 4, // of a challenger's turn
    SHORTER_TO_JUDGE = 16, // times than the longest turn, at most
    ADVANTAGE_TO_TAKE_LEAD = 2,
};

static void restart(nq_decider *decider, nq_bounded_search **search, uint64_t variant,
                    nq_nanos patience) {
    if (!*search)
        *search = nq_bounded_create(decider->problem, decider->kernel);
    if (*search)
        nq_bounded_start(*search, decider->prefix, decider->depth, variant, patience);
    else
        decider->status = NQ_NO_MEMORY;
}

// 1, 2, 1, 4, 1, 2, 1, 8, ...: every length of turn gets the same total time.
static nq_nanos rivals_turn(const nq_decider *decider) {
    return SHORTEST_RIVAL_TURN * (nq_nanos)nq_bit(nq_lowest(decider->round));
}

static double leader_left(const nq_decider *decider) {
    return nq_bounded_forecast(decider->leader) - (double)decider->leader_spent;
}

// An early forecast is often too low, so short turns could unseat the leader for ever. A challenger
// is therefore judged only after one of the longest turns so far.
static void judge_challenger(nq_decider *decider) {
    nq_nanos spent = rivals_turn(decider);
    if (spent < (nq_nanos)TURNS_TO_JUDGE * SHORTEST_RIVAL_TURN ||
        spent * SHORTER_TO_JUDGE < (nq_nanos)decider->round * SHORTEST_RIVAL_TURN ||
        ADVANTAGE_TO_TAKE_LEAD * nq_bounded_forecast(decider->challenger) > leader_left(decider))
        return;
    nq_bounded_search *overtaken = decider->leader;
    decider->leader = decider->challenger;
    decider->challenger = overtaken;
    decider->leader_spent = spent;
}

static void start_leader(nq_decider *decider) {
    if (!decider->leader_spent)
        restart(decider, &decider->leader, decider->seed, 0);
}

// A board that is too wide for the branch and bound has only its forced queens for a proof.
static void give_leaders_turn(nq_decider *decider) {
    bool is_too_wide = decider->problem->open_rows > NQ_MAX_OPEN_ROWS;
    if (!is_too_wide)
        start_leader(decider);
    decider->round++;
    decider->running = is_too_wide ? NQ_FORCED_QUEENS : NQ_LEADER;
    decider->turn_left =
        rivals_turn(decider) * (decider->rival == NQ_CHALLENGER ? LEADER_SHARE : 1);
    decider->leader_spent += decider->turn_left;
}

static void give_rivals_turn(nq_decider *decider) {
    decider->running = decider->rival;
    decider->turn_left = rivals_turn(decider);
    if (decider->rival == NQ_CHALLENGER)
        restart(decider, &decider->challenger, decider->seed + (decider->round << 32),
                decider->turn_left / PATIENCE_ONE_IN);
}

static void give_opening_turn(nq_decider *decider) {
    double cover_total = (double)decider->cover_spent / nq_cover_share_done(&decider->cover);
    double cover_left = cover_total - (double)decider->cover_spent;
    if (cover_total > LONGEST_COVER) {
        decider->cover_spent = 0;
        give_leaders_turn(decider);
        return;
    }
    if (cover_left < SURE_COVER || (decider->leader_spent && cover_left < leader_left(decider))) {
        decider->running = NQ_COVER;
        decider->cover_spent += OPENING_TURN;
    } else {
        start_leader(decider);
        decider->running = NQ_LEADER;
        decider->leader_spent += OPENING_TURN;
    }
    decider->turn_left = OPENING_TURN;
}

static void change_turns(nq_decider *decider) {
    if (decider->cover_spent) {
        give_opening_turn(decider);
    } else if (decider->running == NQ_LEADER || decider->running == NQ_FORCED_QUEENS) {
        give_rivals_turn(decider);
    } else {
        if (decider->running == NQ_CHALLENGER)
            judge_challenger(decider);
        give_leaders_turn(decider);
    }
}

static void begin(nq_decider *decider, nq_contestant first, uint32_t depth, uint64_t seed) {
    const nq_problem *problem = decider->problem;
    nq_nanos rows = problem->open_rows < NQ_MAX_OPEN_ROWS ? problem->open_rows : NQ_MAX_OPEN_ROWS;
    bool stays_on = first == NQ_LOCAL_SEARCH && problem->open_rows > WIDEST_CHALLENGED;
    decider->depth = depth;
    decider->seed = seed;
    decider->round = 0;
    decider->leader_spent = 0;
    decider->running = first;
    decider->rival = stays_on ? NQ_LOCAL_SEARCH : NQ_CHALLENGER;
    decider->turn_left =
        HEAD_START_NANOS + LINE_NANOS * (nq_nanos)problem->n + SQUARE_NANOS * rows * rows;
    decider->cover_spent = first == NQ_COVER ? decider->turn_left : 0;
}

void nq_decide_subtree(nq_decider *decider, const nq_subtree *subtree, const uint8_t *above,
                       uint64_t seed, nq_nanos *time_left) {
    begin(decider, NQ_COVER, subtree->first_row, seed);
    nq_cover_start(&decider->cover, subtree, seed, time_left);
    for (unsigned row = 0; row < subtree->first_row; row++)
        decider->prefix[row] = decider->cover.columns[row] = above[row];
}

void nq_decide_prefix(nq_decider *decider, const uint16_t *prefix, uint32_t depth) {
    begin(decider, NQ_LEADER, depth, 0);
    memcpy(decider->prefix, prefix, depth * sizeof *prefix);
    give_leaders_turn(decider);
}

void nq_decide_wide(nq_decider *decider, uint64_t seed) {
    begin(decider, NQ_LOCAL_SEARCH, 0, seed);
    if (!nq_local_create(&decider->local, decider->problem, seed))
        decider->status = NQ_NO_MEMORY;
}

static nq_bounded_search *running_search(const nq_decider *decider) {
    return decider->running == NQ_LEADER ? decider->leader : decider->challenger;
}

static nq_outcome take_turn(nq_decider *decider, nq_nanos *time_left) {
    nq_outcome outcome;
    switch (decider->running) {
    case NQ_COVER:
        return nq_cover_next(&decider->cover, time_left);
    case NQ_LOCAL_SEARCH:
        return nq_local_run(&decider->local, time_left);
    case NQ_FORCED_QUEENS:
        outcome = nq_place_forced_queens(&decider->forced, decider->problem, time_left);
        decider->status = decider->forced.status;
        if (outcome != NQ_FOUND)
            return outcome;
        decider->turn_left = 0; // It has nothing more to prove.
        return NQ_PAUSED;
    default:
        outcome = nq_bounded_next(running_search(decider), time_left);
        decider->status = nq_bounded_status(running_search(decider));
        return outcome;
    }
}

nq_outcome nq_decider_run(nq_decider *decider, nq_nanos *time_left) {
    while (decider->status == NQ_OK) {
        if (*time_left <= 0)
            return NQ_PAUSED;
        if (decider->turn_left <= 0) {
            change_turns(decider);
            continue;
        }
        nq_nanos granted = *time_left < decider->turn_left ? *time_left : decider->turn_left;
        nq_nanos left = granted;
        nq_outcome outcome = take_turn(decider, &left);
        *time_left -= granted - left;
        decider->turn_left -= granted - left;
        if (outcome != NQ_PAUSED)
            return outcome;
    }
    return NQ_ENDED;
}

uint16_t nq_decided_column(const nq_decider *decider, uint32_t row) {
    return decider->running == NQ_COVER ? decider->cover.columns[row]
                                        : nq_bounded_columns(running_search(decider))[row];
}

nq_square nq_decided_queen(const nq_decider *decider, uint32_t index) {
    const nq_cover *cover = &decider->cover;
    if (decider->running == NQ_COVER)
        return (nq_square){cover->board->rows[index], cover->board->columns[cover->columns[index]]};
    return decider->running == NQ_LOCAL_SEARCH ? decider->local.slots[index]
                                               : nq_bounded_queen(running_search(decider), index);
}

void nq_decider_clear(nq_decider *decider) {
    nq_bounded_free(decider->leader);
    nq_bounded_free(decider->challenger);
    nq_local_destroy(&decider->local);
    nq_forced_queens_destroy(&decider->forced);
    decider->leader = decider->challenger = NULL;
    decider->local = (nq_local_search){0};
    decider->forced = (nq_forced_queens){0};
}
