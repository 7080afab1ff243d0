#include "core/dotnet/flow/outside.h"

enum { MOST_OPTIONS = 12, LONGEST_TEXT = 4096 };

const Value unknown_value = {.kind = V_UNKNOWN};
const Value null_value = {.kind = V_NULL};
static const Value true_value = {.kind = V_BOOL, .truth = true};
static const Value false_value = {.kind = V_BOOL, .truth = false};
static const Value hole_value = {.kind = V_TEXT, .text = HOLE};

Value *value_new(Machine *m, ValueKind kind)
{
    Value *value = POOL_NEW(m->pool, Value);
    value->kind = kind;
    return value;
}

const Value *value_bool(bool truth)
{
    return truth ? &true_value : &false_value;
}

const Value *value_number(Machine *m, double number, const char *name)
{
    Value *value = value_new(m, V_NUMBER);
    value->number = number;
    value->text = name;
    return value;
}

const Value *value_text(Machine *m, const char *text, Location origin)
{
    Value *value = value_new(m, V_TEXT);
    value->text = text;
    value->origin = origin;
    return value;
}

const Value *value_plain(Machine *m, const char *text)
{
    return value_text(m, text, (Location){0});
}

const Value *value_foreign(Machine *m)
{
    Value *value = value_new(m, V_TEXT);
    *value = (Value){.kind = V_TEXT, .text = HOLE, .foreign = true, .origin = machine_here(m)};
    return value;
}

const Value *value_symbol(Machine *m, const char *qualifier, const char *name)
{
    Value *value = value_new(m, V_SYMBOL);
    value->text = name;
    value->qualifier = qualifier;
    return value;
}

const Value *value_type(Machine *m, const Typed *type)
{
    if (!type)
        return UNKNOWN;
    Value *value = value_new(m, V_TYPE);
    value->type = type;
    return value;
}

static const Value *null_when(Machine *m, const Condition *condition)
{
    const Condition *outcomes = condition_of_outcomes(m, condition);
    if (!outcomes)
        return NULL_VALUE;
    Value *null = value_new(m, V_NULL);
    null->condition = outcomes;
    return null;
}

const Value *value_under(Machine *m, const Value *value, const Condition *condition)
{
    if (!value || !condition_has_claims(condition))
        return value;
    if (value->kind == V_NULL)
        return null_when(m, value->condition ? condition_and(m, condition, value->condition) : condition);
    if (value->kind != V_CHOICE)
        return value;
    const Value *joined = NULL;
    VEC_EACH (option, value->options)
        joined = value_join(m, joined, value_under(m, *option, condition));
    return joined;
}

static const Value *either_null(Machine *m, const Value *a, const Value *b)
{
    const Condition *unknown = condition_known(MAYBE);
    return null_when(
        m, condition_or(m, a->condition ? a->condition : unknown, b->condition ? b->condition : unknown));
}

static bool same(const Value *a, const Value *b)
{
    if (a == b)
        return true;
    if (a->kind != b->kind)
        return false;
    if (a->kind == V_TEXT)
        return text_is(a->text, b->text) && a->foreign == b->foreign;
    if (a->kind == V_NUMBER)
        return a->number == b->number;
    return a->kind == V_SYMBOL && text_is(a->text, b->text);
}

static void add_option(Machine *m, Values *options, const Value *value)
{
    if (value->kind == V_CHOICE) {
        VEC_EACH (option, value->options)
            add_option(m, options, *option);
        return;
    }
    VEC_EACH (option, *options) {
        if (same(*option, value))
            return;
        if ((*option)->kind == V_NULL && value->kind == V_NULL) {
            *option = either_null(m, *option, value);
            return;
        }
    }
    if (options->count < MOST_OPTIONS)
        vec_push(m->pool, options, value);
    else
        vec_last(options) = UNKNOWN;
}

