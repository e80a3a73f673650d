// Puzzles, against a solver that works on a plain grid as a person would.
#include "harness.h"
#include "puzzle.h"

#include <string.h>

enum { MAX_N = NQ_MAX_PUZZLE_N };

typedef struct {
    uint32_t n, queens;
    bool free[MAX_N][MAX_N];
    bool filled[2][MAX_N]; // rows, then columns
} grid;

typedef struct {
    unsigned solutions, dead_ends;
} outcome;

static void place(grid *board, nq_square queen) {
    for (uint32_t row = 0; row < board->n; row++)
        for (uint32_t column = 0; column < board->n; column++)
            board->free[row][column] &= !squares_attack(queen, (nq_square){row, column});
    board->filled[0][queen.row] = board->filled[1][queen.column] = true;
    board->queens++;
}

// Lines 0 to n - 1 are the rows, and the next n the columns.
static size_t free_squares(const grid *board, uint32_t line, nq_square *squares) {
    size_t count = 0;
    for (uint32_t i = 0; i < board->n; i++) {
        nq_square square = line < board->n ? (nq_square){line, i} : (nq_square){i, line - board->n};
        if (board->free[square.row][square.column])
            squares[count++] = square;
    }
    return count;
}

// Tries each square of the first line with the fewest, until it has two solutions.
static void search(const grid *board, outcome *found) {
    if (board->queens == board->n) {
        found->solutions++;
        return;
    }
    nq_square options[MAX_N], squares[MAX_N];
    size_t fewest = SIZE_MAX;
    for (uint32_t line = 0; line < 2 * board->n; line++) {
        size_t count = free_squares(board, line, squares);
        if (!board->filled[line / board->n][line % board->n] && count < fewest) {
            fewest = count;
            memcpy(options, squares, count * sizeof *squares);
        }
    }
    found->dead_ends += fewest == 0;
    for (size_t i = 0; i < fewest && found->solutions < 2; i++) {
        grid next = *board;
        place(&next, options[i]);
        search(&next, found);
    }
}

// Solves the puzzle without the clue in the row `left_out`.
static outcome solve_without(const nq_query *query, const nq_puzzle *puzzle, uint32_t left_out) {
    grid board = {.n = query->n};
    memset(board.free, true, sizeof board.free);
    for (size_t i = 0; i < query->blocked_count; i++)
        board.free[query->blocked[i].row][query->blocked[i].column] = false;
    for (uint32_t row = 0; row < query->n; row++)
        if (puzzle->is_clue[row] && row != left_out)
            place(&board, (nq_square){row, puzzle->solution[row]});
    outcome found = {0};
    search(&board, &found);
    return found;
}

static nq_status choose_clues(const nq_query *query, nq_puzzle *puzzle, unsigned steps) {
    nq_task *task;
    nq_status status = nq_puzzle_open(query, puzzle, &task);
    return status == NQ_OK ? run_open_task(task, query->n, steps, 0).status : status;
}

static void assert_each_clue_is_needed(const nq_query *query, const nq_puzzle *puzzle) {
    bool is_given[MAX_N] = {0};
    for (size_t i = 0; i < query->queen_count; i++)
        is_given[query->queens[i].row] = true;
    for (uint32_t row = 0; row < query->n; row++) {
        assert_true(puzzle->is_clue[row] || !is_given[row]);
        if (!puzzle->is_clue[row] || is_given[row])
            continue;
        outcome found = solve_without(query, puzzle, row);
        assert_true(found.solutions > 1 || (puzzle->difficulty == NQ_EASY && found.dead_ends));
    }
}

// Returns its guesses, or 0 if `query` has no solution.
static uint64_t assert_good_puzzle(nq_query query, nq_difficulty difficulty) {
    query.goal = NQ_ONE;
    solution_list one = solve(&query).solutions;
    if (!one.count)
        return 0;
    nq_puzzle puzzle = {.difficulty = difficulty};
    memcpy(puzzle.solution, one.columns, query.n * sizeof *one.columns);
    free(one.columns);
    nq_puzzle in_short_pieces = puzzle;
    assert_int_equal(choose_clues(&query, &puzzle, 1000), NQ_OK);
    assert_int_equal(choose_clues(&query, &in_short_pieces, 1), NQ_OK);
    assert_memory_equal(puzzle.is_clue, in_short_pieces.is_clue, sizeof puzzle.is_clue);
    assert_int_equal(puzzle.guesses, in_short_pieces.guesses);

    outcome found = solve_without(&query, &puzzle, MAX_N);
    assert_int_equal(found.solutions, 1);
    assert_int_equal(puzzle.guesses, found.dead_ends);
    assert_true(difficulty == NQ_HARD || puzzle.guesses == 0);
    assert_each_clue_is_needed(&query, &puzzle);
    return puzzle.guesses;
}

static void every_size_has_one_completion_and_no_spare_clue(void **state) {
    uint64_t guesses = 0;
    for (uint32_t n = NQ_MIN_PUZZLE_N; n <= MAX_N; n++)
        for (uint32_t seed = 0; seed < (n <= 12 ? 8U : 1U); seed++) {
            assert_good_puzzle((nq_query){.n = n, .seed = seed}, NQ_EASY);
            guesses += assert_good_puzzle((nq_query){.n = n, .seed = seed}, NQ_HARD);
        }
    assert_true(guesses > 100);
}

static void puzzles_keep_given_queens_and_blocked_squares(void **state) {
    uint64_t random = 1, guesses = 0;
    for (uint32_t trial = 0; trial < 100; trial++) {
        nq_query query = random_problem(&random, 4 + trial % 11);
        query.seed = trial;
        guesses += assert_good_puzzle(query, trial % 2 ? NQ_EASY : NQ_HARD);
        free_problem(&query);
    }
    assert_true(guesses > 10);
}

static void only_a_solution_makes_a_puzzle(void **state) {
    nq_puzzle puzzle = {.solution = {1, 3, 2, 0}};
    assert_int_equal(choose_clues(&(nq_query){.n = 4}, &puzzle, 1), NQ_INVALID);
    assert_int_equal(choose_clues(&(nq_query){.n = MAX_N + 1}, &puzzle, 1), NQ_INVALID);
}

static nq_status make_small_puzzle(const nq_budget *budget) {
    nq_puzzle puzzle = {.solution = {1, 3, 0, 2}};
    return choose_clues(&(nq_query){.n = 4, .budget = budget}, &puzzle, 1);
}

static void a_refused_allocation_fails_cleanly(void **state) {
    assert_each_refusal_is_clean(make_small_puzzle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_has_one_completion_and_no_spare_clue),
        cmocka_unit_test(puzzles_keep_given_queens_and_blocked_squares),
        cmocka_unit_test(only_a_solution_makes_a_puzzle),
        cmocka_unit_test(a_refused_allocation_fails_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
