#include "core/dotnet/fix/hold.h"

#include "core/base/str.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"

/* A place on a NodePath, with whether the value there is still a task. */
typedef struct {
    size_t index;
    bool is_task;
} Climb;

static const CsNode *above(const NodePath *path, size_t index, size_t levels)
{
    return index >= levels ? path->nodes.items[index - levels] : NULL;
}

static bool is_member(const CsNode *node, const char *names)
{
    return node && node->kind == CS_MEMBER && !node->conditional && text_among(node->text, names);
}

/* Whether one of those methods is called on the node at `index`. */
static bool is_receiver_of(const NodePath *path, size_t index, const char *methods)
{
    const CsNode *call = above(path, index, 2);
    return is_member(above(path, index, 1), methods) && call && call->kind == CS_CALL &&
           call->a == above(path, index, 1);
}

/* How many levels up a choice is, of which the node at `index` is one outcome; else 0. */
static size_t levels_to_choice(const NodePath *path, size_t index)
{
    const CsNode *parent = above(path, index, 1);
    const CsNode *outer = above(path, index, 2);
    if (parent->kind == CS_CONDITIONAL)
        return parent->a != path->nodes.items[index];
    return parent->kind == CS_CASE && parent->c == path->nodes.items[index] && outer &&
                   outer->kind == CS_SWITCH
               ? 2
               : 0;
}

/* From the call up through whatever only waits for it and, with `choices`, picks it among others. */
static Climb climb(const NodePath *path, bool is_task, bool choices)
{
    Climb at = {path->nodes.count - 1, is_task};
    while (at.index > 0) {
        const CsNode *parent = above(path, at.index, 1);
        if (choices && levels_to_choice(path, at.index))
            at.index -= levels_to_choice(path, at.index);
        else if (at.is_task && (parent->kind == CS_AWAIT || is_member(parent, "Result")))
            at = (Climb){at.index - 1, false};
        else if (at.is_task && is_receiver_of(path, at.index, "GetResult"))
            at = (Climb){at.index - 2, false};
        else if (at.is_task && is_receiver_of(path, at.index, "ConfigureAwait GetAwaiter WaitAsync"))
            at.index -= 2;
        else
            break;
    }
    return at;
}

/* Whether an outcome of the choice is null, or a response that no call there makes. */
static bool has_other_outcome(const CsNode *node)
{
    if (node->kind == CS_AWAIT)
        return has_other_outcome(node->a);
    if (node->kind == CS_CONDITIONAL)
        return has_other_outcome(node->b) || has_other_outcome(node->c);
    if (node->kind != CS_SWITCH)
        return node->kind == CS_NULL || node->kind == CS_NAME || node->kind == CS_NEW;
    VEC_EACH (arm, node->list)
        if (!(*arm)->c || has_other_outcome((*arm)->c))
            return true;
    return false;
}

/* The lambda, local function or member whose own code holds the path's end. */
static const CsMember *function_of(const NodePath *path)
{
    for (size_t i = path->nodes.count; i > 0; i--)
        if (path->nodes.items[i - 1]->kind == CS_LAMBDA || path->nodes.items[i - 1]->kind == CS_FUNCTION)
            return path->nodes.items[i - 1]->function;
    return path->member;
}

static bool is_task_type(const CsTypeRef *type)
{
    return type && text_among(type->name, "Task ValueTask");
}

static bool gives(const CsTypeRef *type, const Quarry *quarry)
{
    if (is_task_type(type) && type->arguments.count == 1)
        type = type->arguments.items[0];
    return type && !type->nullable && text_is(type->name, quarry->type);
}

/* The variable that takes the value at `index`; else NULL. */
static const char *variable_of(const NodePath *path, size_t index)
{
    const CsNode *value = path->nodes.items[index];
    const CsNode *parent = above(path, index, 1);
    if (parent && parent->kind == CS_DECLARE)
        return parent->text;
    if (!parent || parent->kind != CS_ASSIGN || parent->op != CS_OP_ASSIGN || parent->b != value)
        return NULL;
    const bool is_own_field = parent->a->kind == CS_MEMBER && parent->a->a && parent->a->a->kind == CS_THIS;
    return parent->a->kind == CS_NAME || is_own_field ? source_text(path->source, parent->a) : NULL;
}

/* ---- Through helpers ---- */

