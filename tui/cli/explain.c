#include "core/base/text.h"
#include "tui/cli/command.h"
#include "views/teach.h"

enum { WIDTH = 80 };

/* Adds the text word by word, keeping its line ends, with `indent` columns before each line. */
static void add_wrapped(Str *out, const char *text, int indent)
{
    for (int column = 0; *text;) {
        const int length = (int)strcspn(text, " \n");
        if (column && column + 1 + length > WIDTH) {
            str_add_char(out, '\n');
            column = 0;
        }
        if (length) {
            const int gap = column ? 1 : indent;
            str_format(out, "%*s%.*s", gap, "", length, text);
            column += gap + length;
        }
        text += length;
        if (*text == '\n') {
            str_add_char(out, '\n');
            column = 0;
        }
        text += *text != '\0';
    }
    str_add_char(out, '\n');
}

static void add_example(Str *out, const char *title, const char *code)
{
    if (!code)
        return;
    str_format(out, "\n%s:\n", title);
    while (*code) {
        const int length = (int)strcspn(code, "\n");
        str_format(out, "%s%.*s\n", length ? "    " : "", length, code);
        code += length + (code[length] != '\0');
    }
}

static void add_lesson(Str *out, const Lesson *lesson)
{
    str_format(out, "%s: %s\n\n", lesson->topic, lesson->title);
    add_wrapped(out, lesson->summary, 0);
    str_add_char(out, '\n');
    add_wrapped(out, lesson->why, 0);
    const Illustration example = lesson_example(lesson, NULL);
    if (example.note) {
        str_add_char(out, '\n');
        add_wrapped(out, example.note, 0);
    }
    add_example(out, "Bad", example.bad);
    add_example(out, "Good", example.good);
}

static void add_glossary(Str *out)
{
    for (const GlossaryEntry *entry = glossary; entry->term; entry++) {
        str_format(out, "%s\n", entry->term);
        add_wrapped(out, entry->meaning, 4);
    }
}

static void add_topics(Str *out)
{
    str_add(out, "Topics for `contract-lens explain TOPIC`:\n");
    for (const Lesson *lesson = lessons; lesson->topic; lesson++)
        str_format(out, "  %-14s%s\n", lesson->topic, lesson->title);
    str_format(out, "  %-14s%s\n", "glossary", "The terms in brief");
}

static ExitCode run(const Invocation *invocation)
{
    const char *topic = invocation->operand;
    const Lesson *lesson = topic ? lesson_find(topic) : NULL;
    Str out = {0};
    if (lesson)
        add_lesson(&out, lesson);
    else if (text_is_nocase(topic, "glossary"))
        add_glossary(&out);
    else if (topic)
        return cli_fail("there is no topic '%s'; `contract-lens explain` lists them", topic);
    else
        add_topics(&out);
    return cli_print(&out, EXIT_DONE);
}

const Command command_explain = {
    .name = "explain",
    .operand = "[TOPIC]",
    .summary = "say why a gate exists, with a bad and a good example",
    .details = "Explains a gate, such as K4, or another topic. With no topic it lists them.",
    .run = run,
};
