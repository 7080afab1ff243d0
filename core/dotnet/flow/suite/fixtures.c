/* What the test frameworks do before and after a test: fixtures, constructors and set-up methods. */
#include "core/dotnet/flow/library/injection.h"
#include "core/dotnet/flow/suite/suite.h"

/* TUnit's [Before(Test)] names its turn, where the table gives none. */
static bool is_turn_of(const CsAttribute *attribute, Known known, const char *turn)
{
    const char *named = attribute->arguments.count && attribute->arguments.items[0]->value
                            ? attribute->arguments.items[0]->value->text
                            : NULL;
    if (*known.detail)
        return text_is(turn, known.detail);
    return text_is(turn, text_is(named, "Test") ? "test" : text_is(named, "Class") ? "class" : "assembly");
}

static bool runs_at(const CsMember *method, const char *turn)
{
    VEC_EACH (attribute, method->attributes) {
        const Known known = attribute_known(attribute);
        if (turn ? known.means == MEANS_SETS_UP && is_turn_of(attribute, known, turn)
                 : known.means == MEANS_TEARS_DOWN)
            return true;
    }
    return false;
}

typedef VEC(const CsMember *) Methods;

/* The class's own methods that set up or tear down. Each test asks, so they are found once. */
static const Methods *marked_methods(Machine *m, const CsType *type)
{
    static const char question;
    const Methods *known = lookup_get(m->lookups, type, &question);
    if (known)
        return known;
    Methods *methods = POOL_NEW(m->lookups->pool, Methods);
    VEC_EACH (part, type->parts)
        VEC_EACH (member, (*part)->members)
            if ((*member)->kind == CS_METHOD &&
                (attribute_among(&(*member)->attributes, known_names(MEANS_SETS_UP)) ||
                 attribute_among(&(*member)->attributes, known_names(MEANS_TEARS_DOWN))))
                vec_push(m->lookups->pool, methods, *member);
    return lookup_put(m->lookups, type, &question, methods);
}

/* Runs the methods that set up at that turn, or for NULL tear down, those of base classes first: the static
 * ones if `self` is NULL, else the others. */
static void run_marked(Machine *m, const Typed *type, const Value *self, const char *turn)
{
    if (!type || !type->source)
        return;
    run_marked(m, type_base(type), self, turn);
    VEC_EACH (member, *marked_methods(m, type->source)) {
        const bool is_static = (*member)->modifiers & CS_STATIC;
        if (!runs_at(*member, turn) || is_static == (self != NULL))
            continue;
        if (is_static || (*member)->parameters.count ||
            !call_own_method(m, self, (*member)->name, (Values){0}))
            invoke(m, (Found){type, *member}, is_static ? NULL : self, &(Arguments){0}, NULL);
    }
}

/* A method such as InitializeAsync may be there twice: once more for an interface. */
/* A framework calls it through its interface, so an explicit implementation, which has no modifier of access,
 * goes first. */
static void run_named(Machine *m, const Value *object, const char *name)
{
    VEC_EACH (method, type_members(m, object->object->type, name)->methods)
        if (!(method->member->modifiers & (CS_PUBLIC | CS_PROTECTED | CS_INTERNAL | CS_PRIVATE)) &&
            !method->member->parameters.count && cs_has_body(method->member)) {
            invoke(m, *method, object, &(Arguments){0}, NULL);
            return;
        }
    for (const Typed *type = object->object->type; type && type->source; type = type_base(type)) {
        const CsSymbols *methods = cs_members(m->world->program, type->source, name);
        VEC_EACH (method, *methods)
            if (method->member->kind == CS_METHOD && method->member->parameters.count == 0)
                invoke(m, (Found){type, method->member}, object, &(Arguments){0}, NULL);
        if (methods->count)
            return;
    }
}

const Value *fixture_of(Machine *m, const Typed *type)
{
    const Value *scenario = type && m->trace ? m->trace->scenario : NULL;
    if (scenario && !type->source && known_type(type->name).means == MEANS_SCENARIO)
        return scenario;
    const Value *registered = scenario ? injection_find(m, scenario, type) : NULL;
    if (registered)
        return registered;
    if (!type || !m->trace || (type->source && type->source->parts.items[0]->kind == CS_INTERFACE) ||
        (!type->source && type->arguments.count == 0))
        return UNKNOWN;
    const Value *fixture = map_get_at(&m->trace->fixtures, type);
    if (!fixture) {
        map_put_at(m->pool, &m->trace->fixtures, type, UNKNOWN);
        fixture = instantiate(m, type);
        map_put_at(m->pool, &m->trace->fixtures, type, fixture);
    }
    return fixture;
}