const Value *value_join(Machine *m, const Value *a, const Value *b)
{
    if (!a || !b || same(a, b))
        return a ? a : b;
    if (a->kind == V_NULL && b->kind == V_NULL)
        return either_null(m, a, b);
    Value *choice = value_new(m, V_CHOICE);
    add_option(m, &choice->options, a);
    add_option(m, &choice->options, b);
    return choice;
}

Values value_options(Machine *m, const Value *value)
{
    Values options = {0};
    if (value->kind != V_CHOICE) {
        vec_push(m->pool, &options, value);
        return options;
    }
    VEC_EACH (option, value->options)
        if ((*option)->kind != V_NULL)
            vec_push(m->pool, &options, *option);
    return options;
}

static const Value *object_as_text(Machine *m, const Object *object)
{
    /* `Uri address = new("…")`, and a StringBuilder. */
    if (object->role == ROLE_UNTYPED && object->arguments.count > 0)
        return value_as_text(m, argument_at(&object->arguments, 0));
    const Value *built =
        object->role == ROLE_FLUENT ? fluent_as_text(m, object) : object_field(object, BUILT_TEXT);
    return built ? built : &hole_value;
}

/* By custom, what is posted to /orders is then at /orders/{id}. */
static const Value *part_as_text(Machine *m, const Part *part)
{
    const Exchange *exchange = part->probe->exchange;
    if (part->facet != FACET_HEADER || !text_is_nocase(part->header, "Location") || part->derived ||
        !exchange || !exchange->path || !text_is(exchange->method, "POST"))
        return &hole_value;
    Value *text = value_new(m, V_TEXT);
    text->text = pool_format(m->pool, "%s%s" HOLE, exchange->path, text_ends(exchange->path, "/") ? "" : "/");
    text->guessed = true;
    return text;
}

const Value *value_as_text(Machine *m, const Value *value)
{
    const Value *joined = NULL;
    switch (value->kind) {
    case V_TEXT:
        return value;
    case V_NULL:
        return value_plain(m, "");
    case V_BOOL:
        return value_plain(m, value->truth ? "True" : "False");
    case V_NUMBER:
        if (value->text)
            return value_plain(m, value->text);
        return value_plain(m, pool_format(m->pool, "%.15g", value->number));
    case V_SYMBOL:
        return value->constant ? value_plain(m, value->text) : &hole_value;
    case V_PART:
        return part_as_text(m, value->part);
    case V_OBJECT:
        joined = call_own_method(m, value, "ToString", (Values){0});
        joined = joined ? joined : object_converted(m, value, "string String Uri");
        return joined && joined->kind != V_OBJECT ? value_as_text(m, joined)
                                                  : object_as_text(m, value->object);
    case V_CHOICE:
        VEC_EACH (option, value->options)
            if ((*option)->kind != V_NULL)
                joined = value_join(m, joined, value_as_text(m, *option));
        return joined ? joined : &hole_value;
    default:
        return &hole_value;
    }
}

/* Whether the host of `text + more` comes from `more`. */
static bool awaits_host(const char *text)
{
    return !*text || text_ends(text, "://") || text_among(text, "http https");
}

static const Value *concat_texts(Machine *m, const Value *left, const Value *right)
{
    const size_t left_length = strlen(left->text), right_length = strlen(right->text);
    /* Nothing reads a query, and each optional parameter in it would double the choices. */
    if (text_ends(left->text, "?" HOLE))
        return left;
    if (left_length + right_length > LONGEST_TEXT)
        return left_length < LONGEST_TEXT ? concat_texts(m, left, &hole_value) : left;
    char *text = pool_alloc(m->pool, left_length + right_length + 1);
    memcpy(text, left->text, left_length + 1);
    memcpy(text + left_length, right->text, right_length + 1);
    const bool from_right = awaits_host(left->text) && right->origin.path;
    Value *value = value_new(m, V_TEXT);
    value->text = text;
    value->origin = from_right || !left->origin.path ? right->origin : left->origin;
    char *query = strchr(text, '?');
    if (query && query[1])
        memcpy(query + 1, HOLE, sizeof HOLE);
    value->guessed = left->guessed || right->guessed;
    value->foreign = from_right ? right->foreign : left->foreign;
    return value;
}

