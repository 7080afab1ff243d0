/* Users' text may hold any bytes; output holds only valid UTF-8, and nothing that a terminal would obey. */
#include "core/base/utf8.h"
#include "views/report/writers.h"

#include <string.h>

/* If valid UTF-8 starts with a control, or a mark that breaks a line or reverses its direction: its length,
 * with the character in `*code`. Else 0. */
static size_t obeyed(const unsigned char *at, unsigned *code)
{
    if (at[0] < 0x80) {
        *code = at[0];
        return *code < 0x20 || *code == 0x7F;
    }
    if (at[0] == 0xC2) {
        *code = at[1];
        return *code < 0xA0 ? 2 : 0;
    }
    *code = at[0] == 0xE2 ? 0x2000U | (at[1] & 0x3FU) << 6 | (at[2] & 0x3FU) : 0;
    return (*code >= 0x2028 && *code <= 0x202E) || (*code >= 0x2066 && *code <= 0x2069) ? 3 : 0;
}

void add_harmless(Str *out, const char *text, bool json)
{
    Pool *pool = pool_new();
    const char *copied = utf8_repair(pool, text, strlen(text)), *at = copied;
    while (*at) {
        unsigned code = 0;
        const size_t length = obeyed((const unsigned char *)at, &code);
        if (!length || (json && code < 0x20)) {
            at++;
            continue;
        }
        str_add_bytes(out, copied, (size_t)(at - copied));
        if (code == '\t')
            str_add_char(out, ' ');
        else
            str_format(out, json || length > 1 ? "\\u%04x" : "\\x%02x", code);
        copied = at += length;
    }
    str_add(out, copied);
    pool_free(pool);
}

void format_visible(Str *out, const char *text)
{
    add_harmless(out, text, false);
}
