#include "tui/glyphs.h"

#include "core/base/utf8.h"

#include <stdio.h>

enum { TAB_WIDTH = 4 };

/* Every symbol that the screens use, over its stand-in. */
static const wchar_t symbols[] = L"✓✗▶▸▾●◐○·…←→↓–─│┌┐└┘├┤┬┴█░┃";
static const char stand_ins[] = "+x>>v*~o-~<>v--|++++++++#.#";
_Static_assert(COUNT_OF(symbols) == COUNT_OF(stand_ins), "each symbol has a stand-in");

/* Characters that hide, join or reorder the text around them. */
static bool is_invisible(long code)
{
    return code == 0x061C || code == 0xFEFF || (code >= 0x200B && code <= 0x200F) ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2060 && code <= 0x206F);
}

static void push(Glyphs *glyphs, wchar_t character, int width, Role role)
{
    vec_push(glyphs->pool, &glyphs->list, (Glyph){character, width, role});
    glyphs->width += width;
}

static void push_escape(Glyphs *glyphs, long code, unsigned char byte)
{
    char escape[24];
    if (code == UTF8_INVALID)
        (void)snprintf(escape, sizeof escape, "\\x%02X", byte);
    else if (code < 0x80)
        (void)snprintf(escape, sizeof escape, "^%c", byte ^ 0x40);
    else
        (void)snprintf(escape, sizeof escape, "<U+%04lX>", (unsigned long)code);
    for (const char *c = escape; *c; c++)
        push(glyphs, (unsigned char)*c, 1, ROLE_WARNING);
}

static void push_beyond_ascii(Glyphs *glyphs, wchar_t character, Role role)
{
    if (glyphs->ascii) {
        const wchar_t *symbol = wcschr(symbols, character);
        push(glyphs, symbol ? (unsigned char)stand_ins[symbol - symbols] : L'?', 1, role);
        return;
    }
    const int width = wcwidth(character);
    if (width < 0 || is_invisible(character) || (width == 0 && !glyphs->width))
        push_escape(glyphs, character, 0);
    else
        push(glyphs, character, width, role);
}

void glyphs_add(Glyphs *glyphs, Span span)
{
    const int start = glyphs->width;
    for (const char *text = span.text; *text;) {
        const unsigned char byte = (unsigned char)*text;
        const Character character = utf8_first(text, SIZE_MAX);
        const long code = character.code;
        text += character.size;
        if (code == '\t')
            glyphs_fit(glyphs, glyphs->width + TAB_WIDTH, span.role);
        else if (code < ' ' || code == 0x7F)
            push_escape(glyphs, code, byte);
        else if (code < 0x80)
            push(glyphs, (wchar_t)code, 1, span.role);
        else
            push_beyond_ascii(glyphs, (wchar_t)code, span.role);
    }
    if (span.width > 0)
        glyphs_fit(glyphs, start + span.width, span.role);
}

void glyphs_fit(Glyphs *glyphs, int width, Role role)
{
    for (; glyphs->width > width && glyphs->list.count && vec_last(&glyphs->list).character == L' ';
         glyphs->width--)
        glyphs->list.count--;
    if (glyphs->width > width) {
        Role last = role;
        while (glyphs->list.count && glyphs->width >= width) {
            last = vec_last(&glyphs->list).role;
            glyphs->width -= glyphs->list.items[--glyphs->list.count].width;
        }
        if (width > 0)
            push_beyond_ascii(glyphs, L'…', last);
    }
    while (glyphs->width < width)
        push(glyphs, L' ', 1, role);
}

uint32_t glyphs_break(const Glyphs *glyphs, uint32_t start, int width)
{
    uint32_t after_space = 0, after_mark = 0;
    bool in_words = false;
    int used = 0;
    for (uint32_t i = start; i < glyphs->list.count; i++) {
        const Glyph *glyph = &glyphs->list.items[i];
        const bool space = glyph->character == L' ';
        if (space && in_words)
            after_space = i + 1;
        in_words |= !space;
        used += glyph->width;
        /* Breaking at an early space would leave most of the row empty. */
        const uint32_t late = start + (uint32_t)width / 2;
        if (used > width && i > start)
            return after_space > late ? after_space : after_mark > late ? after_mark : i;
        if (wcschr(L"/(<.?&", glyph->character))
            after_mark = i + 1;
    }
    return glyphs->list.count;
}
