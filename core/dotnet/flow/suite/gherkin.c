#include "core/dotnet/flow/suite/gherkin.h"

#include "core/base/str.h"
#include "core/dotnet/libraries/tables.h"

#include <ctype.h>

enum { LONGEST_KEYWORD = 32 };

typedef struct {
    Pool *pool;
    Feature feature;
    Strings pending;          /* tags that wait for what they stand above */
    Scenario shared, in_rule; /* the tags and background of the feature, and of the rule with them */
    Scenario current;         /* its line is 0 outside a scenario */
    Scenario *open;           /* what steps are added to */
    bool has_examples, in_examples;
    Strings columns, example_tags;
    const char *fence; /* of the doc string being read, or NULL */
} Parser;

static Known keyword(Pool *pool, const char *line, size_t length)
{
    return known_member("Gherkin", text_replace(pool, text_trimmed(pool, line, length), " ", "_"));
}

/* A copy that can grow apart from the original, with more tags. */
static Scenario extended(Pool *pool, Scenario scenario, const Strings *tags)
{
    scenario.tags.capacity = scenario.tags.count;
    scenario.steps.capacity = scenario.steps.count;
    VEC_EACH (tag, *tags)
        vec_push(pool, &scenario.tags, *tag);
    return scenario;
}

static void close_scenario(Parser *parser)
{
    if (parser->current.line && !parser->has_examples)
        vec_push(parser->pool, &parser->feature.scenarios, parser->current);
    parser->current.line = 0;
    parser->has_examples = parser->in_examples = false;
}

static bool read_heading(Parser *parser, const char *line, int number)
{
    Pool *pool = parser->pool;
    const size_t length = strcspn(line, ":");
    const Means means =
        line[length] && length < LONGEST_KEYWORD ? keyword(pool, line, length).means : MEANS_NOTHING;
    if (!means || means == MEANS_STEP)
        return false;
    const char *title = text_trimmed(pool, line + length + 1, strlen(line + length + 1));
    if (means != MEANS_EXAMPLES)
        close_scenario(parser);
    if (means == MEANS_FEATURE) {
        parser->feature.title = title;
        parser->shared.tags = parser->pending;
    } else if (means == MEANS_RULE) {
        parser->in_rule = extended(pool, parser->shared, &parser->pending);
        parser->in_rule.line = number;
    } else if (means == MEANS_SCENARIO_HEADING) {
        parser->current =
            extended(pool, parser->in_rule.line ? parser->in_rule : parser->shared, &parser->pending);
        parser->current.title = title;
        parser->current.line = number;
    } else if (means == MEANS_EXAMPLES) {
        parser->has_examples = parser->in_examples = true;
        parser->columns = (Strings){0};
        parser->example_tags = parser->pending;
    }
    Scenario *background = parser->in_rule.line ? &parser->in_rule : &parser->shared;
    parser->open = means == MEANS_BACKGROUND         ? background
                   : means == MEANS_SCENARIO_HEADING ? &parser->current
                                                     : NULL;
    parser->pending = (Strings){0};
    return true;
}

/* Any other line is a description. The longest keyword counts: "Etant donné que" rather than "Etant donné".
 */
static void read_step(Parser *parser, const char *line, int number)
{
    GherkinSteps *steps = &parser->open->steps;
    for (size_t length = strnlen(line, LONGEST_KEYWORD); length > 0; length--) {
        if (line[length - 1] != ' ' && line[length - 1] != '\'')
            continue;
        const Known known =
            length == 2 && *line == '*' ? (Known){MEANS_STEP, ""} : keyword(parser->pool, line, length);
        if (known.means != MEANS_STEP)
            continue;
        const char *inherited = steps->count ? vec_last(steps).keyword : "Given";
        vec_push(parser->pool, steps,
                 (GherkinStep){*known.detail ? known.detail : inherited,
                               text_trimmed(parser->pool, line + length, strlen(line + length)), NULL,
                               number});
        return;
    }
}

static void read_example(Parser *parser, const char *line)
{
    Pool *pool = parser->pool;
    Strings cells = {0};
    for (const char *at = line + 1, *end = strchr(at, '|'); end; at = end + 1, end = strchr(at, '|'))
        vec_push(pool, &cells, text_trimmed(pool, at, (size_t)(end - at)));
    if (!parser->columns.count) {
        parser->columns = cells;
        return;
    }
    Scenario row = extended(pool, parser->current, &parser->example_tags);
    row.steps.items = pool_copy(pool, row.steps.items, row.steps.count * sizeof *row.steps.items);
    for (uint32_t i = 0; i < cells.count && i < parser->columns.count; i++) {
        const char *placeholder = pool_format(pool, "<%s>", parser->columns.items[i]);
        VEC_EACH (step, row.steps)
            step->text = text_replace(pool, step->text, placeholder, cells.items[i]);
    }
    if (row.line)
        vec_push(pool, &parser->feature.scenarios, row);
}