static bool returns_variable(const CsNode *node, const void *name)
{
    const CsNode *value = node->kind == CS_RETURN ? node->a : NULL;
    while (value && (value->kind == CS_AWAIT || text_is(node_callee(value), "EnsureSuccessStatusCode")))
        value = value->kind == CS_AWAIT ? value->a : value->a->a;
    return value && value->kind == CS_NAME && text_is(value->text, name);
}

static bool is_returned(const NodePath *path)
{
    size_t index = climb(path, true, true).index;
    if (is_receiver_of(path, index, "EnsureSuccessStatusCode"))
        index -= 2;

    const CsNode *parent = above(path, index, 1);
    if (!parent || parent->kind == CS_RETURN || parent->kind == CS_FUNCTION)
        return true;
    const char *variable = variable_of(path, index);
    NodePath unused;
    return variable && source_find(&unused, path->source, function_of(path), returns_variable, variable);
}

static bool find_step(NodePath *path, Editor *editor, const Site *site, const char **why)
{
    Source *source = source_open(editor, site->at.path, why);
    if (source && !source_find_call(path, source, site))
        *why = "the call is not where statements can be added";
    return source && path->nodes.count;
}

size_t trail_first_giving(Editor *editor, const Sites *trail, const Quarry *quarry)
{
    size_t step = trail->count ? trail->count - 1 : 0;
    for (; step > 0; step--) {
        NodePath path = {0};
        const char *why = NULL;
        if (!find_step(&path, editor, &trail->items[step], &why))
            break;
        const CsMember *helper = function_of(&path);
        NodePath caller = {0};
        if (!gives(helper->type, quarry) || !is_returned(&path) ||
            !find_step(&caller, editor, &trail->items[step - 1], &why) ||
            !text_is(node_callee(vec_last(&caller.nodes)), helper->name))
            break;
    }
    return step;
}

/* ---- Where statements go ---- */

static void place_after(Hold *hold, const CsNode *statement)
{
    const Patch *patch = hold->source->patch;
    const char *rest = patch->text.data + statement->end;
    rest += strspn(rest, " \t");
    const bool ends_line = strchr("\r\n", *rest) || text_starts(rest, "//");
    hold->at = ends_line ? patch_line_end(patch, statement->end) : statement->end;
    hold->goes_before = false;
    hold->separator =
        ends_line ? pool_format(patch->pool, "\n%s", patch_indent(patch, statement->start)) : " ";
}

static void place_before(Hold *hold, const CsNode *statement)
{
    hold->at = statement->start;
    hold->goes_before = true;
    hold->separator = patch_separator_before(hold->source->patch, statement->start);
}

/* Whether new statements may follow this one as well as they could precede it. */
static bool can_follow(const Hold *hold, const CsNode *statement)
{
    const char *passed = patch_slice(hold->source->patch, hold->statement->start, statement->end);
    return statement->kind < CS_BLOCK && statement->kind != CS_THROW && !text_has(passed, "#if") &&
           !source_mentions(hold->source, statement->start, statement->end, "Dispose");
}

static bool mentions_cue(const Hold *hold, const CsNode *statement)
{
    const Strings cues = text_split(hold->source->pool, hold->quarry->cues, ' ');
    VEC_EACH (cue, cues)
        if (source_mentions(hold->source, statement->start, statement->end, *cue))
            return true;
    return false;
}

static bool assigns(const Hold *hold, const CsNode *statement)
{
    return statement->kind == CS_ASSIGN && text_is(source_text(hold->source, statement->a), hold->name);
}

/* Among the statements that follow, the one that new ones follow in turn; NULL if there is none. */
static const CsNode *anchor_among(const Hold *hold, const CsNode *block)
{
    const CsNode *anchor = NULL;
    VEC_EACH (each, block->list) {
        const CsNode *statement = *each;
        if (statement->start < hold->statement->end)
            continue;
        if (!can_follow(hold, statement) || assigns(hold, statement))
            break;
        const bool uses = source_mentions(hold->source, statement->start, statement->end, hold->name);
        if (uses && (!hold->quarry->cues || mentions_cue(hold, statement)))
            anchor = statement;
        else if (anchor)
            break;
    }
    return anchor;
}

static const CsNode *statement_after(const CsNode *block, const CsNode *statement)
{
    VEC_EACH (next, block->list)
        if ((*next)->start >= statement->end)
            return *next;
    return NULL;
}

