#include "notation/reader/cells.h"

static bool has_cells(nq_span line, nq_grid_style style) {
    bool dashes = false, border = false, delimiters = false;
    for (const char *at = line.start; at < line.end && !is_abandoned(style.abandoned); at++) {
        if (kind_of(*at) == TOKEN_WORD && *at != '-' && *at != '+' && *at != '=')
            return true;
        dashes |= *at == '-';
        border |= *at == '+' || *at == '=';
        delimiters |= (kind_of(*at) & DELIMITERS) != 0;
    }
    return !border && (dashes ? style.dash_rows : delimiters && style.blank_cells);
}

bool nq_next_row(nq_span *rest, nq_grid_style style, nq_span *row) {
    while (rest->start < rest->end && !is_abandoned(style.abandoned)) {
        const char *end = rest->start;
        while (end < rest->end && !(kind_of(*end) & style.row_ends) &&
               !is_abandoned(style.abandoned))
            end++;
        *row = (nq_span){rest->start, end};
        rest->start = end < rest->end ? end + 1 : end;
        if (has_cells(*row, style))
            return true;
    }
    return false;
}

nq_cell_reader nq_cells_of(nq_span row, nq_grid_style style, size_t size, bool decimals) {
    nq_cell_reader cells = {.rest = row,
                            .word = {row.start, row.start},
                            .number_length = 1,
                            .decimals = decimals,
                            .blank_cells = style.blank_cells,
                            .abandoned = style.abandoned};
    for (; size >= 10; size /= 10)
        cells.number_length++;
    // A row may open with an empty field, but a bar there is the frame.
    if (first_token(row, TOKEN_SPACE).kind & DELIMITERS & ~(unsigned)TOKEN_BAR)
        cells.delimiter = TOKEN_COMMA;
    return cells;
}

static nq_cell take_symbol(nq_span *word) {
    nq_cell cell = {.kind = CELL_OTHER, .text = *word};
    const char symbol = lower_case(*word->start++);
    if (symbol == '.' || symbol == '_' || symbol == '-')
        cell.kind = CELL_EMPTY;
    else if (symbol == 'q')
        cell.kind = CELL_QUEEN;
    else if (symbol == '*' || symbol == '#' || symbol == 'x')
        cell.kind = CELL_MARK;
    else if (is_digit(symbol))
        cell = (nq_cell){CELL_NUMBER, (uint32_t)(symbol - '0'), cell.text};
    return cell;
}

static bool is_whole_cell(const nq_cell_reader *cells, nq_span word, nq_cell *cell) {
    *cell = (nq_cell){.kind = CELL_NUMBER, .text = word};
    if (parse_number(word, &cell->number))
        return span_has(word, '.') || span_has(word, '+')
                   ? cells->decimals
                   : span_length(word) <= cells->number_length;
    cell->number = nq_word_is(word, "true");
    return cell->number || nq_word_is(word, "false") || nq_is_null(word);
}

bool nq_next_cell(nq_cell_reader *cells, nq_cell *cell) {
    while (cells->word.start == cells->word.end) {
        if (is_abandoned(cells->abandoned))
            return false;
        nq_token token = next_token(&cells->rest, PUNCTUATION & ~DELIMITERS);
        if (token.kind == TOKEN_WORD) {
            cells->delimiter = 0;
            if (span_length(token.text) > 1 && is_whole_cell(cells, token.text, cell))
                return true;
            cells->word = token.text;
            break;
        }
        bool at_end = token.kind == TOKEN_END;
        bool blank = cells->delimiter && !(at_end && cells->delimiter == TOKEN_BAR);
        cells->delimiter = at_end ? 0 : token.kind;
        if (blank && cells->blank_cells) {
            *cell = (nq_cell){.kind = CELL_BLANK, .text = token.text};
            return true;
        }
        if (at_end)
            return false;
    }
    *cell = take_symbol(&cells->word);
    return true;
}
