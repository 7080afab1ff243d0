#include "core/dotnet/csharp/pieces.h"

#define OPENS_STATEMENT "if for foreach while try using switch lock do"

enum { DEEPEST_CUT = 100 }; /* in phrases or brackets; it bounds how often a token is looked at */

typedef struct {
    const Reading *reading;
    const Tokens *tokens;
    bool whole;  /* nothing is cut */
    bool failed; /* a piece is not what it was taken for */
    int hollows; /* blocks that were drafted empty, and are not yet filled */
} Cutter;

static Phrase *parse_statements(Cutter *cutter, TokenRange range, int depth);

static int depth_change(const Token *token)
{
    const char sign = token->sign;
    return (sign == '(' || sign == '[' || sign == '{') - (sign == ')' || sign == ']' || sign == '}');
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

/* Drafts the tokens, with their blocks left empty. */
static void draft_hollow(Cutter *cutter, Draft *draft, TokenRange range)
{
    int depth = 0;
    for (uint32_t at = range.start, first = at; !cutter->whole && !cutter->failed && at < range.end; at++) {
        const Token *token = &cutter->tokens->items[at];
        const uint32_t close =
            token->sign == '{' && at > first ? block_close(cutter->tokens, at, range.end) : 0;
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

/* The comma after the parameter that starts at `at`, or `end`. */
static uint32_t parameter_end(const Tokens *tokens, uint32_t at, uint32_t end)
{
    for (int angles = 0; at < end && (angles || tokens->items[at].sign != ','); at = step(tokens, at, end))
        angles += (tokens->items[at].sign == '<') - (tokens->items[at].sign == '>');
    return at;
}

static void put_back_parameters(Cutter *cutter, const Phrase *member, TokenRange range)
{
    Phrase *list = child_of(member, RULE_parameter_list);
    cutter->failed |= !list || cutter->tokens->items[range.end - 1].sign == ',';
    Phrase **link = list ? &list->child : NULL;
    for (uint32_t at = range.start, end = 0; link && at < range.end && !cutter->failed; at = end + 1) {
        end = parameter_end(cutter->tokens, at, range.end);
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
