#include "core/base/utf8.h"

#include "core/base/str.h"

#include <stdbool.h>

/* The length of the character that starts here, or 0 if it is not a valid one. */
static size_t character_length(const unsigned char *at, size_t room)
{
    if (*at < 0x80)
        return *at != 0;
    const size_t length = *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : 4;
    if (*at < 0xC2 || *at > 0xF4 || length > room)
        return 0;
    for (size_t i = 1; i < length; i++)
        if ((at[i] & 0xC0) != 0x80)
            return 0;
    const bool overlong = (*at == 0xE0 && at[1] < 0xA0) || (*at == 0xF0 && at[1] < 0x90);
    const bool no_character = (*at == 0xED && at[1] > 0x9F) || (*at == 0xF4 && at[1] > 0x8F);
    return overlong || no_character ? 0 : length;
}

char *utf8_repair(Pool *pool, const char *text, size_t size)
{
    Str repaired = {0};
    size_t copied = 0;
    for (size_t at = 0; at < size;) {
        const size_t length = character_length((const unsigned char *)text + at, size - at);
        if (!length) {
            str_add_bytes(&repaired, text + copied, at - copied);
            str_add(&repaired, "\xEF\xBF\xBD");
            copied = at + 1;
        }
        at += length ? length : 1;
    }
    if (!copied)
        return pool_strndup(pool, text, size);
    str_add_bytes(&repaired, text + copied, size - copied);
    return str_finish(&repaired, pool);
}
