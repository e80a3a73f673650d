#include "notation/writer.h"

#include <string.h>

enum { TABULATED = 100, ENTRY_SIZE = 4 };

// Small numbers with the separator that follows them, and in the last byte their length. Copying a
// whole entry takes no branch, which matters to a stream of millions of solutions.
#define DECADE(tens, end)                                                                          \
    tens "0" end, tens "1" end, tens "2" end, tens "3" end, tens "4" end, tens "5" end,            \
        tens "6" end, tens "7" end, tens "8" end, tens "9" end
#define CENTURY(after_one_digit, end)                                                              \
    DECADE("", after_one_digit), DECADE("1", end), DECADE("2", end), DECADE("3", end),             \
        DECADE("4", end), DECADE("5", end), DECADE("6", end), DECADE("7", end), DECADE("8", end),  \
        DECADE("9", end)
static const char with_comma[TABULATED][ENTRY_SIZE] = {CENTURY(", \2", ",\3")};
static const char with_space[TABULATED][ENTRY_SIZE] = {CENTURY("  \2", " \3")};

static unsigned digit_count(uint32_t number) {
    unsigned digits = 1;
    for (uint64_t power = 10; power <= number; power *= 10)
        digits++;
    return digits;
}

// The digits of all the numbers from 1 to `last` together.
static uint64_t digits_through(uint32_t last) {
    uint64_t digits = 0;
    for (uint64_t power = 1; power <= last; power *= 10)
        digits += last - power + 1;
    return digits;
}

static char *write_number(char *text, uint32_t number) {
    char *end = text + digit_count(number);
    for (char *digit = end; digit > text; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

static char *write_entry(char *text, uint32_t number, char separator) {
    text = write_number(text, number);
    *text = separator;
    return text + 1;
}

// Writes a separator after the last column too.
static char *write_columns(const board_notation *notation, const uint32_t *columns, char separator,
                           char *text) {
    const uint32_t n = notation->n, base = notation->base;
    if (n < TABULATED) {
        const char(*entries)[ENTRY_SIZE] = (separator == ',' ? with_comma : with_space) + base;
#pragma GCC unroll 4
        for (uint32_t row = 0; row < n; row++) {
            const char *entry = entries[columns[row]];
            memcpy(text, entry, ENTRY_SIZE);
            text += entry[ENTRY_SIZE - 1];
        }
    } else {
        for (uint32_t row = 0; row < n; row++)
            text = write_entry(text, columns[row] + base, separator);
    }
    return text;
}

static char *write_list(const board_notation *notation, const uint32_t *columns,
                        const char *brackets, char *text) {
    *text = brackets[0];
    text = write_columns(notation, columns, ',', text + 1);
    text[-1] = brackets[1];
    return text;
}

static char *write_zeros(char *text, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        *text++ = '0';
        *text++ = ',';
    }
    return text;
}

static char *write_board(uint32_t n, const uint32_t *columns, char *text) {
    *text++ = '[';
    for (uint32_t row = 0; row < n; row++) {
        *text++ = '[';
        text = write_zeros(text, columns[row]);
        text = write_entry(text, columns[row] + 1, ',');
        text = write_zeros(text, n - 1 - columns[row]);
        text[-1] = ']';
        *text++ = ',';
    }
    text[-1] = ']';
    return text;
}

static char *write_rows(uint32_t n, const uint32_t *columns, char *text) {
    *text++ = '[';
    for (uint32_t row = 0; row < n; row++) {
        *text++ = '"';
        memset(text, '.', n);
        text[columns[row]] = 'Q';
        text += n;
        *text++ = '"';
        *text++ = ',';
    }
    text[-1] = ']';
    return text;
}

static char *write_algebraic(uint32_t n, const uint32_t *columns, char *text) {
    for (uint32_t row = 0; row < n; row++) {
        *text++ = (char)('a' + columns[row]);
        text = write_entry(text, n - row, ' ');
    }
    return text - 1;
}

static char *write_fen(uint32_t n, const uint32_t *columns, char *text) {
    for (uint32_t row = 0; row < n; row++) {
        uint32_t before = columns[row], after = n - 1 - before;
        if (before)
            text = write_number(text, before);
        *text++ = 'Q';
        if (after)
            text = write_number(text, after);
        *text++ = '/';
    }
    return text - 1;
}

bool format_is_json(board_format format) {
    return format == FORMAT_ARRAY || format == FORMAT_BOARD || format == FORMAT_ROWS;
}

uint64_t solution_length(const board_notation *notation) {
    const uint64_t n = notation->n;
    const uint64_t column_digits =
        notation->base ? digits_through(notation->n) : 1 + digits_through(notation->n - 1);
    switch (notation->format) {
    case FORMAT_COMPACT:
    case FORMAT_ARRAY:
        return column_digits + n + 1;
    case FORMAT_PLAIN:
        return column_digits + n - 1;
    case FORMAT_BOARD:
        return 1 + n * (2 * n + 1) + digits_through(notation->n);
    case FORMAT_ROWS:
        return 1 + n * (n + 3);
    case FORMAT_ALGEBRAIC:
        return 2 * n - 1 + digits_through(notation->n);
    case FORMAT_FEN:
        return 2 * n - 1 + 2 * digits_through(notation->n - 1);
    }
    return 0;
}

char *write_solution(const board_notation *notation, const uint32_t *columns, char *text) {
    switch (notation->format) {
    case FORMAT_COMPACT:
        return write_list(notation, columns, "<>", text);
    case FORMAT_ARRAY:
        return write_list(notation, columns, "[]", text);
    case FORMAT_BOARD:
        return write_board(notation->n, columns, text);
    case FORMAT_ROWS:
        return write_rows(notation->n, columns, text);
    case FORMAT_ALGEBRAIC:
        return write_algebraic(notation->n, columns, text);
    case FORMAT_FEN:
        return write_fen(notation->n, columns, text);
    case FORMAT_PLAIN:
        return write_columns(notation, columns, ' ', text) - 1;
    }
    return text;
}

static bool share_a_row(const nq_square *queens, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (queens[i].row == queens[i - 1].row)
            return true;
    return false;
}

char *write_placement(uint32_t n, uint32_t base, const nq_square *queens, size_t count,
                      char *text) {
    if (share_a_row(queens, count)) {
        for (size_t i = 0; i < count; i++) {
            text = write_entry(text, queens[i].row + base, ':');
            text = write_entry(text, queens[i].column + base, ',');
        }
        return text - 1;
    }
    *text++ = '<';
    size_t next = 0;
    for (uint32_t row = 0; row < n; row++) {
        if (next < count && queens[next].row == row) {
            text = write_entry(text, queens[next++].column + base, ',');
        } else {
            *text++ = '_';
            *text++ = ',';
        }
    }
    text[-1] = '>';
    return text;
}

size_t placement_length_bound(uint32_t n, size_t count) {
    size_t entry = digit_count(n) + 1;
    size_t as_list = 1 + 2 * (size_t)n + count * (entry - 2), as_squares = 2 * count * entry;
    return as_list > as_squares ? as_list : as_squares;
}
