#include "core/dotnet/csharp/pieces.h"

#define OPENS_STATEMENT "if for foreach while try using switch lock do"

enum { DEEPEST_CUT = 100 }; /* in phrases or brackets; it bounds how often a token is looked at */

typedef struct {
    const Reading *reading;
    const Tokens *tokens;
    bool whole;  /* nothing is cut */
    bool failed; /* a piece is not what it was taken for */
    int hollows; /* blocks and lists that were drafted empty, and are not yet filled */
} Cutter;

static Phrase *parse_statements(Cutter *cutter, TokenRange range, int depth);

static int depth_change(const Token *token)
{
    const char sign = token->sign;
    return (sign == '(' || sign == '[' || sign == '{' || token->kind == TOKEN_STRING_HEAD) -
           (sign == ')' || sign == ']' || sign == '}' || token->kind == TOKEN_STRING_TAIL);
}

/* The token after this one, or after the group that it opens. */
static uint32_t step(const Tokens *tokens, uint32_t at, uint32_t end)
{
    int depth = 0;
    do
        depth += depth_change(&tokens->items[at++]);
    while (depth > 0 && at < end);
    return at;
}

/* The token after the statement that starts at `at`, or after several where that is hard to tell. */
static uint32_t statement_end(const Tokens *tokens, uint32_t at, uint32_t end)
{
    const bool may_end_in_block = token_among(tokens, at, OPENS_STATEMENT);
    while (at < end) {
        const char sign = tokens->items[at].sign;
        at = step(tokens, at, end);
        if ((sign == ';' || (sign == '{' && may_end_in_block && tokens->items[at].kind == TOKEN_WORD)) &&
            !token_among(tokens, at, "else catch finally while"))
            break;
    }
    return at;
}

/* The `}` of the block of statements that plainly opens there, else 0. */
static uint32_t block_close(const Tokens *tokens, uint32_t open, uint32_t end)
{
    const char before = tokens->items[open - 1].sign;
    if ((before != ')' && before != SIGN_ARROW &&
         !token_among(tokens, open - 1, "try catch finally else do get set init")) ||
        token_among(tokens, open + 1, "case default"))
        return 0;
    bool has_statements = token_among(tokens, open + 1, OPENS_STATEMENT);
    uint32_t at = open + 1;
    for (; at < end && depth_change(&tokens->items[at]) >= 0; at = step(tokens, at, end))
        has_statements |= tokens->items[at].sign == ';';
    return has_statements && at < end && tokens->items[at].sign == '}' ? at : 0;
}

/* Where the name starts that ends before `open`, with its type arguments; or `open`. */
static uint32_t name_before(const Tokens *tokens, uint32_t first, uint32_t open)
{
    const Token *items = tokens->items;
    uint32_t at = open - 1;
    if (items[at].sign == '>' && items[at].end == items[open].start) {
        int angles = 0;
        do {
            if (at == first ||
                (items[at].kind != TOKEN_WORD && (!items[at].sign || !strchr("<>,.?[]", items[at].sign))))
                return open;
            angles += (items[at].sign == '>') - (items[at].sign == '<');
            at--;
        } while (angles);
    }
    return items[at].kind == TOKEN_WORD ? at : open;
}

/* Whether that name is a method's that is called, and no keyword or one that is declared. */
static bool is_called(const Tokens *tokens, uint32_t first, uint32_t name)
{
    const Token *token = &tokens->items[name];
    if (name > first && token[-1].sign == '.')
        return true;
    const char initial = tokens->text[token->start];
    return initial >= 'A' && initial <= 'Z' &&
           (name == first || token[-1].sign == '=' || token[-1].sign == SIGN_ARROW ||
            token_among(tokens, name - 1, "await return"));
}

/* The `)` of the arguments that plainly open there, after `F`, `a.F<T>` or `new T`; else 0. */
static uint32_t arguments_close(const Tokens *tokens, uint32_t first, uint32_t open, uint32_t end)
{
    const Token *items = tokens->items;
    const uint32_t name = name_before(tokens, first, open);
    if (name == open)
        return 0;
    const bool is_new = name > first && token_is(tokens, name - 1, "new");
    const uint32_t close = is_new || is_called(tokens, first, name) ? step(tokens, open, end) - 1 : 0;
    if (close <= open + 1 || items[close].sign != ')')
        return 0;
    const char after = items[close + 1].sign; /* a pattern mostly goes on otherwise */
    return close + 1 == end || (after && strchr(is_new ? ";.,){" : ";.,)", after)) ? close : 0;
}

