/* One test case as a C# method. */
#pragma once

#include "core/base/str.h"
#include "core/dotnet/scaffold/suite.h"

/* A method's body as it is written. */
typedef struct {
    Suite *suite;
    Str *out;
    Strings *usings; /* that the file needs */
    int level;
    Strings locals;
} Method;

void method_line(Method *method, const char *format, ...) PRINTF_LIKE(2);
void method_use(Method *method, const char *space);

/* A name like `wanted` that no other local has. */
const char *method_local(Method *method, const char *wanted);

/* Asserts the types and members of `body`. `known` names a member that is asserted already; may be NULL. */
void method_assert_schema(Method *method, const Schema *schema, const char *known);

/* "GET /orders/{id} 404", as the test's comment has it: a later run knows the test by this. */
const char *method_marker(Pool *pool, const TestCase *test);

/* Appends the method, with its comment and attributes. */
void method_write(Str *out, Strings *usings, Suite *suite, const TestCase *test, const char *name);
