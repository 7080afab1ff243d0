#include "core/optin/markdown.h"

#include "core/base/text.h"

typedef enum { IN_TEXT, IN_FRONT_MATTER, IN_YAML_BLOCK, IN_OTHER_BLOCK } Place;

typedef struct {
    Pool *pool;
    Markdown markdown;
    Place place;
    size_t first;      /* of the open region */
    const char *fence; /* that opened the block */
    bool in_comment, seen_text;
} Scanner;

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* Closes the open region before the current line, and opens the next one after it. */
static void move_to(Scanner *scanner, Place place)
{
    const size_t current = scanner->markdown.lines.count;
    if (scanner->place != IN_OTHER_BLOCK && scanner->first < current)
        vec_push(scanner->pool, &scanner->markdown.regions,
                 (MarkdownRegion){scanner->first, current, scanner->place != IN_TEXT});
    scanner->place = place;
    scanner->first = current + 1;
}

static void blank_comments(Scanner *scanner, char *line)
{
    bool in_code = false;
    for (char *at = line; *at; at++) {
        if (!scanner->in_comment) {
            in_code ^= *at == '`';
            scanner->in_comment = !in_code && text_starts(at, "<!--");
        }
        if (scanner->in_comment && text_starts(at, "-->")) {
            scanner->in_comment = false;
            memset(at, ' ', 3);
        } else if (scanner->in_comment) {
            *at = ' ';
        }
    }
}

static size_t fence_length(const char *text)
{
    const size_t length = strspn(text, *text == '~' ? "~" : "`");
    return length >= 3 && !strchr(text + length, '`') ? length : 0;
}

static bool is_rule(const char *text, const char *rule)
{
    return text_starts(text, rule) && !*skip_blanks(text + strlen(rule));
}

/* A block with no language counts as YAML. */
static Place block_place(Pool *pool, const char *info)
{
    info += strspn(info, " \t{.");
    const char *language = text_lower(pool, pool_strndup(pool, info, strcspn(info, " \t{},:")));
    return !*language || text_among(language, "yaml yml") ? IN_YAML_BLOCK : IN_OTHER_BLOCK;
}

static void scan_text(Scanner *scanner, char *line)
{
    blank_comments(scanner, line);
    const char *start = skip_blanks(line);
    const char *after_bullet = start + strspn(start, "-*+0123456789. ");
    if (!scanner->seen_text && is_rule(start, "---")) {
        move_to(scanner, IN_FRONT_MATTER);
    } else if (fence_length(after_bullet)) {
        scanner->fence = after_bullet;
        move_to(scanner, block_place(scanner->pool, after_bullet + fence_length(after_bullet)));
    }
    scanner->seen_text = scanner->seen_text || *start;
}

static void scan_line(Scanner *scanner, char *line)
{
    const char *start = skip_blanks(line);
    const size_t fence = fence_length(start);
    if (scanner->place == IN_FRONT_MATTER && fence && start == line) {
        /* What looked like front matter was a rule above running text. */
        scanner->place = IN_TEXT;
    }
    if (scanner->place == IN_TEXT) {
        scan_text(scanner, line);
    } else if (scanner->place == IN_FRONT_MATTER) {
        if (is_rule(line, "---") || is_rule(line, "..."))
            move_to(scanner, IN_TEXT);
    } else if (*start == *scanner->fence && fence >= strspn(scanner->fence, "`~") &&
               !*skip_blanks(start + fence)) {
        move_to(scanner, IN_TEXT);
    } else if (is_rule(start, "---")) {
        move_to(scanner, scanner->place); /* another YAML document */
    }
}

Markdown markdown_read(Pool *pool, const char *text, size_t size)
{
    Scanner scanner = {.pool = pool};
    char *copy = pool_strndup(pool, text, size);
    for (size_t i = 0; i < size; i++) {
        /* Text pasted from a web page is indented with no-break spaces. */
        if (text_starts(copy + i, "\xC2\xA0"))
            memset(copy + i, ' ', 2);
        else if (!copy[i])
            copy[i] = ' ';
    }
    for (char *line = copy; *line;) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (text_starts(end, "\r\n") ? 2 : *end != '\0');
        *end = '\0';
        scan_line(&scanner, line);
        vec_push(pool, &scanner.markdown.lines, (MarkdownLine){line, (size_t)(line - copy)});
        line = next;
    }
    if (scanner.place == IN_FRONT_MATTER)
        scanner.place = IN_TEXT;
    move_to(&scanner, IN_TEXT);
    return scanner.markdown;
}