/* The `}` of the initializer that plainly opens there, as in `new T { A = 1 }`; else 0. */
static uint32_t initializer_close(const Tokens *tokens, uint32_t first, uint32_t open, uint32_t end)
{
    const Token *items = tokens->items;
    if (items[open + 1].kind != TOKEN_WORD || items[open + 2].sign != '=' || items[open + 3].sign == '=')
        return 0;
    uint32_t name = open - 1;
    if (name >= first + 2 && items[name].sign == ')' && items[name - 1].sign == '(')
        name -= 2;
    if (name <= first || items[name].kind != TOKEN_WORD || !token_is(tokens, name - 1, "new"))
        return 0;
    const uint32_t close = step(tokens, open, end) - 1;
    return items[close].sign == '}' ? close : 0;
}

/* Where the block or list that opens there closes, if it is to be left empty; else 0. */
static uint32_t hollow_close(const Tokens *tokens, uint32_t first, uint32_t open, uint32_t end)
{
    const char sign = (char)(open > first ? tokens->items[open].sign : 0);
    if (sign != '{')
        return sign == '(' ? arguments_close(tokens, first, open, end) : 0;
    const uint32_t close = initializer_close(tokens, first, open, end);
    return close ? close : block_close(tokens, open, end);
}

/* Drafts the tokens, with their blocks, arguments and initializers left empty. */
static void draft_hollow(Cutter *cutter, Draft *draft, TokenRange range)
{
    int depth = 0;
    for (uint32_t at = range.start, first = at; !cutter->whole && !cutter->failed && at < range.end; at++) {
        const Token *token = &cutter->tokens->items[at];
        const uint32_t close = hollow_close(cutter->tokens, first, at, range.end);
        if (close) {
            draft_add_tokens(draft, (TokenRange){range.start, at + 1});
            range.start = at = close;
            cutter->hollows++;
        } else {
            depth = depth + depth_change(token) > 0 ? depth + depth_change(token) : 0;
            cutter->failed |= depth > DEEPEST_CUT;
        }
    }
    draft_add_tokens(draft, range);
}

static Phrase *parse_items(Cutter *cutter, const Phrase *list, int depth);

static void fill_hollows(Cutter *cutter, Phrase *phrase, int depth)
{
    cutter->failed |= depth > DEEPEST_CUT;
    for (; phrase && !cutter->failed; phrase = phrase->next) {
        if (phrase->child) {
            fill_hollows(cutter, phrase->child, depth + 1);
        } else if (phrase->rule == RULE_block && phrase->last > phrase->first + 1) {
            cutter->hollows--;
            phrase->child =
                parse_statements(cutter, (TokenRange){phrase->first + 1, phrase->last}, depth + 1);
        } else if ((phrase->rule == RULE_argument_list || phrase->rule == RULE_initializer_expression) &&
                   phrase->last > phrase->first + 1) {
            cutter->hollows--;
            phrase->child = parse_items(cutter, phrase, depth + 1);
        }
    }
}

static Parsed parse_draft(Cutter *cutter, Draft *draft)
{
    if (cutter->failed && !cutter->whole) {
        draft_done(draft);
        return (Parsed){0};
    }
    const Parsed parsed = phrasebook_parse(cutter->reading->book, draft, cutter->reading->pool);
    cutter->failed |= parsed.has_error;
    return parsed;
}

/* Links the phrases in at `link`, and gives the link after the last of them. */
static Phrase **append(Phrase **link, Phrase *phrases)
{
    for (*link = phrases; *link;)
        link = &(*link)->next;
    return link;
}

/* The block that the tokens make between `before` and `after`; NULL if they make something else. It covers
 * `range`. */
static Phrase *parse_block(Cutter *cutter, const char *before, TokenRange inner, const char *after,
                           TokenRange range)
{
    Draft draft = {.tokens = cutter->tokens};
    draft_add_text(&draft, before, range.start);
    draft_hollow(cutter, &draft, inner);
    draft_add_text(&draft, after, range.end - 1);
    const Parsed parsed = parse_draft(cutter, &draft);
    Phrase *block = parsed.is_lone ? child_of(parsed.top, RULE_block) : NULL;
    cutter->failed |= !block;
    return block;
}

static Phrase *parse_statements(Cutter *cutter, TokenRange range, int depth)
{
    Phrase *first = NULL, **link = &first;
    for (uint32_t at = range.start; at < range.end && !cutter->failed;) {
        const TokenRange statement = {at, statement_end(cutter->tokens, at, range.end)};
        const Phrase *block = parse_block(cutter, "{", statement, "}", statement);
        if (block) {
            fill_hollows(cutter, block->child, depth);
            link = append(link, block->child);
        }
        at = statement.end;
    }
    return first;
}

/* The comma after the parameter or argument that starts at `at`; or a later one, or `end`, where that is hard
 * to tell. */
