#include "core/optin/instructions.h"

#include "core/base/str.h"
#include "core/base/text.h"
#include "core/openapi/document.h"

#include <ctype.h>

/* Lines that are parsed together. */
typedef struct {
    Pool *pool;
    Instructions *instructions;
    size_t first, end;
} Excerpt;

static const char *line_at(const Excerpt *excerpt, size_t index)
{
    return excerpt->instructions->markdown.lines.items[index].text;
}

static size_t indent_of(const char *line)
{
    return strspn(line, " \t");
}

static const char *content_of(const char *line)
{
    return line + indent_of(line);
}

static void add_broken(const Excerpt *excerpt, size_t index, const char *why)
{
    const char *line = content_of(line_at(excerpt, index));
    vec_push(excerpt->pool, &excerpt->instructions->settings,
             (Setting){SAYS_UNCLEAR, line, why, (int)index + 1, (int)index + 1});
}

static void add_setting(const Excerpt *excerpt, const DocEntry *entry)
{
    const Doc *value = entry->value;
    Setting setting = {
        .answer = SAYS_UNCLEAR,
        .value = value->text ? value->text : doc_to_json(excerpt->pool, value, 0),
        .line = (int)excerpt->first + entry->line,
        .value_line = (int)excerpt->first + value->at.line,
    };
    if (text_is_nocase(value->text, "true"))
        setting.answer = SAYS_YES;
    else if (text_is_nocase(value->text, "false"))
        setting.answer = SAYS_NO;
    vec_push(excerpt->pool, &excerpt->instructions->settings, setting);
}

/* Whether a value that is no map was meant to hold the key: "microcks:true", "- microcks: true". */
static bool is_failed_map(const Doc *value, const char *key)
{
    VEC_EACH (item, doc_as(value, DOC_LIST)->entries)
        if (doc_get(item->value, key))
            return true;
    return text_starts_nocase(value->text, key) && value->text[strlen(key)] &&
           strchr(" :=", value->text[strlen(key)]);
}

/* Looks for `key`, the dotted rest of the whole key, however its steps are nested or dotted. */
static void search(const Excerpt *excerpt, const Doc *map, const char *key)
{
    VEC_EACH (entry, doc_as(map, DOC_MAP)->entries) {
        if (!text_starts_nocase(key, entry->key))
            continue;
        const char *rest = key + strlen(entry->key);
        if (!*rest)
            add_setting(excerpt, entry);
        if (*rest++ != '.')
            continue;
        SettingParent *parent = &excerpt->instructions->parent;
        if (entry->value->kind == DOC_MAP && (!parent->rest || strlen(rest) < strlen(parent->rest)))
            *parent = (SettingParent){(int)excerpt->first + entry->line, rest};
        if (is_failed_map(entry->value, rest))
            add_broken(excerpt, excerpt->first + (size_t)entry->value->at.line - 1,
                       "write the key, a colon, a space and the value");
        search(excerpt, entry->value, rest);
    }
}

static const Doc *parse(const Excerpt *excerpt, Error *error)
{
    Str text = {0};
    for (size_t i = excerpt->first; i < excerpt->end; i++)
        str_format(&text, "%s\n", line_at(excerpt, i));
    const Doc *doc = doc_parse_yaml(excerpt->pool, "", str_text(&text), text.length, error);
    str_done(&text);
    return doc;
}

/* In YAML that does not parse, the line on which the key seems to stand; or `excerpt->end`. */
static size_t line_of_key(const Excerpt *excerpt)
{
    bool in_contract = false;
    for (size_t i = excerpt->first; i < excerpt->end; i++) {
        char *line = text_lower(excerpt->pool, content_of(line_at(excerpt, i)));
        line[strcspn(line, "#")] = '\0';
        const char *from = in_contract ? line : strstr(line, "contract");
        in_contract = from != NULL && !text_starts(line, "mocking");
        const char *name = in_contract ? strstr(from, "microcks") : NULL;
        if (!name)
            continue;
        const char *after = name + strlen("microcks");
        after += strspn(after, "\"' \t");
        if (name == line || name[-1] == '.' || *after == ':' || *after == '=')
            return i;
    }
    return excerpt->end;
}

/* Reads one top-level `testing` entry. */
static void read_entry(const Excerpt *excerpt)
{
    Error error = {0};
    const Doc *doc = parse(excerpt, &error);
    if (doc && doc->kind == DOC_LIST && doc->entries.count)
        doc = doc->entries.items[0].value;
    if (doc && doc->kind == DOC_MAP)
        search(excerpt, doc, OPTIN_KEY);
    else if (line_of_key(excerpt) < excerpt->end)
        add_broken(excerpt, line_of_key(excerpt),
                   doc ? "write the key, a colon, a space and the value"
                       : pool_strdup(excerpt->pool, strchr(error.message, ' ') + 1));
    error_done(&error);
}

