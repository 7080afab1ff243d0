/* Users' text may hold any bytes; output holds only valid UTF-8, and nothing that a terminal would obey. */
#include "views/report/writers.h"

/* Controls, and the marks that break a line or reverse its direction. */
static bool is_obeyed(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

size_t utf8_read(const char *text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = *bytes;
    if (*bytes < 0x80)
        return 1;
    if (*bytes < 0xC2 || *bytes > 0xF4)
        return 0;
    const size_t length = *bytes < 0xE0 ? 2 : *bytes < 0xF0 ? 3 : 4;
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    return *code >= least[length] && *code <= 0x10FFFF && (*code < 0xD800 || *code > 0xDFFF) ? length : 0;
}

void utf8_add_valid(Str *out, const char *text)
{
    for (uint32_t code = 0; *text;) {
        const size_t length = utf8_read(text, &code);
        if (length)
            str_add_bytes(out, text, length);
        else
            str_add(out, "\uFFFD");
        text += length ? length : 1;
    }
}

void format_visible(Str *out, const char *text)
{
    for (uint32_t code = 0; *text;) {
        const size_t length = utf8_read(text, &code);
        if (*text == '\t')
            str_add_char(out, ' ');
        else if (length && !is_obeyed(code))
            str_add_bytes(out, text, length);
        else if (length > 1)
            str_format(out, "\\u%04x", code);
        else
            str_format(out, "\\x%02x", (unsigned char)*text);
        text += length ? length : 1;
    }
}
