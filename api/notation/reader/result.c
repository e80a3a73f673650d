#include "allocate.h"
#include "notation/reader/state.h"

enum { DIGIT_BITS = 10, DIGIT_VALUES = 1 << DIGIT_BITS, COORDINATE_BITS = 2 * DIGIT_BITS };
_Static_assert(NQ_MAX_N < 1 << COORDINATE_BITS, "a coordinate has two digits");

nq_status reserve_squares(board_reader *reader, size_t count) {
    if (count > MAX_READ_SQUARES)
        return refuse_text(
            reader,
            "The text names about %zu squares, and the most is %d. Give fewer, or a smaller board.",
            count, MAX_READ_SQUARES);
    reader->result->squares = nq_allocate(reader->budget, count, sizeof(nq_square));
    return reader->result->squares ? NQ_OK : NQ_NO_MEMORY;
}

nq_status set_drawn_size(board_reader *reader, size_t size) {
    if (size > NQ_MAX_N)
        return refuse_text(reader, "The board has %zu rows, and the most is %u.", size, NQ_MAX_N);
    if (reader->result->n && reader->result->n != size)
        return refuse_text(
            reader, "The board is drawn %zu by %zu, but n is %u. Draw all of it, or change n.",
            size, size, reader->result->n);
    reader->result->n = (uint32_t)size;
    return NQ_OK;
}

static uint64_t key_of(nq_square square) {
    return (uint64_t)square.row << COORDINATE_BITS | square.column;
}

static void sort_by_digit(const board_reader *reader, const nq_square *from, nq_square *to,
                          size_t count, unsigned shift) {
    size_t starts[DIGIT_VALUES + 1] = {0};
    for (size_t i = 0; i < count && !is_abandoned(reader->abandoned); i++)
        starts[(key_of(from[i]) >> shift) % DIGIT_VALUES + 1]++;
    for (size_t digit = 1; digit < DIGIT_VALUES; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count && !is_abandoned(reader->abandoned); i++)
        to[starts[(key_of(from[i]) >> shift) % DIGIT_VALUES]++] = from[i];
}

static bool is_sorted(const nq_square *squares, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (key_of(squares[i - 1]) > key_of(squares[i]))
            return false;
    return true;
}

// A radix sort, because qsort is not linear and allocates outside the budget.
nq_status sort_squares(board_reader *reader) {
    nq_square *squares = reader->result->squares;
    const size_t count = reader->result->count;
    if (!is_sorted(squares, count)) {
        nq_square *spare = nq_allocate(reader->budget, count, sizeof *spare);
        if (!spare)
            return NQ_NO_MEMORY;
        for (unsigned shift = 0; shift <= COORDINATE_BITS; shift += COORDINATE_BITS) {
            sort_by_digit(reader, squares, spare, count, shift);
            sort_by_digit(reader, spare, squares, count, shift + DIGIT_BITS);
        }
        nq_free(spare);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count && !is_abandoned(reader->abandoned); i++)
        if (kept == 0 || key_of(squares[i]) != key_of(squares[kept - 1]))
            squares[kept++] = squares[i];
    reader->result->count = kept;
    return is_abandoned(reader->abandoned) ? NQ_INVALID : NQ_OK;
}

// Column c is ticked off in the spare top bit of square c's row, so that nothing is allocated.
bool columns_are_permutation(parsed_board *result, uint32_t first) {
    const uint32_t tick = 1U << 31;
    size_t ticked = 0;
    for (; ticked < result->count; ticked++) {
        uint32_t index = result->squares[ticked].column - first;
        if (index >= result->count || result->squares[index].row & tick)
            break;
        result->squares[index].row |= tick;
    }
    for (size_t i = 0; i < result->count; i++)
        result->squares[i].row &= ~tick;
    return ticked == result->count;
}