static void make_declared_fixtures(Machine *m, const Typed *type, const char *interfaces)
{
    for (; type && type->source; type = type_base(type))
        VEC_EACH (part, type->source->parts) {
            frame_push(m, type, (CsScope){type->source->project, *part}, NULL, NULL);
            VEC_EACH (base, (*part)->bases)
                if (text_among((*base)->name, interfaces) && (*base)->arguments.count == 1)
                    fixture_of(m, type_from(m, (*base)->arguments.items[0]));
            frame_pop(m);
        }
}

/* TUnit's `[ClassDataSource<T>] public required T Factory { get; init; }`. */
static void inject_properties(Machine *m, const Value *object)
{
    for (const Typed *type = object->object->type; type && type->source; type = type_base(type))
        VEC_EACH (part, type->source->parts)
            VEC_EACH (member, (*part)->members)
                if ((*member)->kind == CS_PROPERTY &&
                    attribute_among(&(*member)->attributes, "ClassDataSource")) {
                    frame_push_for(m, (Found){type, *member}, NULL);
                    member_write(m, object, (*member)->name, fixture_of(m, type_from(m, (*member)->type)));
                    frame_pop(m);
                }
}

const Value *instantiate(Machine *m, const Typed *type)
{
    const CsMember *constructor = type && type->source ? widest_constructor(type) : NULL;
    Values values = {0};
    if (constructor) {
        frame_push_for(m, (Found){type, constructor}, NULL);
        VEC_EACH (parameter, constructor->parameters) {
            const Value *value = m->trace ? fixture_of(m, type_from(m, parameter->type)) : UNKNOWN;
            vec_push(m->pool, &values, value);
        }
        frame_pop(m);
    }
    const Value *object = construct(m, type, arguments_of(m, values));
    if (object->kind == V_OBJECT && m->trace) {
        inject_properties(m, object);
        run_named(m, object, "PreSetupAsync"); /* FastEndpoints' */
        run_named(m, object, "InitializeAsync");
        run_named(m, object, "SetupAsync");
    }
    return object;
}

static const char *collection_of(Machine *m, const Typed *type, const char *attribute_name)
{
    const CsAttribute *attribute = class_attribute_among(type, attribute_name);
    if (!attribute || attribute->arguments.count == 0)
        return NULL;
    frame_push(m, type, (CsScope){type->source->project, type->source->parts.items[0]}, NULL, NULL);
    const char *name = value_known_text(evaluate(m, attribute->arguments.items[0]));
    frame_pop(m);
    return name;
}

static bool is_in_namespace(const char *space, const char *outer)
{
    return !*outer || text_is(space, outer) || (text_starts(space, outer) && space[strlen(outer)] == '.');
}

static void run_starter(Machine *m, const CsType *source, const Typed *test_class, const char *collection)
{
    const Typed *type = type_from_source(m, source, (TypedList){0});
    const CsDecl *decl = source->parts.items[0];
    if (class_attribute_among(type, "SetUpFixture") &&
        is_in_namespace(test_class->source->parts.items[0]->space, decl->space)) {
        run_marked(m, type, NULL, "class");
        if (fixture_of(m, type)->kind == V_OBJECT)
            run_marked(m, type, fixture_of(m, type), "class");
    }
    if (collection && text_is(collection, collection_of(m, type, "CollectionDefinition")))
        make_declared_fixtures(m, type, "ICollectionFixture");
    run_marked(m, type, NULL, "assembly");
    frame_push(m, type, (CsScope){source->project, decl}, NULL, NULL);
    const CsAttribute *shared = attribute_among(&decl->file->attributes, "AssemblyFixture");
    const Value *named =
        shared && shared->arguments.count ? evaluate(m, shared->arguments.items[0]) : UNKNOWN;
    if (named->kind == V_TYPE)
        fixture_of(m, named->type);
    frame_pop(m);
}

const Value *test_set_up(Machine *m, const Suite *suite, const Typed *type)
{
    const char *collection = collection_of(m, type, "Collection");
    VEC_EACH (starter, suite->starters)
        run_starter(m, *starter, type, collection);
    make_declared_fixtures(m, type, "IClassFixture");
    run_marked(m, type, NULL, "class");
    const Value *instance = instantiate(m, type);
    if (instance->kind == V_OBJECT) {
        run_marked(m, type, instance, "class");
        run_marked(m, type, instance, "test");
    }
    return instance;
}

void test_tear_down(Machine *m, const Value *instance)
{
    m->trace->closing = true;
    if (instance->kind == V_OBJECT)
        run_marked(m, instance->object->type, instance, NULL);

    for (uint32_t i = m->trace->to_dispose.count; i > 0; i--) {
        const Value *object = m->trace->to_dispose.items[i - 1];

        run_named(m, object, "DisposeAsync");
        run_named(m, object, "Dispose");
    }
}
