// What the parts of the reader share: the text, what is known about it, and the result so far.
#pragma once

#include "notation/reader/captions.h"
#include "notation/reader/reader.h"

// A census of the text, from which its form is chosen.
typedef struct {
    unsigned wrappers;    // pairs of brackets that were around all of it
    char wrapper;         // the innermost of them
    unsigned punctuation; // the kinds of token that it holds
    size_t words, shortest_word, longest_word;
    size_t numbers, semicolons;
    size_t delimiters, lines; // the lines are those with more than spaces
    uint32_t largest;
    uint64_t sum;
    bool has_zero;
    nq_span first_symbols; // a word such as "Q" or "..*.", which only a grid holds
    // Rows are bracketed groups if there are any, and lines otherwise. Their width is in words.
    size_t rows, narrowest_row, widest_row;
} nq_survey;

typedef struct {
    board_role role;
    uint32_t base;
    const nq_budget *budget;
    const atomic_bool *abandoned; // never NULL
    nq_span whole;                // plain
    bool padded_strings;          // as " Q " is
    nq_span text;                 // plain, without captions or outer brackets
    nq_captions captions;
    nq_survey survey;
    parsed_board *result; // its `n` is 0 until the size is known
} nq_reader;

// ---- The stages. Each returns NQ_INVALID through nq_refuse. ----

// Refuses a word, or a gap between words, of more than LONGEST_STRETCH bytes.
nq_status nq_check_stretches(nq_reader *reader);
// Checks the brackets, takes the outer ones off, and fills in the survey.
nq_status nq_take_survey(nq_reader *reader);
// Whether the words have the count, range and sum of a full list for this board.
bool nq_is_like_full_list(const nq_reader *reader);

typedef nq_status (*nq_notation_reader)(nq_reader *reader);

nq_status nq_read_list(nq_reader *reader);
nq_status nq_read_squares(nq_reader *reader);
nq_status nq_read_pairs(nq_reader *reader);
nq_status nq_read_grid(nq_reader *reader);
bool nq_is_fen(const nq_reader *reader);
nq_status nq_read_fen(nq_reader *reader);

// ---- Refusals ----

nq_status nq_refuse(nq_reader *reader, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Refuses a word that has no meaning where it stands, and shows the forms that do.
nq_status nq_refuse_word(nq_reader *reader, nq_span word);

// The start of some text, in quotes and fit to print.
typedef struct {
    char text[48];
} nq_quotation;

nq_quotation nq_quote(nq_span text);

// ---- The result ----

nq_status nq_reserve_squares(nq_reader *reader, size_t count);

static inline void add_square(nq_reader *reader, uint32_t row, uint32_t column) {
    reader->result->squares[reader->result->count++] = (nq_square){row, column};
}

// Takes the board's size from a drawing of it, or checks the drawing against the given size.
nq_status nq_set_drawn_size(nq_reader *reader, size_t size);

// Sorts squares whose coordinates are at most NQ_MAX_N, and merges repeats.
nq_status nq_sort_squares(nq_reader *reader);

// Whether the columns are `first`, `first` + 1 and so on, in any order.
bool nq_columns_are_permutation(parsed_board *result, uint32_t first);