static void place_in_block(Hold *hold, const CsNode *block)
{
    const CsNode *anchor = hold->name ? anchor_among(hold, block) : NULL;
    const CsNode *next = statement_after(block, hold->statement);
    const bool in_header = hold->statement->start < block->start;
    /* A comment that opens the assertions stays above them. */
    const char *gap =
        next && !in_header ? patch_slice(hold->source->patch, hold->statement->end, next->start) : "";
    if (anchor)
        place_after(hold, anchor);
    else if (next && (in_header || (text_has_nocase(gap, "// assert") && !text_has(gap, "#"))))
        place_before(hold, next);
    else
        place_after(hold, hold->statement);
}

/* ---- Finding the hold ---- */

static bool is_braced(const Source *source, const CsNode *node)
{
    return node && node->kind == CS_BLOCK && source->patch->text.data[node->start] == '{';
}

/* The block whose statements see what the statement at `index` declares. */
static const CsNode *block_of(const NodePath *path, size_t index, HoldKind kind)
{
    const CsNode *parent = above(path, index, 1);
    if (is_braced(path->source, parent))
        return parent;
    const bool in_using = parent && parent->kind == CS_BLOCK && !parent->flat && parent->list.count == 2 &&
                          parent->list.items[0] == path->nodes.items[index] && kind == HELD_NAMED;
    const CsNode *body = in_using ? parent->list.items[1] : NULL;
    return is_braced(path->source, body) && body->list.count ? body : NULL;
}

static const char *doubt_about_surroundings(const NodePath *path)
{
    for (size_t i = 0; i + 1 < path->nodes.count; i++) {
        const CsNode *node = path->nodes.items[i];
        if (node->kind == CS_TRY && node->list.count && node->a == path->nodes.items[i + 1])
            return "the call is inside a try whose catch could swallow an assertion";
        if (node->kind == CS_LOOP && !node->list.count)
            return "the call is repeated in a loop, which may wait for the answer to change";
        if (text_has(node_callee(node), "Throw") && i + 2 < path->nodes.count)
            return "the test expects the call to throw";
    }
    return NULL;
}

static bool acts_before(Pool *pool, const CsNode *node, uint32_t start)
{
    if (node->start >= start)
        return false;
    if (node->end <= start && (node->kind == CS_CALL || node->kind == CS_AWAIT || node->kind == CS_ASSIGN ||
                               node->op == CS_OP_STEP))
        return true;
    const CsNodes children = node_children(pool, node);
    VEC_EACH (child, children)
        if (acts_before(pool, *child, start))
            return true;
    return false;
}

/* Whether the value can be worked out just before its statement, with nothing else changing. */
static bool can_move_up(const NodePath *path, size_t statement, size_t value)
{
    for (size_t i = statement; i < value; i++) {
        const CsNode *node = path->nodes.items[i];
        const bool is_first = node->a == path->nodes.items[i + 1];
        const bool branches = node->kind == CS_CONDITIONAL || node->kind == CS_SWITCH ||
                              node->kind == CS_IF || node->kind == CS_FOREACH || node->op == CS_OP_AND ||
                              node->op == CS_OP_OR || node->op == CS_OP_COALESCE ||
                              (node->kind == CS_CALL && node->a && node->a->conditional);
        if (node->kind == CS_LAMBDA || node->kind == CS_FUNCTION || node->kind == CS_LOOP ||
            (branches && !is_first))
            return false;
    }
    return !acts_before(path->source->pool, path->nodes.items[statement], path->nodes.items[value]->start);
}

/* What a call without source gives, as far as its name says. */
typedef enum { GIVES_OTHER, GIVES_QUARRY, GIVES_PAIR, GIVES_CONTENT } Giving;

/* Ardalis' deserialising calls read as .NET's own do, unless the tests change their options. */
static bool has_own_json_options(const Source *source)
{
    return cs_mentioning(source->program, source->project, "DefaultJsonOptions")->count > 0;
}

