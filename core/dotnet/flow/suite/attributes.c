/* Which methods are tests, and which of those run. */
#include "core/dotnet/flow/suite/suite.h"

Known attribute_known(const CsAttribute *attribute)
{
    return known_member("Attribute", attribute->type ? attribute->type->name : NULL);
}

const CsAttribute *class_attribute_among(const Typed *type, const char *names)
{
    for (; type && type->source; type = type_base(type))
        VEC_EACH (part, type->source->parts)
            if (attribute_among(&(*part)->attributes, names))
                return attribute_among(&(*part)->attributes, names);
    return NULL;
}

/* The attribute's own name, or that of the library's attribute which it derives from, without "Attribute". */
static const char *root_name(Machine *m, const Typed *type)
{
    const char *name = type_root(type)->name;
    return text_without(m->pool, name, "Attribute");
}

static Known root_known(Machine *m, const Typed *type)
{
    return known_member("Attribute", type && !type_root(type)->source ? root_name(m, type) : NULL);
}

/* What the static property that xUnit's `SkipWhen` or `SkipUnless` names is; `absent` where none is named. */
static Truth named_switch(Machine *m, const Value *attribute, const char *option, Truth absent)
{
    const Value *name = member_read(m, attribute, option), *holder = member_read(m, attribute, "SkipType");
    if (name == UNKNOWN)
        return absent;
    if (!value_known_text(name))
        return MAYBE;
    holder = holder->kind == V_TYPE ? holder : value_type(m, m->frame->type);
    return value_as_condition(m, member_read(m, holder, name->text))->truth;
}

/* Whether its constructor, or the property that it names, decides at run time. */
static bool attribute_may_skip(Machine *m, const Value *attribute)
{
    const Value *skip = member_read(m, attribute, "Skip");
    return skip->kind == V_CHOICE || named_switch(m, attribute, "SkipWhen", NO) == MAYBE ||
           named_switch(m, attribute, "SkipUnless", YES) == MAYBE;
}

static const char *attribute_skips(Machine *m, const Value *attribute)
{
    const Value *skip = member_read(m, attribute, "Skip"),
                *is_explicit = member_read(m, attribute, "Explicit");
    if (value_is_null(m, skip)->truth == NO && named_switch(m, attribute, "SkipWhen", YES) == YES &&
        named_switch(m, attribute, "SkipUnless", NO) == NO)
        return "it is skipped";
    if (member_read(m, attribute, "Ignore")->kind == V_TEXT ||
        member_read(m, attribute, "IgnoreReason")->kind == V_TEXT)
        return "it is ignored";
    return is_explicit->kind == V_BOOL && is_explicit->truth ? "it is explicit" : NULL;
}

/* Whether an attribute of the repository that decides for itself, as TUnit's and MSTest's may, surely keeps
 * the test from running. */
static bool decides_against(Machine *m, const Typed *type, const CsAttribute *mark)
{
    const Value *attribute = attribute_new(m, type, &mark->arguments);
    if (attribute->kind != V_OBJECT)
        return false;
    const Value *skips =
        call_own_method(m, attribute, "ShouldSkip", (Values){(const Value *[]){UNKNOWN}, 1, 1});
    return !skips || value_as_condition(m, skips)->truth == YES;
}

/* Why the attributes, which are written in the current frame, keep a test from running; or NULL. */
static const char *marked_off(Machine *m, const CsAttributes *marks)
{
    VEC_EACH (mark, *marks) {
        const Typed *type = type_from(m, mark->type);
        const Known known = root_known(m, type);
        if (type && known.means == MEANS_TURNS_OFF && (!type->source || decides_against(m, type, mark)))
            return known.detail;
    }
    return NULL;
}

static const char *class_marked_off(Machine *m, const Typed *type)
{
    const char *reason = NULL;
    for (; type && type->source; type = type_base(type))
        VEC_EACH (part, type->source->parts) {
            if (reason || !(*part)->attributes.count)
                continue;
            frame_push(m, type, (CsScope){type->source->project, *part}, NULL, NULL);
            reason = marked_off(m, &(*part)->attributes);
            frame_pop(m);
        }
    return reason;
}

static bool is_test_class(Machine *m, const Typed *type)
{
    bool is_marked = false;
    VEC_EACH (part, type->source->parts) {
        frame_push(m, type, (CsScope){type->source->project, *part}, NULL, NULL);
        VEC_EACH (attribute, (*part)->attributes)
            is_marked |= root_known(m, type_from(m, attribute->type)).means == MEANS_TEST_CLASS;
        frame_pop(m);
    }
    return is_marked;
}

static const char *class_skips(Machine *m, const Typed *type, Known test)
{
    const CsAttribute *fixture = class_attribute_among(type, "TestFixture");
    for (uint32_t i = 0; fixture && i < fixture->arguments.count; i++)
        if (text_among(fixture->arguments.items[i]->text, "Ignore IgnoreReason Explicit"))
            return "its class is ignored";
    if (type->source->modifiers & CS_ABSTRACT)
        return "its class is abstract, with no concrete subclass";
    if (text_is(test.detail, "marked") && !is_test_class(m, type))
        return "its class has no [TestClass]";
    return class_marked_off(m, type);
}

Truth method_is_test(Machine *m, const Typed *type, Found method, const char **skipped, bool *may_skip)
{
    Known test = {MEANS_NOTHING, ""};
    const char *reason = NULL;
    bool runs = false, has_rows = false, row_runs = false, may_be = false;
    frame_push_for(m, method, NULL);
    VEC_EACH (attribute, method.member->attributes) {
        const Typed *own = type_from(m, attribute->type);
        const Known known = root_known(m, own);
        const bool is_row = known.means == MEANS_ROW,
                   is_test = known.means == MEANS_TEST || text_is(known.detail, "test");
        may_be |= own && !known.means && !type_root(own)->source && sounds_like_test(root_name(m, own));
        if ((!is_row && !is_test) || known.means == MEANS_SETS_UP)
            continue;
        const Value *made = attribute_new(m, own, &attribute->arguments);
        const char *off = attribute_skips(m, made);
        *may_skip |= is_test && attribute_may_skip(m, made);
        test = is_test ? known : test;
        reason = off ? off : reason;
        runs |= !off && is_test;
        has_rows |= is_row;
        row_runs |= !off && is_row;
    }
    const char *marked = test.means ? marked_off(m, &method.member->attributes) : NULL;
    frame_pop(m);
    if (!test.means)
        return may_be ? MAYBE : NO;
    *skipped = runs && (row_runs || !has_rows) ? marked : reason;
    if (!*skipped)
        *skipped = class_skips(m, type, test);
    return YES;
}
