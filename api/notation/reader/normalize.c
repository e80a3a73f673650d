#include "notation/reader/normalize.h"

#include "allocate.h"

typedef enum { UTF8, UTF16_LITTLE, UTF16_BIG } encoding;

enum { FIRST_FULL_WIDTH = 0xFF01, LAST_FULL_WIDTH = 0xFF5E, NO_BREAK_SPACE = 0xA0 };

// In ascending order.
static const struct {
    uint32_t first, last;
    char plain[4];
} twins[] = {
    {0x00A0, 0x00A0, " "},   // no-break space
    {0x00B7, 0x00B7, "."},   // middle dot
    {0x00D7, 0x00D7, "x"},   // multiplication sign
    {0x2000, 0x200A, " "},   // typographic spaces
    {0x200B, 0x200F, ""},    // zero-width spaces and direction marks
    {0x2010, 0x2015, "-"},   // dashes
    {0x2018, 0x201F, "\""},  // curly quotes
    {0x2026, 0x2026, "..."}, // ellipsis
    {0x2028, 0x2029, "\n"},  // line and paragraph separators
    {0x202F, 0x202F, " "},   // narrow no-break space
    {0x2060, 0x2060, ""},    // word joiner
    {0x2212, 0x2212, "-"},   // minus sign
    {0x22C5, 0x22C5, "."},   // dot operator
    {0x2500, 0x2501, "="},   // box drawing: rules
    {0x2502, 0x2503, "|"},   // uprights
    {0x2504, 0x2550, "="},   // corners and crossings
    {0x2551, 0x2551, "|"},   // double upright
    {0x2552, 0x257F, "="},   // double and round corners
    {0x25A0, 0x25A0, "#"},   // black square
    {0x25A1, 0x25A1, "."},   // white square
    {0x2655, 0x2655, "Q"},   // white queen
    {0x265B, 0x265B, "Q"},   // black queen
    {0x27E8, 0x27E8, "<"},   // mathematical angle brackets
    {0x27E9, 0x27E9, ">"},   //
    {0x2B1B, 0x2B1B, "#"},   // large black square
    {0x2B1C, 0x2B1C, "."},   // large white square
    {0x3000, 0x3000, " "},   // ideographic space
    {0x3001, 0x3001, ","},   // ideographic comma
    {0x3002, 0x3002, "."},   // ideographic full stop
    {0x3008, 0x3008, "<"},   // angle brackets
    {0x3009, 0x3009, ">"},   //
    {0x300A, 0x300A, "<"},   // double angle brackets
    {0x300B, 0x300B, ">"},   //
    {0x300C, 0x300F, "\""},  // corner quotes
    {0x3010, 0x3010, "["},   // lenticular brackets
    {0x3011, 0x3011, "]"},   //
    {0x30FB, 0x30FB, "."},   // katakana middle dot
    {0xFE0E, 0xFE0F, ""},    // text or emoji style
    {0xFEFF, 0xFEFF, ""},    // byte-order mark
    {0x1F451, 0x1F451, "Q"}, // crown
};

uint32_t nq_take_character(nq_span *rest) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)rest->start++;
    if (bytes[0] < 0x80)
        return bytes[0];
    size_t tail = bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : 1;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || tail > span_length(*rest))
        return NQ_NOT_A_CHARACTER;
    uint32_t character = bytes[0] & (0x3FU >> tail);
    for (size_t i = 1; i <= tail; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return NQ_NOT_A_CHARACTER;
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    if (character < smallest[tail] || character > 0x10FFFF || character >> 11 == 0xD800 >> 11)
        return NQ_NOT_A_CHARACTER;
    rest->start += tail;
    return character;
}

static const char *twin_of(uint32_t character) {
    size_t low = 0, high = sizeof twins / sizeof *twins - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (twins[middle].last < character)
            low = middle + 1;
        else
            high = middle;
    }
    return character >= twins[low].first && character <= twins[low].last ? twins[low].plain : NULL;
}

// Writes the ASCII for `character`, or else `original`.
static char *write_plain(char *plain, uint32_t character, nq_span original) {
    if (character >= FIRST_FULL_WIDTH && character <= LAST_FULL_WIDTH)
        character -= FIRST_FULL_WIDTH - '!';
    if (character < 0x80) {
        *plain = (char)character;
        return plain + 1;
    }
    const char *twin = twin_of(character);
    if (twin)
        original = (nq_span){twin, twin + strlen(twin)};
    while (original.start < original.end)
        *plain++ = *original.start++;
    return plain;
}

static char *rewrite_utf8(nq_span rest, const atomic_bool *abandoned, char *plain) {
    static const char escapes[] = "nrt\"", escaped[] = "\n\r\t\"";
    while (rest.start < rest.end && !is_abandoned(abandoned)) {
        const char *start = rest.start;
        uint32_t character = nq_take_character(&rest);
        if ((unsigned char)*start == NO_BREAK_SPACE) // as Windows-1252 has it
            character = NO_BREAK_SPACE;
        // Shells and copied string literals leave their escapes in the text.
        if (character == '\\' && rest.start < rest.end && is_one_of(*rest.start, escapes))
            character = (uint32_t)escaped[strchr(escapes, *rest.start++) - escapes];
        plain = write_plain(plain, character, (nq_span){start, rest.start});
    }
    return plain;
}

// What has no twin becomes a letter that means nothing on a board. It is no longer than its source.
static char *rewrite_utf16(nq_span rest, encoding order, const atomic_bool *abandoned,
                           char *plain) {
    static const char unknown[] = "\xC2\xBF"; // an inverted question mark
    const size_t high = order == UTF16_LITTLE;
    for (; span_length(rest) >= 2 && !is_abandoned(abandoned); rest.start += 2) {
        const unsigned char *bytes = (const unsigned char *)rest.start;
        plain = write_plain(plain, (uint32_t)bytes[high] << 8 | bytes[1 - high],
                            (nq_span){unknown, unknown + 2});
    }
    return plain;
}

// Windows PowerShell and Notepad write UTF-16, and mark it.
static encoding encoding_of(nq_span text) {
    if (span_length(text) < 2 || span_length(text) % 2)
        return UTF8;
    if (memcmp(text.start, "\xFF\xFE", 2) == 0)
        return UTF16_LITTLE;
    return memcmp(text.start, "\xFE\xFF", 2) == 0 ? UTF16_BIG : UTF8;
}

static bool is_plain(nq_span text) {
    unsigned char all_bits = 0;
    for (const char *byte = text.start; byte < text.end; byte++)
        all_bits |= (unsigned char)*byte;
    return all_bits < 0x80 && !span_has(text, '\\');
}

nq_status nq_make_plain(nq_span *text, const nq_budget *budget, const atomic_bool *abandoned,
                        char **copy) {
    *copy = NULL;
    if (is_plain(*text))
        return NQ_OK;
    // Only the ellipsis grows, and only in UTF-16: from two bytes to three.
    encoding source = encoding_of(*text);
    size_t length = span_length(*text);
    *copy = nq_allocate(budget, source == UTF8 ? length : length + length / 2, 1);
    if (!*copy)
        return NQ_NO_MEMORY;
    char *end = source == UTF8 ? rewrite_utf8(*text, abandoned, *copy)
                               : rewrite_utf16(*text, source, abandoned, *copy);
    *text = (nq_span){*copy, end};
    return NQ_OK;
}