static uint32_t item_end(const Tokens *tokens, uint32_t at, uint32_t end)
{
    for (int angles = 0; at < end && (angles || tokens->items[at].sign != ','); at = step(tokens, at, end)) {
        if (token_is(tokens, at, "orderby"))
            return end;
        angles += (tokens->items[at].sign == '<') - (angles && tokens->items[at].sign == '>');
    }
    return at;
}

static Phrase *first_within(Phrase *phrase, Rule rule)
{
    Phrase *found = NULL;
    for (; phrase && !found; phrase = phrase->next)
        found = phrase->rule == rule ? phrase : first_within(phrase->child, rule);
    return found;
}

/* The arguments, or the initializer's entries, that were left out of the list. */
static Phrase *parse_items(Cutter *cutter, const Phrase *list, int depth)
{
    const bool are_arguments = list->rule == RULE_argument_list;
    Phrase *first = NULL, **link = &first;
    cutter->failed |= are_arguments && cutter->tokens->items[list->last - 1].sign == ',';
    for (uint32_t at = list->first + 1; at < list->last && !cutter->failed;) {
        const TokenRange item = {at, item_end(cutter->tokens, at, list->last)};
        Phrase *block = item.end > at ? parse_block(cutter, are_arguments ? "{new A(" : "{new A{", item,
                                                    are_arguments ? ");}" : "};}", item)
                                      : NULL;
        const Phrase *own = first_within(block, list->rule);
        cutter->failed |= !own || !own->child;
        if (own) {
            fill_hollows(cutter, own->child, depth);
            link = append(link, own->child);
        }
        at = item.end + 1;
    }
    return first;
}

static const Phrase *parse_body(Cutter *cutter, TokenRange range, bool bare)
{
    const Token *tokens = cutter->tokens->items;
    const bool arrow = !bare && tokens[range.start].sign == SIGN_ARROW;
    const bool closed = !bare && !arrow && tokens[range.end - 1].sign == '}';
    const TokenRange inner = {range.start + !bare, range.end - closed};
    if (!arrow && !cutter->whole) {
        const Phrase block = {RULE_block, .first = range.start, .last = range.end - 1,
                              .child = parse_statements(cutter, inner, 0)};
        return pool_copy(cutter->reading->pool, &block, sizeof block);
    }
    const Phrase *block = parse_block(cutter, arrow ? "{return " : "{", inner, arrow ? ";}" : "}", range);
    if (!block || !arrow)
        return block;
    if (!cutter->whole)
        fill_hollows(cutter, block->child, 0);
    const Phrase *statement = child_of(block, RULE_return_statement);
    return statement && !block->broken && !statement->broken ? statement->child : NULL;
}

const Phrase *pieces_of_body(const Reading *reading, TokenRange range, bool bare)
{
    Cutter cutter = {reading, reading->tokens, .whole = reading->whole};
    const Phrase *body = parse_body(&cutter, range, bare);
    if (!cutter.failed && !cutter.hollows)
        return body;
    return parse_body(&(Cutter){reading, reading->tokens, .whole = true}, range, bare);
}

/* Closes a draft that opens with `class A{`, and gives its one member. */
static Parsed parse_member(Cutter *cutter, Draft *draft, uint32_t last)
{
    draft_add_text(draft, "}", last);
    Parsed parsed = parse_draft(cutter, draft);
    const Phrase *members = child_in(parsed.top, FIELD_body);
    parsed.top = members ? members->child : NULL;
    parsed.is_lone = parsed.top && !parsed.top->next;
    cutter->failed |= !parsed.is_lone;
    return parsed;
}

/* The child of that rule, in the member that the tokens make between `before` and `after`. */
static Phrase *parse_in_member(Cutter *cutter, const char *before, TokenRange range, const char *after,
                               Rule rule)
{
    Draft draft = {.tokens = cutter->tokens};
    draft_add_text(&draft, before, range.start);
    draft_add_tokens(&draft, range);
    draft_add_text(&draft, after, range.end - 1);
    Phrase *child = child_of(parse_member(cutter, &draft, range.end - 1).top, rule);
    cutter->failed |= !child || !child->child;
    return cutter->failed ? NULL : child;
}

static void put_back_attributes(Cutter *cutter, Phrase *member, TokenRange range)
{
    Phrase *rest = member->child, **link = &member->child;
    for (uint32_t at = range.start, end = 0; at < range.end && !cutter->failed; at = end) {
        end = step(cutter->tokens, at, range.end);
        Phrase *list =
            parse_in_member(cutter, "class A{", (TokenRange){at, end}, "int A;", RULE_attribute_list);
        if (list) {
            *link = list;
            link = &list->next;
        }
    }
    *link = rest;
    member->first = range.start;
}