static void read_tags(Parser *parser, const char *line)
{
    const Strings tags = text_split(parser->pool, line, '@');
    VEC_EACH (tag, tags)
        vec_push(parser->pool, &parser->pending, pool_strndup(parser->pool, *tag, strcspn(*tag, " \t")));
}

/* Only that a step has a doc string, and how that opens, can matter to a gate. */
static void read_doc_string(Parser *parser, const char *line)
{
    GherkinStep *step = parser->open && parser->open->steps.count ? &vec_last(&parser->open->steps) : NULL;
    if (text_starts(line, parser->fence))
        parser->fence = NULL;
    else if (step && !step->doc_string)
        step->doc_string = line;
}

Feature gherkin_read(Pool *pool, const char *text)
{
    Parser parser = {.pool = pool};
    for (int number = 1; *text; number++) {
        const size_t length = strcspn(text, "\n");
        const char *line = text_trimmed(pool, text, length);
        text += length + (text[length] == '\n');
        if (parser.fence)
            read_doc_string(&parser, line);
        else if (text_starts(line, "\"\"\"") || text_starts(line, "```"))
            parser.fence = pool_strndup(pool, line, 3);
        else if (*line == '@')
            read_tags(&parser, line);
        else if (*line == '|' && parser.in_examples)
            read_example(&parser, line);
        else if (*line != '#' && !read_heading(&parser, line, number) && parser.open)
            read_step(&parser, line, number);
    }
    close_scenario(&parser);
    return parser.feature;
}

/* Reqnroll's rule: anchors make a regular expression, else a placeholder makes a Cucumber expression, else
 * the marks that are usual in a regular expression make one. */
static bool is_regular(const char *definition)
{
    if (*definition == '^' || text_ends(definition, "$"))
        return true;
    for (const char *at = strchr(definition, '{'); at; at = strchr(at + 1, '{'))
        if (!isdigit((unsigned char)at[1]))
            return false;
    return strpbrk(definition, "\\*+[|?") != NULL;
}

static const char *placeholder_pattern(const char *name)
{
    if (text_is(name, "string"))
        return "(?|\"([^\"]*)\"|'([^']*)')";
    if (text_is(name, "word"))
        return "(\\S+)";
    return text_among(name, "int long byte float double decimal") ? "(-?[\\d.,]+)" : "(.*)";
}

/* Adds a word of a Cucumber expression, in which `/` parts alternatives and `(s)` is optional. */
static const char *add_word(Str *pattern, const char *at)
{
    str_add(pattern, "(?:");
    for (int depth = 0; *at && *at != '{' && (*at != ' ' || depth); at++) {
        depth += (*at == '(') - (*at == ')');
        if (strchr("()/", *at)) {
            str_add(pattern, *at == '(' ? "(?:" : *at == ')' ? ")?" : "|");
            continue;
        }
        at += *at == '\\' && at[1];
        if (ispunct((unsigned char)*at))
            str_add_char(pattern, '\\');
        str_add_char(pattern, *at);
    }
    str_add_char(pattern, ')');
    return at;
}

const char *gherkin_pattern(Pool *pool, const char *definition)
{
    if (is_regular(definition))
        return pool_format(pool, "^(?:%s)$", definition);
    /* SpecFlow reads the same text as a regular expression, in which a slash is a slash. */
    Str pattern = {0};
    if (!strpbrk(definition, "{("))
        str_format(&pattern, "^\\Q%s\\E$|", definition);
    str_add_char(&pattern, '^');
    for (const char *at = definition; *at;) {
        if (*at == '{') {
            const size_t length = strcspn(at, "}");
            str_add(&pattern, placeholder_pattern(pool_strndup(pool, at + 1, length - 1)));
            at += length + (at[length] == '}');
        } else if (*at == ' ') {
            str_add_char(&pattern, *at++);
        } else {
            at = add_word(&pattern, at);
        }
    }
    str_add_char(&pattern, '$');
    return str_finish(&pattern, pool);
}
