// Forsyth-Edwards Notation: ranks from the top, in which a number is a run of empty squares.
#include "notation/reader/state.h"

// The ranks at the front of the text, without a trailing slash.
static nq_span ranks_of(const nq_reader *reader) {
    nq_span text = reader->text;
    nq_span ranks = next_token(&text, WHITESPACE).text;
    while (!is_abandoned(reader->abandoned) && next_token(&text, WHITESPACE).kind == TOKEN_SLASH) {
        nq_token rank = next_token(&text, WHITESPACE);
        if (rank.kind != TOKEN_WORD)
            break;
        ranks.end = rank.text.end;
    }
    return ranks;
}

// A grid may have slashes between its rows too, but it has zeros or dots for empty squares.
bool nq_is_fen(const nq_reader *reader) {
    nq_span ranks = ranks_of(reader);
    bool has_runs = false;
    for (const char *at = ranks.start; at < ranks.end && !is_abandoned(reader->abandoned); at++) {
        bool starts_number = at == ranks.start || !is_digit(at[-1]);
        if (kind_of(*at) == TOKEN_WORD && !is_letter(*at) && !is_digit(*at))
            return false;
        if (starts_number && *at == '0')
            return false;
        has_runs |= is_digit(*at);
    }
    nq_span after = {ranks.end, reader->text.end};
    return has_runs && span_has(ranks, '/') && !span_has(nq_trim(after, PUNCTUATION), '/');
}

static nq_status read_rank(nq_reader *reader, nq_span rank, uint32_t row) {
    const uint32_t n = reader->result->n;
    uint64_t column = 0;
    for (nq_span rest = rank; rest.start < rest.end && !is_abandoned(reader->abandoned);) {
        if (is_digit(*rest.start)) {
            column += take_digits(&rest);
        } else if (lower_case(*rest.start++) != 'q' || reader->role == ROLE_BLOCKED) {
            return nq_refuse(reader, "The FEN rank %s holds a piece that has no meaning here. %s",
                             nq_quote(rank).text,
                             reader->role == ROLE_BLOCKED
                                 ? "Write blocked squares as row:column, or as a grid of . and *."
                                 : "Use only queens, as in 1Q2/3Q/Q3/2Q1.");
        } else if (column++ < n) {
            add_square(reader, row, (uint32_t)column - 1);
        }
    }
    if (column != n)
        return nq_refuse(reader,
                         "The FEN has %u ranks, so each needs %u squares, and %s has %s. "
                         "Write a FEN as 1Q2/3Q/Q3/2Q1, or a list as 2,4,1,3.",
                         n, n, nq_quote(rank).text, column < n ? "fewer" : "more");
    return NQ_OK;
}

// A full record goes on with the side to move and four more fields, which say nothing of queens.
static nq_status check_other_fields(nq_reader *reader, nq_span rest) {
    rest = nq_trim(rest, WHITESPACE | SEPARATORS | TOKEN_SLASH);
    nq_token side = first_token(rest, 0);
    if (side.kind == TOKEN_END ||
        ((nq_word_is(side.text, "w") || nq_word_is(side.text, "b")) && !span_has(rest, '\n')))
        return NQ_OK;
    return nq_refuse(reader,
                     "%s follows the FEN, where only the rest of its record may, as in "
                     "1Q2/3Q/Q3/2Q1 w - - 0 1.",
                     nq_quote(rest).text);
}

nq_status nq_read_fen(nq_reader *reader) {
    nq_span ranks = ranks_of(reader);
    size_t size = 1, queens = 0;
    for (const char *at = ranks.start; at < ranks.end && !is_abandoned(reader->abandoned); at++) {
        size += *at == '/';
        queens += lower_case(*at) == 'q';
    }
    nq_status status = check_other_fields(reader, (nq_span){ranks.end, reader->text.end});
    if (status == NQ_OK)
        status = nq_set_drawn_size(reader, size);
    if (status == NQ_OK)
        status = nq_reserve_squares(reader, queens);
    for (uint32_t row = 0; status == NQ_OK && row < size && !is_abandoned(reader->abandoned); row++)
        status = read_rank(reader, next_token(&ranks, PUNCTUATION).text, row);
    return status;
}