static const Value *concat_values(Machine *m, const Value *left, const Value *right)
{
    left = value_as_text(m, left);
    right = value_as_text(m, right);
    if (left->kind == V_TEXT && right->kind == V_TEXT)
        return concat_texts(m, left, right);
    const Values lefts = value_options(m, left), rights = value_options(m, right);
    const Value *joined = NULL;
    VEC_EACH (a, lefts)
        VEC_EACH (b, rights)
            joined = value_join(m, joined, concat_texts(m, value_as_text(m, *a), value_as_text(m, *b)));
    return joined ? joined : &hole_value;
}

static const Value *quoted_in(const Value *value)
{
    return value->kind == V_PART ? value : value->quoted;
}

const Value *value_concat(Machine *m, const Value *left, const Value *right)
{
    const Value *text = concat_values(m, left, right);
    const Value *quoted = value_join(m, quoted_in(left), quoted_in(right));
    if (!quoted || text->kind != V_TEXT)
        return text;
    Value *quoting = pool_copy(m->pool, text, sizeof *text);
    quoting->quoted = quoted;
    return quoting;
}

const char *value_known_text(const Value *value)
{
    return value->kind == V_TEXT && !strchr(value->text, *HOLE) ? value->text : NULL;
}

const char *symbol_owner(const Value *symbol)
{
    if (!symbol->qualifier)
        return "";
    const char *dot = strrchr(symbol->qualifier, '.');
    return dot ? dot + 1 : symbol->qualifier;
}

const Value *object_new(Machine *m, const Typed *type, Role role)
{
    Value *value = value_new(m, V_OBJECT);
    value->object = POOL_NEW(m->pool, Object);
    *value->object = (Object){
        .type = type, .role = role, .born = m->clock, .asserted = m->ledger.count, .at = machine_here(m)};
    return value;
}

Object *object_in_role(const Value *value, Role role)
{
    return value && value->kind == V_OBJECT && value->object->role == role ? value->object : NULL;
}

Cell *object_cell(const Object *object, const CsType *owner, const char *name)
{
    for (Cell *cell = object->fields; cell; cell = cell->next)
        if (text_is(cell->name, name) && (!owner || cell->owner == owner))
            return cell;
    return NULL;
}

Cell *object_add_cell(Machine *m, Object *object, const CsType *owner, const char *name, const Value *value)
{
    Cell *cell = POOL_NEW(m->pool, Cell);
    *cell = (Cell){object->fields, name, value, owner, .is_field = true, .born = object->born};
    object->fields = cell;
    return cell;
}

const Value *object_field(const Object *object, const char *name)
{
    const Cell *cell = object_cell(object, NULL, name);
    return cell ? cell->value : NULL;
}

void object_set(Machine *m, Object *object, const char *name, const Value *value)
{
    Cell *cell = object_cell(object, NULL, name);
    cell_write(m, cell ? cell : object_add_cell(m, object, NULL, name, NULL_VALUE), value);
}

const Value *list_of(Machine *m, Values items, bool open)
{
    const Value *list = object_new(m, NULL, ROLE_LIST);
    list->object->items = items;
    list->object->items.capacity = items.count; /* so that adding to it never writes into shared room */
    list->object->open = open;
    return list;
}

const Value *pair_of(Machine *m, const Value *key, const Value *value)
{
    const Value *pair = object_new(m, NULL, ROLE_TUPLE);
    vec_push(m->pool, &pair->object->items, key);
    vec_push(m->pool, &pair->object->items, value);
    return pair;
}

const Value *argument_at(const Arguments *arguments, size_t index)
{
    return index < arguments->count ? arguments->items[index].value : UNKNOWN;
}