static size_t key_length(const char *content)
{
    size_t length = 0;
    while (isalnum((unsigned char)content[length]) || (content[length] && strchr("._-\"'", content[length])))
        length++;
    return length;
}

static bool is_one_word(const char *text)
{
    text = content_of(text);
    const char *after = content_of(text + strcspn(text, " \t"));
    return *text && (!*after || *after == '#');
}

/* Whether a `testing` entry starts here, and not a sentence that begins with that word. */
static bool starts_entry(const char *content)
{
    const bool bullet = text_starts(content, "- ");
    const char *key = bullet ? content_of(content + 1) : content;
    const char *after = content_of(key + key_length(key));
    key += strspn(key, "\"'");
    if (bullet)
        return text_starts_nocase(key, OPTIN_KEY ":") && is_one_word(after + 1);
    if (text_starts_nocase(key, OPTIN_KEY) && key_length(key + strlen(OPTIN_KEY)) == 0 &&
        (*after == '=' || is_one_word(after)))
        return true;
    return text_starts_nocase(key, "testing") && (*after == ':' || !*after) && !text_ends(key, ".");
}

/* Where the entry that starts on line `first` ends. In running text, a blank line ends it unless more keys
 * follow. */
static size_t entry_end(const Excerpt *region, size_t first, bool is_yaml)
{
    const size_t indent = indent_of(line_at(region, first));
    size_t end = first + 1;
    for (size_t i = end; i < region->end; i++) {
        const char *content = content_of(line_at(region, i));
        if (!*content || *content == '#')
            continue;
        if ((indent_of(line_at(region, i)) <= indent && *content != '}') ||
            (!is_yaml && i > end && content[key_length(content)] != ':'))
            break;
        end = i + 1;
    }
    return end;
}

/* Whether the line is another key, whose indented lines are its own. */
static bool opens_other_key(const Excerpt *region, size_t index, bool is_yaml)
{
    const char *content = content_of(line_at(region, index));
    const char *after = content + key_length(content);
    if (after == content || *after != ':')
        return false;
    return is_yaml || (index + 1 < region->end && *content_of(line_at(region, index + 1)));
}

/* Running text, or YAML that is broken somewhere, is read entry by entry: only the key's own matters. */
static void read_entries(const Excerpt *region, bool is_yaml)
{
    for (size_t i = region->first; i < region->end;) {
        const bool wanted = starts_entry(content_of(line_at(region, i)));
        const size_t end =
            wanted || opens_other_key(region, i, is_yaml) ? entry_end(region, i, is_yaml) : i + 1;
        if (wanted)
            read_entry(&(Excerpt){region->pool, region->instructions, i, end});
        i = end;
    }
}

Instructions instructions_read(Pool *pool, const char *text, size_t size)
{
    Instructions instructions = {.markdown = markdown_read(pool, text, size)};
    VEC_EACH (region, instructions.markdown.regions) {
        const Excerpt excerpt = {pool, &instructions, region->first, region->end};
        Error error = {0};
        const Doc *doc = region->is_yaml ? parse(&excerpt, &error) : NULL;
        const size_t known = instructions.settings.count;
        if (doc && doc->kind == DOC_MAP)
            search(&excerpt, doc, OPTIN_KEY);
        else
            read_entries(&excerpt, region->is_yaml);
        /* A block in flow style has no entries to take one by one. */
        if (error.message && instructions.settings.count == known &&
            *content_of(line_at(&excerpt, region->first)) == '{')
            read_entry(&excerpt);
        error_done(&error);
    }
    return instructions;
}

static const char *complaint(Pool *pool, const Setting *setting)
{
    if (setting->broken)
        return pool_format(pool, "the YAML is broken where " OPTIN_KEY " stands (%s)", setting->broken);
    if (!*setting->value)
        return OPTIN_KEY " has no value";
    return pool_format(pool, OPTIN_KEY " is \"%s\", which is neither true nor false", setting->value);
}

OptinLevel instructions_level(Pool *pool, const Instructions *instructions, const char *path)
{
    if (!instructions->settings.count)
        return (OptinLevel){.detail = "does not set " OPTIN_KEY, .at = {path, 0}};
    const Setting *first = instructions->settings.items;
    VEC_EACH (setting, instructions->settings) {
        const Location at = {path, setting->line};
        if (setting->answer == SAYS_UNCLEAR)
            return (OptinLevel){SAYS_UNCLEAR, pool_strdup(pool, setting->value), complaint(pool, setting),
                                at};
        if (setting->answer != first->answer)
            return (OptinLevel){SAYS_UNCLEAR, pool_format(pool, "%s, %s", first->value, setting->value),
                                pool_format(pool, OPTIN_KEY " is %s here, but %s on line %d", setting->value,
                                            first->value, first->line),
                                at};
    }
    return (OptinLevel){
        first->answer, first->answer == SAYS_YES ? "true" : "false", "sets " OPTIN_KEY, {path, first->line}};
}
