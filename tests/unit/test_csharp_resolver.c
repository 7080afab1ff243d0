#include "core/dotnet/routes/detail.h"
#include "tests/support/served.h"

static bool note_mark(void *context, const Place *place)
{
    const CsNode *node = place->at.node;
    if (node->kind == CS_CALL && text_is(name_of(node), "Mark"))
        vec_push(place->at.frame->reader->pool, (Strings *)context,
                 text_of((Expression){node->list.items[0]->value, place->at.frame}));
    return true;
}

static const char *marks_of(Pool *pool, const Route *route, const char *source)
{
    (void)source;
    Strings marks = {0};
    assert_true(walk_reached(route_source(pool, route).frame, note_mark, &marks));
    return text_join(pool, &marks, " ");
}

static void a_walk_meets_the_code_that_would_run(void **state)
{
    served_check(*state, "walk.cs", marks_of);
}

static void a_route_keeps_its_attributes_and_conventions(void **state)
{
    Fixture *fixture = *state;
    const Service *service = served(fixture, "routes/conventions.cs");
    const RouteSource source = route_source(fixture->pool, service->routes.items);
    assert_int_equal(source.style, STYLE_MINIMAL);
    assert_string_equal(text_of(attribute_argument(attribute_find(&source.attributes, "Tags"), 0, NULL)),
                        "x");
    assert_string_equal(
        text_of(attribute_argument(attribute_find(&source.attributes, "RequireAuthorization"), 0, NULL)),
        "staff");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_walk_meets_the_code_that_would_run),
        FIXTURE_TEST(a_route_keeps_its_attributes_and_conventions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
