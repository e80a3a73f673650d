// No grammar covers all that programs print. But a text that is cut in the wrong places yields no
// solutions, so every rule is tried on a sample, and the boards that come out are the proof.
#include "allocate.h"
#include "notation/listing/listing.h"
#include "notation/reader/normalize.h"

enum { SAMPLE_BYTES = 4 << 10, LONGEST_PREAMBLE = 64 << 10 };

enum { WORDS_OR_NUMBERS = LINE_TITLE | LINE_NUMBER };

// Of two rules that do equally well, the earlier wins.
static const split_rule rules[] = {
    {.ends = "", .numbered = true},
    {.ends = ""},
    {.brackets = 1},
    {.brackets = 2},
    {.breaks = WORDS_OR_NUMBERS | LINE_BLANK}, // a ruled line may be a border, or an empty row
    {.breaks = WORDS_OR_NUMBERS | LINE_BLANK | LINE_RULED},
    {.breaks = WORDS_OR_NUMBERS | LINE_RULED},        // double spacing
    {.breaks = LINE_TITLE | LINE_BLANK | LINE_RULED}, // one column a line
    {.ends = "\"'"},
    {.ends = ";"},
    {.ends = "*"},
    {.ends = " \t,"},
};

// After those come grids with nothing between them, which have about as many lines as their first
// has cells; a label or a frame may add one to either.
enum { FIXED_RULES = sizeof rules / sizeof *rules, HEIGHTS = 4 };

static split_rule rule_at(unsigned index, span first_line, uint32_t given_n) {
    if (index < FIXED_RULES)
        return rules[index];
    unsigned words = 0, symbols = 0, bars = 0;
    for (size_t i = 0; i < first_line.length; i++)
        bars += first_line.data[i] == '|';
    for (span word; (word = next_token(&first_line, PUNCTUATION).text).length; words++)
        for (; word.length; symbols++)
            take_character(&word);
    const unsigned cells = bars > 2 ? bars : words > 2 ? words : symbols;
    const unsigned heights[HEIGHTS] = {given_n, cells, cells + 1, cells - 1};
    return (split_rule){.breaks = WORDS_OR_NUMBERS, .lines = heights[index - FIXED_RULES]};
}

// One board of a better quality outweighs any sample of a worse.
static const uint64_t DOUBTFUL = 1;        // small, or with a row that has no queen
static const uint64_t FULL = 1 << 12;      // as a 0/1 grid's row is, taken for a list
static const uint64_t PLAUSIBLE = 1 << 24; // a grid, or a permutation
static const uint64_t SOLUTION = UINT64_C(1) << 40;

static nq_status weigh(const parsed_board *board, const reader_options *options, uint64_t *weight) {
    *weight = DOUBTFUL;
    if (board->n < 4 && !options->n)
        return NQ_OK;
    if (board->count != board->n || board->n > MAX_LISTING_N) {
        *weight = board->notation == NOTATION_GRID ? PLAUSIBLE : DOUBTFUL;
        return NQ_OK;
    }
    bool used[MAX_LISTING_N] = {0};
    uint32_t columns = 0;
    for (uint32_t i = 0; i < board->n; i++) {
        columns += !used[board->squares[i].column];
        used[board->squares[i].column] = true;
    }
    nq_conflict conflict;
    size_t conflicts;
    const nq_status status = nq_find_conflicts(board->n, board->squares, board->count,
                                               options->budget, &conflict, 1, &conflicts);
    // A list that uses few of its columns is more likely many lists that have run together.
    *weight = !conflicts                                                ? SOLUTION
              : columns == board->n || board->notation == NOTATION_GRID ? PLAUSIBLE
              : board->n < 8 || 2 * columns > board->n                  ? FULL
                                                                        : 0;
    return status;
}

// What a rule finds in the sample. Each board votes with its weight.
typedef struct {
    uint64_t digits_votes, base_votes[2], size_votes[MAX_LISTING_N + 1];
    uint32_t usual_n;
    size_t full_boards, plausible_boards, solutions;
    char first_error[BOARD_ERROR_SIZE];
} tally;

