/* Test cases as C# methods. */
#pragma once

#include "core/base/str.h"
#include "core/dotnet/scaffold/suite.h"

/* A method's body as it is written. `host` is in scope. */
typedef struct {
    Suite *suite;
    Str *out;
    Strings *usings; /* that the file needs */
    int level;
    Strings locals;
    Map results;  /* the local that holds each step's result, by TestStep */
    bool in_test; /* where the framework's analyzers want its token passed */
} Method;

void method_line(Method *method, const char *format, ...) PRINTF_LIKE(2);
void method_use(Method *method, const char *space);

/* A name like `wanted` that no other local has. */
const char *method_local(Method *method, const char *wanted);

/* ---- test_method.c ---- */

/* "GET /orders/{id} 404", as the test's comment has it: a later run knows the test by this. */
const char *method_marker(Pool *pool, const TestCase *test);

/* Appends the method, with its comment and attributes. */
void method_write(Method *method, const TestCase *test, const char *name);

/* ---- sending.c ---- */

/* An expression for text that may hold the request's links. */
const char *method_string(Method *method, const Request *request, const char *text);

/* The same for a value that is a link or a scalar, in its own type. */
const char *method_value(Method *method, const Request *request, const Doc *value);

/* An expression for the request's body, as HttpContent. */
const char *method_content(Method *method, const Request *request, const Circumstances *circumstances);

/* Writes the downstreams' answers, and declares `client`. */
void method_connect(Method *method, const Request *request, const Circumstances *circumstances);

/* Writes what else the request needs, and gives the call that sends it. */
const char *method_prepare(Method *method, const Request *request, const Circumstances *circumstances);

/* The call that sends the HttpRequestMessage of that name. */
const char *method_send(const Method *method, const Request *request, const char *message);

/* The arguments, and after them the framework's cancellation token where it wants one. */
const char *method_with_token(const Method *method, const char *arguments);

/* ---- given.c ---- */

#define GIVEN_CLASS "Given"

/* With xUnit v2, a project that is ours takes the test framework that this file has. */
#define SKIPPING_FILE "Unarranged.cs"

/* Plans the support files that the methods of Given call. */
void givens_add_support(Suite *suite);

/* Writes the test's steps. */
void method_arrange(Method *method, const TestCase *test);

/* ---- classes.c ---- */

/* Plans the methods that the class Given lacks, once every test is written. */
void givens_write(Suite *suite);