static Giving giving_of(const Source *source, const CsNode *call)
{
    const char *name = node_callee(call);
    if (text_is(name, "TestEndpointAsync"))
        return GIVES_QUARRY;
    if (!name || call->a->kind != CS_MEMBER || call->a->conditional)
        return GIVES_OTHER;
    if (text_among(name, "GetFromJsonAsync DeleteFromJsonAsync GetStringAsync GetByteArrayAsync"))
        return call->list.count && !text_is(call->a->a->text, "HttpClientJsonExtensions") ? GIVES_CONTENT
                                                                                          : GIVES_OTHER;
    if (text_ends(name, "AndDeserializeAsync"))
        return call->list.count && call->a->type_arguments && !has_own_json_options(source) ? GIVES_CONTENT
                                                                                            : GIVES_OTHER;
    if (text_among(name, "GETAsync POSTAsync PUTAsync PATCHAsync DELETEAsync")) /* FastEndpoints */
        return call->a->type_arguments && call->a->type_arguments->count == 3 ? GIVES_PAIR : GIVES_OTHER;
    const bool ensures = text_ends(name, "AndRedirectAsync") ||
                         (text_has(name, "AndEnsure") && !text_has(name, "Substring")); /* Ardalis */
    return ensures || text_among(name, "GetAsync PostAsync PutAsync PatchAsync DeleteAsync SendAsync Send "
                                       "PostAsJsonAsync PutAsJsonAsync PatchAsJsonAsync")
               ? GIVES_QUARRY
               : GIVES_OTHER;
}

/* The first name of `var (response, body) = …`. */
static const char *first_of_pair(const CsNode *user)
{
    if (!user || user->kind != CS_ASSIGN || user->a->kind != CS_TUPLE || !user->a->list.count)
        return NULL;
    const CsNode *first = user->a->list.items[0];
    first = first->kind == CS_ARGUMENT ? first->a : first;
    return text_is(first->text, "_") ? NULL : first->text;
}

/* Sets the kind, and the name if there is one. */
static const char *classify(Hold *hold, const NodePath *path, size_t index, Giving giving)
{
    const char *hidden =
        pool_format(hold->source->pool, "%s keeps the response to itself", node_callee(hold->call));
    const char *variable = giving == GIVES_PAIR ? first_of_pair(hold->user) : variable_of(path, index);
    if (giving == GIVES_OTHER || (giving == GIVES_PAIR && !variable))
        return hidden;
    if (hold->is_task && !(hold->quarry->awaits_tasks && hold->in_async && (variable || !hold->user)))
        return "the call is not awaited where it is made";
    if (giving == GIVES_CONTENT) {
        hold->kind = HELD_HIDDEN;
        return hold->in_async ? NULL : hidden;
    }
    if (variable && hold->user != hold->statement)
        return "its value is assigned in the middle of an expression";
    if (variable && hold->user->kind == CS_DECLARE && hold->user->type &&
        !gives(hold->user->type, hold->quarry) && !text_is(hold->user->type->name, hold->quarry->type))
        return pool_format(hold->source->pool, "%s is declared as %s; declare it with var first", variable,
                           hold->user->type->name);
    /* The type of a variable that is declared elsewhere may be a plain Task. */
    if (variable && hold->is_task && hold->user->kind == CS_ASSIGN && !text_is(variable, "_"))
        return "the call is not awaited where it is made";
    if (!hold->user || (text_is(variable, "_") && hold->user->kind == CS_ASSIGN)) {
        hold->kind = HELD_DROPPED;
    } else if (variable) {
        hold->kind = HELD_NAMED;
        hold->name = cs_identifier(hold->source->pool, variable);
    } else {
        hold->kind = HELD_INLINE;
    }
    return NULL;
}

/* Only its runner calls a test, so a `void` one may become asynchronous. Gives that word's offset, or 0. */
static uint32_t void_of_blocking_test(const NodePath *path)
{
    const CsMember *member = path->member;
    if (function_of(path) != member || !member->attributes.count || !member->type ||
        !text_is(member->type->name, "void") || member->modifiers & CS_ASYNC)
        return 0;
    const char *text = path->source->patch->text.data;
    const char *at = text + vec_last(&member->attributes).end;
    while ((at = strstr(at, "void")) && at < text + cs_body(member)->start) {
        const char *after = at + strlen("void");
        if (text_starts(after + strspn(after, " \t\r\n"), member->name))
            return (uint32_t)(at - text);
        at = after;
    }
    return 0;
}

