/* The lesson on whatever was selected. */
#include "views/excerpt.h"
#include "views/teach.h"
#include "views/view.h"

static void add_example(Sheet *sheet, Role role, const char *label, const char *language, const char *code)
{
    sheet_gap(sheet);
    sheet_text(sheet, role, "%s", label);
    excerpt_snippet(sheet, language, code);
}

static void detail(Sheet *sheet, Session *session)
{
    const Lesson *lesson = lesson_find(session->screens.why.topic);
    Gate gate = GATE_K1;
    sheet->title = gate_parse(&gate, lesson->topic)
                       ? pool_format(sheet->pool, "%s %s", lesson->topic, lesson->title)
                       : lesson->title;
    sheet_text(sheet, ROLE_STRONG, "%s", lesson->summary);
    const Illustration example = lesson_example(lesson, session->scan ? session->scan->adapter : NULL);
    if (example.language) {
        add_example(sheet, ROLE_FAIL, "✗ Bad", example.language, example.bad);
        add_example(sheet, ROLE_PASS, "✓ Good", example.language, example.good);
    }
    sheet_gap(sheet);
    sheet_text(sheet, ROLE_TEXT, "%s\n\n%s", lesson->why, example.note ? example.note : "");
}

static void next_lesson(Session *session)
{
    const Lesson *next = lesson_find(session->screens.why.topic) + 1;
    session->screens.why.topic = next->topic ? next->topic : lessons[0].topic;
    session_cursor(session)->scrolled = false;
}

static const Offer offers[] = {
    {ACTION_BACK, "close", NULL, go_back},
    {ACTION_NEXT, "next lesson", NULL, next_lesson},
    {ACTION_MAP, "map", NULL, open_map},
    {ACTION_GLOSSARY, "glossary", NULL, open_glossary},
    {0},
};

const View why_view = {.name = "Why", .popup = true, .detail = detail, .offers = offers};
