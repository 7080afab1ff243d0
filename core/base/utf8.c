#include "core/base/utf8.h"

#include "core/base/str.h"

Character utf8_first(const char *text, size_t room)
{
    static const long least[] = {[2] = 0x80, 0x800, 0x10000};
    static const Character invalid = {UTF8_INVALID, 1};
    const unsigned char lead = (unsigned char)*text;
    if (lead < 0x80)
        return (Character){lead, 1};
    const size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC0 || lead > 0xF4 || size > room)
        return invalid;
    long code = lead & (0x7F >> size);
    for (size_t i = 1; i < size; i++) {
        if (!utf8_continues(text[i]))
            return invalid;
        code = code << 6 | (text[i] & 0x3F);
    }
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least[size] || code > 0x10FFFF || is_surrogate ? invalid : (Character){code, size};
}

size_t utf8_count(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += !utf8_continues(*text);
    return count;
}

char *utf8_repair(Pool *pool, const char *text, size_t size)
{
    Str repaired = {0};
    size_t copied = 0;
    for (size_t at = 0; at < size;) {
        const Character character = utf8_first(text + at, size - at);
        if (character.code == UTF8_INVALID || character.code == 0) {
            str_add_bytes(&repaired, text + copied, at - copied);
            str_add(&repaired, "\xEF\xBF\xBD");
            copied = at + 1;
        }
        at += character.size;
    }
    if (!copied)
        return pool_strndup(pool, text, size);
    str_add_bytes(&repaired, text + copied, size - copied);
    return str_finish(&repaired, pool);
}