/* Nothing can be awaited there. */
static bool is_in_lock(const NodePath *path)
{
    bool locked = false;
    VEC_EACH (node, path->nodes) {
        if ((*node)->kind == CS_LAMBDA || (*node)->kind == CS_FUNCTION)
            locked = false;
        else if ((*node)->kind == CS_BLOCK && !(*node)->flat)
            locked = locked || text_starts(path->source->patch->text.data + (*node)->start, "lock");
    }
    return locked;
}

static size_t statement_index(const NodePath *path, size_t index)
{
    while (index > 0 && above(path, index, 1)->kind != CS_BLOCK && !path->nodes.items[index]->statement)
        index--;
    return index;
}

static const char *examine(Hold *hold, const NodePath *path, const CsMember *helper)
{
    hold->call = vec_last(&path->nodes);
    const Giving giving = helper ? GIVES_QUARRY : giving_of(hold->source, hold->call);
    const bool is_task = helper ? is_task_type(helper->type) : !text_is(node_callee(hold->call), "Send");
    Climb top = climb(path, is_task, giving == GIVES_QUARRY);
    if (has_other_outcome(path->nodes.items[top.index]))
        top = climb(path, is_task, false);
    const size_t statement = statement_index(path, top.index);
    hold->value = path->nodes.items[top.index];
    hold->is_task = top.is_task;
    hold->statement = path->nodes.items[statement];
    hold->user = statement < top.index ? above(path, top.index, 1) : NULL;
    hold->void_at = hold->is_task && hold->quarry->awaits_tasks ? void_of_blocking_test(path) : 0;
    hold->in_async = (function_of(path)->modifiers & CS_ASYNC || hold->void_at) && !is_in_lock(path);
    hold->dialect = dialect_of(hold->source, path->member);
    if (!hold->dialect || (hold->dialect->awaited && !hold->in_async))
        return "the call is made where no assertion library can be used";
    const char *doubt = classify(hold, path, top.index, giving);
    doubt = doubt ? doubt : doubt_about_surroundings(path);
    if (doubt)
        return doubt;

    const CsNode *block = block_of(path, statement, hold->kind);
    const bool moves = hold->kind == HELD_INLINE || hold->kind == HELD_HIDDEN;
    if (!block)
        return "the call is not in a block of statements; give it braces first";
    if (moves && !can_move_up(path, statement, top.index))
        return "the call is deep inside an expression; give its result a variable first";
    if (!moves)
        place_in_block(hold, block);
    else if (hold->kind == HELD_INLINE && can_follow(hold, hold->statement) && hold->quarry->cues &&
             is_member(hold->user, hold->quarry->cues))
        place_after(hold, hold->statement);
    else
        place_before(hold, hold->statement);
    return NULL;
}

Hold *hold_find(Editor *editor, const Sites *trail, size_t step, const Quarry *quarry, const char **why)
{
    *why = "the call is made where statements cannot be added";
    NodePath path = {0};
    NodePath inner = {0};
    if (step >= trail->count || !find_step(&path, editor, &trail->items[step], why) ||
        (step + 1 < trail->count && !find_step(&inner, editor, &trail->items[step + 1], why)))
        return NULL;
    Hold hold = {.source = path.source, .member = path.member, .quarry = quarry};
    *why = examine(&hold, &path, inner.nodes.count ? function_of(&inner) : NULL);
    if (*why)
        return NULL;
    void **known =
        map_slot(editor->pool, &editor->held, pool_format(editor->pool, "%p", (const void *)hold.value));
    if (!*known && hold.kind != HELD_NAMED &&
        patch_touches(hold.source->patch, hold.statement->start, hold.statement->end))
        *why = "another edit changes the same statement";
    else if (!*known)
        *known = pool_copy(editor->pool, &hold, sizeof hold);
    return *known;
}

static void add_sites(Sites *sites, const Hold *hold, const CsNode *node)
{
    Pool *pool = hold->source->pool;
    const bool waits = text_among(node_callee(node), "ConfigureAwait GetAwaiter GetResult WaitAsync");
    if (node->kind == CS_CALL && !waits) {
        vec_push(pool, sites, (Site){{hold->source->patch->path, node->line}, node->start, node->end});
        return;
    }
    const CsNodes children = node_children(pool, node);
    VEC_EACH (child, children)
        add_sites(sites, hold, *child);
}

Sites hold_sites(const Hold *hold)
{
    Sites sites = {0};
    add_sites(&sites, hold, hold->value);
    return sites;
}
