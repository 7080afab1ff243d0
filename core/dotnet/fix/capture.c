#include "core/dotnet/fix/capture.h"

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
           call->callee == above(path, index, 1);
}

/* How many levels up a choice is, of which the node at `index` is one outcome; else 0. */
static size_t levels_to_choice(const NodePath *path, size_t index)
{
    const CsNode *parent = above(path, index, 1);
    const CsNode *outer = above(path, index, 2);
    if (parent->kind == CS_CONDITIONAL)
        return parent->condition != path->nodes.items[index];
    return parent->kind == CS_CASE && parent->result == path->nodes.items[index] && outer &&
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
        return has_other_outcome(node->operand);
    if (node->kind == CS_CONDITIONAL)
        return has_other_outcome(node->then) || has_other_outcome(node->otherwise);
    if (node->kind != CS_SWITCH)
        return node->kind == CS_NULL || node->kind == CS_NAME || node->kind == CS_NEW;
    VEC_EACH (arm, node->list)
        if (!(*arm)->result || has_other_outcome((*arm)->result))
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

static bool gives(const CsTypeRef *type, const WantedValue *wanted)
{
    if (is_task_type(type) && type->arguments.count == 1)
        type = type->arguments.items[0];
    return type && !type->nullable && text_is(type->name, wanted->type);
}

/* The variable that takes the value at `index`; else NULL. */
static const char *variable_of(const NodePath *path, size_t index)
{
    const CsNode *value = path->nodes.items[index];
    const CsNode *parent = above(path, index, 1);
    if (parent && parent->kind == CS_DECLARE)
        return parent->text;
    if (!parent || parent->kind != CS_ASSIGN || parent->op != CS_OP_ASSIGN || parent->right != value)
        return NULL;
    const bool is_own_field =
        parent->left->kind == CS_MEMBER && parent->left->target && parent->left->target->kind == CS_THIS;
    return parent->left->kind == CS_NAME || is_own_field ? source_text(path->source, parent->left) : NULL;
}

/* ---- Through helpers ---- */

static bool returns_variable(const CsNode *node, const void *name)
{
    const CsNode *value = node->kind == CS_RETURN ? node->value : NULL;
    while (value && (value->kind == CS_AWAIT || text_is(node_callee(value), "EnsureSuccessStatusCode")))
        value = value->kind == CS_AWAIT ? value->operand : value->first->target;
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
    EditedFile *source = source_open(editor, site->at.path, why);
    if (source && !source_find_call(path, source, site))
        *why = "the call is not where statements can be added";
    return source && path->nodes.count;
}

size_t trail_first_giving(Editor *editor, const Sites *trail, const WantedValue *wanted)
{
    size_t step = trail->count ? trail->count - 1 : 0;
    for (; step > 0; step--) {
        NodePath path = {0};
        const char *why = NULL;
        if (!find_step(&path, editor, &trail->items[step], &why))
            break;
        const CsMember *helper = function_of(&path);
        NodePath caller = {0};
        if (!gives(helper->type, wanted) || !is_returned(&path) ||
            !find_step(&caller, editor, &trail->items[step - 1], &why) ||
            !text_is(node_callee(vec_last(&caller.nodes)), helper->name))
            break;
    }
    return step;
}

/* ---- Where statements go ---- */

static void place_after(Capture *capture, const CsNode *statement)
{
    const Patch *patch = capture->source->patch;
    const char *rest = patch->text.data + statement->end;
    rest += strspn(rest, " \t");
    const bool ends_line = strchr("\r\n", *rest) || text_starts(rest, "//");
    capture->at = ends_line ? patch_line_end(patch, statement->end) : statement->end;
    capture->goes_before = false;
    capture->separator =
        ends_line ? pool_format(patch->pool, "\n%s", patch_indent(patch, statement->start)) : " ";
}

static void place_before(Capture *capture, const CsNode *statement)
{
    capture->at = statement->start;
    capture->goes_before = true;
    capture->separator = patch_separator_before(capture->source->patch, statement->start);
}

/* Whether new statements may follow this one as well as they could precede it. */
static bool can_follow(const Capture *capture, const CsNode *statement)
{
    const char *passed = patch_slice(capture->source->patch, capture->statement->start, statement->end);
    return statement->kind < CS_BLOCK && statement->kind != CS_THROW && !text_has(passed, "#if") &&
           !source_mentions(capture->source, statement->start, statement->end, "Dispose");
}

static bool mentions_cue(const Capture *capture, const CsNode *statement)
{
    const Strings cues = text_split(capture->source->pool, capture->wanted->cues, ' ');
    VEC_EACH (cue, cues)
        if (source_mentions(capture->source, statement->start, statement->end, *cue))
            return true;
    return false;
}

static bool assigns(const Capture *capture, const CsNode *statement)
{
    return statement->kind == CS_ASSIGN &&
           text_is(source_text(capture->source, statement->left), capture->name);
}

/* Among the statements that follow, the one that new ones follow in turn; NULL if there is none. */
static const CsNode *anchor_among(const Capture *capture, const CsNode *block)
{
    const CsNode *anchor = NULL;
    VEC_EACH (each, block->list) {
        const CsNode *statement = *each;
        if (statement->start < capture->statement->end)
            continue;
        if (!can_follow(capture, statement) || assigns(capture, statement))
            break;
        const bool uses = source_mentions(capture->source, statement->start, statement->end, capture->name);
        if (uses && (!capture->wanted->cues || mentions_cue(capture, statement)))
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

static void place_in_block(Capture *capture, const CsNode *block)
{
    const CsNode *anchor = capture->name ? anchor_among(capture, block) : NULL;
    const CsNode *next = statement_after(block, capture->statement);
    const bool in_header = capture->statement->start < block->start;
    /* A comment that opens the assertions stays above them. */
    const char *gap =
        next && !in_header ? patch_slice(capture->source->patch, capture->statement->end, next->start) : "";
    if (anchor)
        place_after(capture, anchor);
    else if (next && (in_header || (text_has_nocase(gap, "// assert") && !text_has(gap, "#"))))
        place_before(capture, next);
    else
        place_after(capture, capture->statement);
}

/* ---- Finding the capture ---- */

static bool is_braced(const EditedFile *source, const CsNode *node)
{
    return node && node->kind == CS_BLOCK && source->patch->text.data[node->start] == '{';
}

/* The block whose statements see what the statement at `index` declares. */
static const CsNode *block_of(const NodePath *path, size_t index, CaptureKind kind)
{
    const CsNode *parent = above(path, index, 1);
    if (is_braced(path->source, parent))
        return parent;
    const bool in_using = parent && parent->kind == CS_BLOCK && !parent->flat && parent->list.count == 2 &&
                          parent->list.items[0] == path->nodes.items[index] && kind == CAPTURE_NAMED;
    const CsNode *body = in_using ? parent->list.items[1] : NULL;
    return is_braced(path->source, body) && body->list.count ? body : NULL;
}

static const char *doubt_about_surroundings(const NodePath *path)
{
    for (size_t i = 0; i + 1 < path->nodes.count; i++) {
        const CsNode *node = path->nodes.items[i];
        if (node->kind == CS_TRY && node->list.count && node->attempt == path->nodes.items[i + 1])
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
        const bool is_first = node->first == path->nodes.items[i + 1];
        const bool branches = node->kind == CS_CONDITIONAL || node->kind == CS_SWITCH ||
                              node->kind == CS_IF || node->kind == CS_FOREACH || node->op == CS_OP_AND ||
                              node->op == CS_OP_OR || node->op == CS_OP_COALESCE ||
                              (node->kind == CS_CALL && node->callee && node->callee->conditional);
        if (node->kind == CS_LAMBDA || node->kind == CS_FUNCTION || node->kind == CS_LOOP ||
            (branches && !is_first))
            return false;
    }
    return !acts_before(path->source->pool, path->nodes.items[statement], path->nodes.items[value]->start);
}

/* What a call without source gives, as far as its name says. */
typedef enum { GIVES_OTHER, GIVES_QUARRY, GIVES_PAIR, GIVES_CONTENT } Giving;

/* Ardalis' deserialising calls read as .NET's own do, unless the tests change their options. */
static bool has_own_json_options(const EditedFile *source)
{
    return cs_mentioning(source->program, source->project, "DefaultJsonOptions")->count > 0;
}

static Giving giving_of(const EditedFile *source, const CsNode *call)
{
    const char *name = node_callee(call);
    if (text_is(name, "TestEndpointAsync"))
        return GIVES_QUARRY;
    if (!name || call->callee->kind != CS_MEMBER || call->callee->conditional)
        return GIVES_OTHER;
    if (text_among(name, "GetFromJsonAsync DeleteFromJsonAsync GetStringAsync GetByteArrayAsync"))
        return call->list.count && !text_is(call->callee->target->text, "HttpClientJsonExtensions")
                   ? GIVES_CONTENT
                   : GIVES_OTHER;
    if (text_ends(name, "AndDeserializeAsync"))
        return call->list.count && call->callee->type_arguments && !has_own_json_options(source)
                   ? GIVES_CONTENT
                   : GIVES_OTHER;
    if (text_among(name, "GETAsync POSTAsync PUTAsync PATCHAsync DELETEAsync")) /* FastEndpoints */
        return call->callee->type_arguments && call->callee->type_arguments->count == 3 ? GIVES_PAIR
                                                                                        : GIVES_OTHER;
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
    if (!user || user->kind != CS_ASSIGN || user->left->kind != CS_TUPLE || !user->left->list.count)
        return NULL;
    const CsNode *first = user->left->list.items[0];
    first = first->kind == CS_ARGUMENT ? first->value : first;
    return text_is(first->text, "_") ? NULL : first->text;
}

/* Sets the kind, and the name if there is one. */
static const char *classify(Capture *capture, const NodePath *path, size_t index, Giving giving)
{
    const char *hidden =
        pool_format(capture->source->pool, "%s keeps the response to itself", node_callee(capture->call));
    const char *variable = giving == GIVES_PAIR ? first_of_pair(capture->user) : variable_of(path, index);
    if (giving == GIVES_OTHER || (giving == GIVES_PAIR && !variable))
        return hidden;
    if (capture->is_task &&
        !(capture->wanted->awaits_tasks && capture->in_async && (variable || !capture->user)))
        return "the call is not awaited where it is made";
    if (giving == GIVES_CONTENT) {
        capture->kind = CAPTURE_HIDDEN;
        return capture->in_async ? NULL : hidden;
    }
    if (variable && capture->user != capture->statement)
        return "its value is assigned in the middle of an expression";
    if (variable && capture->user->kind == CS_DECLARE && capture->user->type &&
        !gives(capture->user->type, capture->wanted) &&
        !text_is(capture->user->type->name, capture->wanted->type))
        return pool_format(capture->source->pool, "%s is declared as %s; declare it with var first", variable,
                           capture->user->type->name);
    /* The type of a variable that is declared elsewhere may be a plain Task. */
    if (variable && capture->is_task && capture->user->kind == CS_ASSIGN && !text_is(variable, "_"))
        return "the call is not awaited where it is made";
    if (!capture->user || (text_is(variable, "_") && capture->user->kind == CS_ASSIGN)) {
        capture->kind = CAPTURE_DROPPED;
    } else if (variable) {
        capture->kind = CAPTURE_NAMED;
        capture->name = cs_identifier(capture->source->pool, variable);
    } else {
        capture->kind = CAPTURE_INLINE;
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

static const char *examine(Capture *capture, const NodePath *path, const CsMember *helper)
{
    capture->call = vec_last(&path->nodes);
    const Giving giving = helper ? GIVES_QUARRY : giving_of(capture->source, capture->call);
    const bool is_task = helper ? is_task_type(helper->type) : !text_is(node_callee(capture->call), "Send");
    Climb top = climb(path, is_task, giving == GIVES_QUARRY);
    if (has_other_outcome(path->nodes.items[top.index]))
        top = climb(path, is_task, false);
    const size_t statement = statement_index(path, top.index);
    capture->value = path->nodes.items[top.index];
    capture->is_task = top.is_task;
    capture->statement = path->nodes.items[statement];
    capture->user = statement < top.index ? above(path, top.index, 1) : NULL;
    capture->void_at = capture->is_task && capture->wanted->awaits_tasks ? void_of_blocking_test(path) : 0;
    capture->in_async = (function_of(path)->modifiers & CS_ASYNC || capture->void_at) && !is_in_lock(path);
    capture->dialect = dialect_of(capture->source, path->member);
    if (!capture->dialect || (capture->dialect->awaited && !capture->in_async))
        return "the call is made where no assertion library can be used";
    const char *doubt = classify(capture, path, top.index, giving);
    doubt = doubt ? doubt : doubt_about_surroundings(path);
    if (doubt)
        return doubt;

    const CsNode *block = block_of(path, statement, capture->kind);
    const bool moves = capture->kind == CAPTURE_INLINE || capture->kind == CAPTURE_HIDDEN;
    if (!block)
        return "the call is not in a block of statements; give it braces first";
    if (moves && !can_move_up(path, statement, top.index))
        return "the call is deep inside an expression; give its result a variable first";
    if (!moves)
        place_in_block(capture, block);
    else if (capture->kind == CAPTURE_INLINE && can_follow(capture, capture->statement) &&
             capture->wanted->cues && is_member(capture->user, capture->wanted->cues))
        place_after(capture, capture->statement);
    else
        place_before(capture, capture->statement);
    return NULL;
}

Capture *capture_find(Editor *editor, const Sites *trail, size_t step, const WantedValue *wanted,
                      const char **why)
{
    *why = "the call is made where statements cannot be added";
    NodePath path = {0};
    NodePath inner = {0};
    if (step >= trail->count || !find_step(&path, editor, &trail->items[step], why) ||
        (step + 1 < trail->count && !find_step(&inner, editor, &trail->items[step + 1], why)))
        return NULL;
    Capture capture = {.source = path.source, .member = path.member, .wanted = wanted};
    *why = examine(&capture, &path, inner.nodes.count ? function_of(&inner) : NULL);
    if (*why)
        return NULL;
    void **known = map_slot_at(editor->pool, &editor->captures, capture.value);
    if (!*known && capture.kind != CAPTURE_NAMED &&
        patch_touches(capture.source->patch, capture.statement->start, capture.statement->end))
        *why = "another edit changes the same statement";
    else if (!*known)
        *known = pool_copy(editor->pool, &capture, sizeof capture);
    return *known;
}

static void add_sites(Sites *sites, const Capture *capture, const CsNode *node)
{
    Pool *pool = capture->source->pool;
    const bool waits = text_among(node_callee(node), "ConfigureAwait GetAwaiter GetResult WaitAsync");
    if (node->kind == CS_CALL && !waits) {
        vec_push(pool, sites, (Site){{capture->source->patch->path, node->line}, node->start, node->end});
        return;
    }
    const CsNodes children = node_children(pool, node);
    VEC_EACH (child, children)
        add_sites(sites, capture, *child);
}

Sites capture_sites(const Capture *capture)
{
    Sites sites = {0};
    add_sites(&sites, capture, capture->value);
    return sites;
}