static void count_board(tally *found, const parsed_board *board, uint64_t weight) {
    found->full_boards += weight >= FULL;
    found->plausible_boards += weight >= PLAUSIBLE;
    found->solutions += weight == SOLUTION;
    found->base_votes[board->base] += weight;
    found->digits_votes += board->notation == NOTATION_DIGITS ? weight : 0;
    const uint32_t n = board->n <= MAX_LISTING_N ? board->n : 0;
    found->size_votes[n] += weight;
    if (found->size_votes[n] > found->size_votes[found->usual_n])
        found->usual_n = n;
}

// The sample is the parts that begin in the first bytes after any opening prose.
static nq_status try_rule(listing *trial, const char *sample_start, tally *found) {
    nq_status status = NQ_OK;
    while (status == NQ_OK && trial->rest.length &&
           trial->rest.data - sample_start < SAMPLE_BYTES) {
        listing_part part;
        uint64_t weight;
        status = listing_read(trial, &part);
        if (status == NQ_OK && part.kind == PART_BOARD &&
            (status = weigh(&part.board, &trial->options, &weight)) == NQ_OK)
            count_board(found, &part.board, weight);
        if (status == NQ_OK && part.kind == PART_DAMAGED && !found->first_error[0])
            memcpy(found->first_error, part.board.error, BOARD_ERROR_SIZE);
        nq_free(part.board.squares);
    }
    return status;
}

static span first_data_line(span text) {
    span rest = {text.data, text.length < LONGEST_PREAMBLE ? text.length : LONGEST_PREAMBLE};
    while (rest.length) {
        const span line = take_until(&rest, TOKEN_NEWLINE);
        if (kind_of_line(line) == LINE_DATA)
            return line;
    }
    return (span){text.data, 0};
}

nq_status listing_detect(listing_detector *self) {
    listing *best = &self->found;
    if (self->rules_tried == 0)
        self->first_line = first_data_line(best->rest);
    const unsigned index = self->rules_tried++;
    listing trial = {.rest = best->rest,
                     .rule = rule_at(index, self->first_line, best->options.n),
                     .options = best->options,
                     .finds_base = true,
                     .bare_digits = true};
    tally found = {0};
    const nq_status status = try_rule(&trial, self->first_line.data, &found);
    // Larger boards count for more, because a piece of a board may pass for a smaller one.
    const uint64_t score = found.size_votes[found.usual_n] / FULL * found.usual_n;
    // One line shows no numbering. With nothing to go by, a line is a board.
    if ((score > self->score && (!trial.rule.numbered || trial.boards >= 2)) ||
        (index == 1 && !self->score)) {
        best->rule = trial.rule;
        best->bare_digits = 2 * found.digits_votes > found.base_votes[0] + found.base_votes[1];
        self->score = score;
        self->usual_n = found.usual_n;
        self->usual_base = found.base_votes[0] <= found.base_votes[1];
        self->several_boards = found.full_boards >= 2 && 2 * found.plausible_boards >= trial.boards;
        memcpy(self->first_error, found.first_error, BOARD_ERROR_SIZE);
        self->all_solutions = found.solutions && found.solutions == trial.boards;
    }
    // A list without its first column may be a solution by chance, so the second rule always runs.
    self->done = (self->all_solutions && index > 0) || self->rules_tried == FIXED_RULES + HEIGHTS;
    if (self->done) {
        best->options.n = best->options.n ? best->options.n : self->usual_n;
        best->options.base = self->base_is_given ? best->options.base : self->usual_base;
    }
    return status;
}

bool holds_several_boards(span text, const reader_options *options) {
    static const atomic_bool never = false;
    char *copy;
    text.length = text.length < SAMPLE_BYTES ? text.length : SAMPLE_BYTES;
    nq_status status = normalize_text(&text, options->budget, &never, &copy);
    listing_detector detector = {.found = {.rest = text, .options = *options}};
    detector.found.options.role = ROLE_SOLUTION;
    while (status == NQ_OK && !detector.done)
        status = listing_detect(&detector);
    nq_free(copy);
    return status == NQ_OK && detector.several_boards;
}
