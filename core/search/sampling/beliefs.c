#include "search/sampling/beliefs.h"

#include "allocate.h"

enum { ROW_NANOS = 12, PRUNE_NANOS = 4, WEIGH_NANOS = 3, TELL_NANOS = 2, LINES_PER_NANO = 8 };

// Exact messages are 0 or infinite where a queen is forced. These limits keep them finite.
static const float LEAST_DEMAND = 1e-3F, MOST_DEMAND = 1e4F, LEAST_SHARE = 0.02F;

bool nq_beliefs_create(nq_beliefs *beliefs, uint32_t rows, size_t squares, size_t lines,
                       const nq_budget *budget) {
    beliefs->column_count = rows;
    beliefs->rows = nq_allocate(budget, rows, sizeof *beliefs->rows);
    beliefs->weights = nq_allocate(budget, rows, sizeof *beliefs->weights);
    beliefs->demands = nq_allocate(budget, rows, sizeof *beliefs->demands);
    beliefs->squares = nq_allocate(budget, squares, sizeof *beliefs->squares);
    beliefs->is_taken = nq_allocate(budget, lines, sizeof *beliefs->is_taken);
    beliefs->line_odds = nq_allocate(budget, lines, sizeof *beliefs->line_odds);
    beliefs->squares_in_line = nq_allocate(budget, lines, sizeof *beliefs->squares_in_line);
    return beliefs->squares_in_line && beliefs->rows && beliefs->weights && beliefs->demands &&
           beliefs->squares && beliefs->is_taken && beliefs->line_odds;
}

void nq_beliefs_destroy(nq_beliefs *beliefs) {
    nq_free(beliefs->rows);
    nq_free(beliefs->weights);
    nq_free(beliefs->demands);
    nq_free(beliefs->squares);
    nq_free(beliefs->is_taken);
    nq_free(beliefs->line_odds);
    nq_free(beliefs->squares_in_line);
}

static inline float at_least(float value, float least) {
    return value > least ? value : least;
}

// How much the other squares of one of its lines stand in a square's way.
static inline float demand(const nq_beliefs *beliefs, const nq_free_square *square, int kind) {
    float others = beliefs->line_odds[square->lines[kind]] - square->odds[kind];
    return at_least(others < MOST_DEMAND ? others : MOST_DEMAND,
                    kind == NQ_COLUMN_LINE ? LEAST_DEMAND : 1);
}

static inline void prune(const nq_beliefs *beliefs, nq_free_row *row) {
    nq_free_square *squares = beliefs->squares + row->first;
    const bool *is_taken = beliefs->is_taken;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = row->count; i < count; i++) {
        const uint32_t *lines = squares[i].lines;
        unsigned attacks = (unsigned)is_taken[lines[NQ_COLUMN_LINE]] +
                           is_taken[lines[NQ_RISING_LINE]] + is_taken[lines[NQ_FALLING_LINE]];
        squares[kept] = squares[i];
        kept += !attacks;
    }
    row->count = kept;
}

// Returns the sum of the weights.
static inline float weigh(const nq_beliefs *beliefs, const nq_free_row *row) {
    const nq_free_square *square = beliefs->squares + row->first;
    float total = 0;
    for (uint32_t i = 0; i < row->count; i++, square++) {
        float product = 1;
        for (int kind = 0; kind < NQ_LINES_PER_SQUARE; kind++)
            product *= beliefs->demands[i][kind] = demand(beliefs, square, kind);
        total += beliefs->weights[i] = 1 / product;
    }
    return total;
}

void nq_weigh_row(nq_beliefs *beliefs, nq_free_row *row, nq_nanos *time_left) {
    *time_left -= ROW_NANOS + (PRUNE_NANOS + WEIGH_NANOS) * (nq_nanos)row->count;
    prune(beliefs, row);
    weigh(beliefs, row);
}

static void clear_line_odds(nq_beliefs *beliefs) {
    for (uint32_t line = 0; line < beliefs->column_count; line++)
        beliefs->line_odds[line] = 0;
    for (uint32_t line = beliefs->column_count; line < beliefs->line_count; line++)
        beliefs->line_odds[line] = 1;
}

static void add_to_lines(nq_beliefs *beliefs, const nq_free_row *row) {
    const nq_free_square *square = beliefs->squares + row->first;
    for (uint32_t i = 0; i < row->count; i++, square++)
        for (int kind = 0; kind < NQ_LINES_PER_SQUARE; kind++)
            beliefs->line_odds[square->lines[kind]] += square->odds[kind];
}

// Later rows see the new odds at once, which converges faster than changing all rows together.
static void tell_lines(nq_beliefs *beliefs, const nq_free_row *row) {
    float total = weigh(beliefs, row), states = 1;
    float *line_odds = beliefs->line_odds;
    nq_free_square *square = beliefs->squares + row->first;
    for (uint32_t i = 0; i < row->count; i++, square++) {
        float weight = beliefs->weights[i];
        float odds = weight / at_least(total - weight, total * LEAST_SHARE);
        states *= 1 + odds;
        for (int kind = 0; kind < NQ_LINES_PER_SQUARE; kind++) {
            float others = beliefs->demands[i][kind]; // a line is not told its own view
            square->odds[kind] = odds * others;
            line_odds[square->lines[kind]] = others + odds * others;
        }
    }
    // Each square's states, with and without a queen, are counted by four lines but exist once.
    beliefs->row_factor *= total / (states * states * states);
}

// Two passes over the rows: one sums each line afresh without the attacked squares, and one sends
// the new messages.
nq_outcome nq_update_beliefs(nq_beliefs *beliefs, nq_nanos *time_left) {
    uint32_t rows = beliefs->row_count;
    for (; beliefs->position < 2 * rows; beliefs->position++) {
        if (*time_left <= 0)
            return NQ_PAUSED;
        if (beliefs->position == 0) {
            clear_line_odds(beliefs);
            beliefs->square_count = 0;
            beliefs->row_factor = 1;
            *time_left -= beliefs->line_count / LINES_PER_NANO;
        }
        if (beliefs->position < rows) {
            nq_free_row *row = &beliefs->rows[beliefs->position];
            *time_left -= ROW_NANOS + PRUNE_NANOS * (nq_nanos)row->count;
            prune(beliefs, row);
            if (!row->count)
                return NQ_ENDED;
            add_to_lines(beliefs, row);
            beliefs->square_count += row->count;
        } else {
            const nq_free_row *row = &beliefs->rows[beliefs->position - rows];
            *time_left -= ROW_NANOS + (WEIGH_NANOS + TELL_NANOS) * (nq_nanos)row->count;
            tell_lines(beliefs, row);
        }
    }
    beliefs->position = 0;
    return NQ_FOUND;
}

double nq_expected_solutions(const nq_beliefs *beliefs) {
    double solutions = beliefs->row_factor;
    for (uint32_t line = 0; line < beliefs->line_count; line++)
        solutions *= beliefs->is_taken[line] ? 1 : beliefs->line_odds[line];
    return solutions;
}