static void put_back_parameters(Cutter *cutter, const Phrase *member, TokenRange range)
{
    Phrase *list = child_of(member, RULE_parameter_list);
    cutter->failed |= !list || cutter->tokens->items[range.end - 1].sign == ',';
    Phrase **link = list ? &list->child : NULL;
    for (uint32_t at = range.start, end = 0; link && at < range.end && !cutter->failed; at = end + 1) {
        end = item_end(cutter->tokens, at, range.end);
        const Phrase *own =
            parse_in_member(cutter, "class A{void A(", (TokenRange){at, end}, ");", RULE_parameter_list);
        if (own)
            link = append(link, own->child);
    }
}

/* What stands between the parentheses right after the part's name. */
static TokenRange parameters_of(const Tokens *tokens, const Part *part)
{
    const uint32_t open = part->name + 1, end = part->head.end;
    if (part->kind == PART_VARIABLE || open >= end || tokens->items[open].sign != '(')
        return (TokenRange){end, end};
    return (TokenRange){open + 1, step(tokens, open, end) - 1};
}

/* What stands for the part's body. */
static const char *ending_of(const Tokens *tokens, const Part *part)
{
    if (part->kind == PART_METHOD)
        return ";";
    const bool has_members = part->kind == PART_TYPE && !token_is(tokens, part->name - 1, "enum");
    return has_members || part->head.end < part->all.end ? "{}" : "";
}

static Parsed parse_declaration(Cutter *cutter, const Part *part)
{
    const Tokens *tokens = cutter->tokens;
    const TokenRange head = part->head;
    TokenRange attributes = {head.start, head.start}, parameters = parameters_of(tokens, part);
    while (!cutter->whole && attributes.end < head.end && tokens->items[attributes.end].sign == '[')
        attributes.end = step(tokens, attributes.end, head.end);
    if (cutter->whole || parameters.start >= parameters.end)
        parameters = (TokenRange){head.end, head.end};
    Draft draft = {.tokens = tokens};
    draft_add_text(&draft, "class A{", part->all.start);
    draft_hollow(cutter, &draft, (TokenRange){attributes.end, parameters.start});
    draft_hollow(cutter, &draft, (TokenRange){parameters.end, head.end});
    draft_add_text(&draft, ending_of(tokens, part), part->all.end - 1);
    const Parsed parsed = parse_member(cutter, &draft, part->all.end - 1);
    if (cutter->whole || cutter->failed)
        return parsed;
    fill_hollows(cutter, parsed.top->child, 0);
    put_back_attributes(cutter, parsed.top, attributes);
    if (parameters.start < parameters.end)
        put_back_parameters(cutter, parsed.top, parameters);
    return parsed;
}

/* An extension block's receiver may lack a name. */
static void draft_extension(Draft *draft, const Part *part)
{
    const Token *tokens = draft->tokens->items;
    const uint32_t closing = step(draft->tokens, part->name + 1, part->head.end) - 1;
    const char before = tokens[closing - 2].sign;
    const bool named = tokens[closing - 1].kind == TOKEN_WORD && before != '(' && before != '.';
    draft_add_text(draft, "A A", part->all.start);
    draft_add_tokens(draft, (TokenRange){part->head.start, closing});
    draft_add_text(draft, named ? ");" : " A);", closing);
}

/* Parses, as a member, what is none. */
static Parsed parse_in_disguise(Cutter *cutter, const Part *part)
{
    const bool is_using = part->kind == PART_USING;
    Draft draft = {.tokens = cutter->tokens};
    draft_add_text(&draft, "class A{", part->all.start);
    if (part->kind == PART_EXTENSION) {
        draft_extension(&draft, part);
    } else {
        draft_add_text(&draft, is_using ? "" : "[", part->all.start);
        draft_add_tokens(&draft, is_using ? using_target(cutter->tokens, part) : part->head);
        draft_add_text(&draft, is_using ? " A;" : "A A;", part->all.end - 1);
    }
    return parse_member(cutter, &draft, part->all.end - 1);
}

Parsed pieces_of_part(const Reading *reading, const Part *part)
{
    Cutter cutter = {reading, reading->tokens, .whole = reading->whole};
    if (part->kind != PART_TYPE && part->kind != PART_METHOD && part->kind != PART_VARIABLE)
        return parse_in_disguise(&cutter, part);
    const Parsed parsed = parse_declaration(&cutter, part);
    if (!cutter.failed && !cutter.hollows)
        return parsed;
    return parse_declaration(&(Cutter){reading, reading->tokens, .whole = true}, part);
}
