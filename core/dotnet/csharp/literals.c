#include "core/dotnet/csharp/literals.h"

#include "core/base/str.h"

typedef struct {
    const char *at, *end;
} Span;

static void add_code_point(Str *value, uint32_t code)
{
    static const unsigned char lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    if (code == 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        code = 0xFFFD;
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    str_add_char(value, (char)(lead[trailing] | code >> 6 * trailing));
    while (trailing-- > 0)
        str_add_char(value, (char)(0x80 | (code >> 6 * trailing & 0x3F)));
}

static uint32_t take_hexadecimal(Span *span, int most_digits)
{
    uint32_t code = 0;
    for (; most_digits > 0 && span->at < span->end; most_digits--, span->at++) {
        static const char digits[] = "0123456789abcdef";
        const char *digit = strchr(digits, *span->at | ' ');
        if (!digit)
            break;
        code = code * 16 + (uint32_t)(digit - digits);
    }
    return code;
}

/* Decodes what follows a backslash. */
static uint32_t take_escape(Span *span)
{
    static const char letters[] = "abefnrtv0";
    static const char meanings[] = "\a\b\033\f\n\r\t\v";
    const char letter = *span->at++;
    if (letter != 'u' && letter != 'U' && letter != 'x') {
        const char *known = letter ? strchr(letters, letter) : NULL;
        return (unsigned char)(known ? meanings[known - letters] : letter);
    }
    const uint32_t code = take_hexadecimal(span, letter == 'U' ? 8 : 4);
    if (code < 0xD800 || code >= 0xDC00 || span->end - span->at < 2 || !text_starts(span->at, "\\u"))
        return code;
    span->at += 2;
    return 0x10000 + ((code & 0x3FF) << 10 | (take_hexadecimal(span, 4) & 0x3FF));
}

static void decode_quoted(Str *value, Span span, const StringStyle *style)
{
    while (span.at < span.end) {
        const char c = *span.at++;
        if (c == '\\' && !style->verbatim && span.at < span.end) {
            add_code_point(value, take_escape(&span));
            continue;
        }
        const bool doubled = (c == '"' && style->verbatim) || (style->dollars && (c == '{' || c == '}'));
        span.at += doubled && *span.at == c;
        str_add_char(value, c);
    }
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* A raw literal of several lines loses its first and last line breaks, and its last line's indentation. */
static void decode_raw(Str *value, Span span, bool opens, bool closes, const char *closing_quotes)
{
    const char *margin = closing_quotes;
    while (is_blank(margin[-1]))
        margin--;
    const bool multiline = margin[-1] == '\n';
    const ptrdiff_t indentation = multiline ? closing_quotes - margin : 0;
    if (multiline && closes)
        span.end = margin - (margin[-2] == '\r' ? 2 : 1);
    bool before_text = multiline && opens;
    while (span.at < span.end) {
        const char c = *span.at++;
        if (!before_text)
            str_add_char(value, c);
        if (c != '\n')
            continue;
        before_text = false;
        for (ptrdiff_t i = 0; i < indentation && is_blank(*span.at); i++)
            span.at++;
    }
}

static Span span_of(const Tokens *tokens, uint32_t at)
{
    return (Span){tokens->text + tokens->items[at].start, tokens->text + tokens->items[at].end};
}

/* Where the closing quotes start, or the token's end if it has none. */
static const char *closing_quotes(Span span, const StringStyle *style)
{
    if (span.end - span.at > 2 && span.end[-1] == '8' && span.end[-3] == style->quote)
        span.end -= 2;
    for (size_t i = 0; i < style->quotes && span.end > span.at + 1 && span.end[-1] == style->quote; i++)
        span.end--;
    return span.end;
}

char *literal_value(Pool *pool, const Tokens *tokens, uint32_t piece, uint32_t first, uint32_t last)
{
    const StringStyle style = string_style(span_of(tokens, first).at);
    const char *closing = closing_quotes(span_of(tokens, last), &style);
    Span span = span_of(tokens, piece);
    if (piece == first) {
        span.at += style.length;
    } else {
        const char *brace = memchr(span.at, '}', (size_t)(span.end - span.at));
        span.at = brace ? brace : span.end;
        for (size_t i = 0; i < style.dollars && *span.at == '}'; i++)
            span.at++;
    }
    if (piece == last)
        span.end = closing;
    for (size_t i = 0; piece != last && i < style.dollars && span.end > span.at; i++)
        span.end--;
    Str value = {0};
    if (style.quotes > 1)
        decode_raw(&value, span, piece == first, piece == last, closing);
    else
        decode_quoted(&value, span, &style);
    return str_finish(&value, pool);
}
