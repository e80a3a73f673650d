#include "notation/reader/normalize.h"

#include <uniconv.h>
#include <unistr.h>

#include "allocate.h"

enum { FIRST_FULL_WIDTH = 0xFF01, LAST_FULL_WIDTH = 0xFF5E, NO_BREAK_SPACE = 0xA0 };
enum { CONVERTER_BLOCK = 4096 };

// In ascending order.
static const struct {
    uint32_t first, last;
    char plain[4];
} ascii_forms[] = {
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

uint32_t take_character(span *rest) {
    ucs4_t character;
    const int length = u8_mbtoucr(&character, (const uint8_t *)rest->data, rest->length);
    *rest = span_after(*rest, length > 0 ? (size_t)length : 1);
    return character;
}

static const char *ascii_form_of(uint32_t character) {
    size_t low = 0, high = sizeof ascii_forms / sizeof *ascii_forms - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (ascii_forms[middle].last < character)
            low = middle + 1;
        else
            high = middle;
    }
    return character >= ascii_forms[low].first && character <= ascii_forms[low].last
               ? ascii_forms[low].plain
               : NULL;
}

// Writes the ASCII for `character`, or else `original`.
static char *write_plain(char *plain, uint32_t character, span original) {
    if (character >= FIRST_FULL_WIDTH && character <= LAST_FULL_WIDTH)
        character -= FIRST_FULL_WIDTH - '!';
    if (character < 0x80) {
        *plain = (char)character;
        return plain + 1;
    }
    const char *ascii = ascii_form_of(character);
    if (ascii)
        original = span_of(ascii);
    while (original.length)
        *plain++ = take_byte(&original);
    return plain;
}

static char *rewrite_utf8(span rest, const atomic_bool *abandoned, char *plain) {
    static const char escapes[] = "nrt\"", escaped[] = "\n\r\t\"";
    while (rest.length && !is_abandoned(abandoned)) {
        const char *start = rest.data;
        uint32_t character = take_character(&rest);
        if ((unsigned char)*start == NO_BREAK_SPACE) // as Windows-1252 has it
            character = NO_BREAK_SPACE;
        // Shells and copied string literals leave their escapes in the text.
        if (character == '\\' && rest.length && is_one_of(*rest.data, escapes))
            character = (uint32_t)escaped[strchr(escapes, take_byte(&rest)) - escapes];
        plain = write_plain(plain, character, span_between(start, rest.data));
    }
    return plain;
}

static bool is_plain(span text) {
    unsigned char all_bits = 0;
    for (size_t i = 0; i < text.length; i++)
        all_bits |= (unsigned char)text.data[i];
    return all_bits < 0x80 && !span_has(text, '\\');
}

// Windows PowerShell and Notepad write UTF-16, and mark it.
static bool is_utf16(span text) {
    return text.length % 2 == 0 &&
           (span_starts_with(text, "\xFF\xFE") || span_starts_with(text, "\xFE\xFF"));
}

nq_status normalize_text(span *text, const nq_budget *budget, const atomic_bool *abandoned,
                         char **copy) {
    *copy = NULL;
    if (is_plain(*text))
        return NQ_OK;
    // Two bytes of UTF-16 become three of UTF-8 at most. With less room than the result needs, or
    // than its own first block, libunistring would allocate outside the budget.
    size_t room = is_utf16(*text) ? text->length / 2 * 3 + CONVERTER_BLOCK : text->length;
    *copy = nq_allocate(budget, room, 1);
    if (!*copy)
        return NQ_NO_MEMORY;
    if (is_utf16(*text)) {
        if (!u8_conv_from_encoding("UTF-16", iconveh_question_mark, text->data, text->length, NULL,
                                   (uint8_t *)*copy, &room))
            return NQ_NO_MEMORY;
        *text = (span){*copy, room};
    }
    // No ASCII form is longer than the character that it replaces, so this may work in place.
    *text = span_between(*copy, rewrite_utf8(*text, abandoned, *copy));
    return NQ_OK;
}
