/* What code without source does: .NET, ASP.NET Core, test frameworks and the libraries that tests use.
 * A function here that gives a value gives NULL for what is not its business. */
#pragma once

#include "core/dotnet/flow/outside.h"
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/libraries/tables.h"

/* ---- library.c ---- */

/* Runs the lambdas among the arguments, which the library may or may not call; gives what they gave, or NULL.
 */
const Value *lambdas_run(Machine *m, const Call *call, const Value *argument);
void argument_set_out(Machine *m, const Call *call, const Value *value);

/* The first argument of that kind, or NULL. */
const Value *argument_of_kind(const Arguments *arguments, ValueKind kind);

/* The argument of that name, else the unnamed one at that place, else UNKNOWN. */
const Value *argument_named(const Arguments *arguments, const char *name, size_t index);

/* What the tables say that the type, or the base of it that has no source, is. */
Means type_kind(const Typed *type);

/* A method without source as a delegate, as in `new Lazy<HttpClient>(factory.CreateClient)`. */
const Value *method_of_library(Machine *m, const Value *owner, const char *name);

/* The name of the class in `Class.Method()`, or NULL. */
const char *call_class(const Call *call);

/* ---- unknown.c ---- */

const Value *call_unknown(Machine *m, const Call *call);
/* The first argument that is a piece of a response, or NULL. */
const Value *first_part(const Call *call);
void sink_write(Machine *m, const Value *sink, const Value *part, int depth);

/* ---- texts.c ---- */

/* Both parts with one slash between them. */
const Value *url_joined(Machine *m, const Value *base, const Value *rest);
const Value *text_new(Machine *m, const Typed *type, const Arguments *arguments);
const Value *text_member(Machine *m, const Value *text, const char *name);
const Value *text_call(Machine *m, const Call *call);
/* A range is a pair, whose second item is null where it runs to the end. */
const Value *text_index(Machine *m, const Value *text, const Value *index);
const Value *regex_call(Machine *m, const Call *call);
const Value *text_static_call(Machine *m, Known known, const Call *call);
void text_builder_construct(Machine *m, Object *object, const Typed *root);
void text_builder_written(Machine *m, Object *object, const char *name, const Value *value);
const Value *text_builder_call(Machine *m, const Call *call);

/* ---- collections.c ---- */

const Value *list_member(Machine *m, const Value *list, const char *name);
bool list_is_keyed(const Object *list);
const Value *list_index(Machine *m, const Object *list, const Value *index);
void list_put(Machine *m, Object *dictionary, const Value *key, const Value *value);
const Value *list_call(Machine *m, const Call *call);
const Condition *list_contains(Machine *m, const Value *list, const Value *wanted);

/* ---- reflection.c ---- */

const Value *assembly_member(Machine *m, const Value *assembly, const char *name);
const Value *reflection_call(Machine *m, const Call *call);
const Value *reflection_static_call(Machine *m, Known known, const Call *call);

/* ---- assertions.c, checks.c, constraints.c ---- */

bool is_assertion_name(const char *name);

/* `Should`, or one of Shouldly's assertions. */
bool is_should(const char *name);
const Value *assertion_call(Machine *m, const Call *call);
const Value *subject_member(Machine *m, const Value *subject, const char *name);

/* For the classes with which a repository extends FluentAssertions. */
const Value *assertions_member(const Value *object, const char *name);
const Value *assertions_new(Machine *m, const Typed *type, const Arguments *arguments);
const Value *constraint_start(Machine *m, const char *owner, const char *name, const Arguments *arguments);

/* ---- exceptions.c ---- */

const Value *exception_member(Machine *m, const Value *value, const char *name);

/* ---- clients.c, handlers.c, wrappers.c ---- */

typedef struct {
    bool stub;                         /* its handler answers in place of the network */
    bool may_be_stub;                  /* its handler has no source, and may do so */
    const char *prefix;                /* the path of its BaseAddress */
    struct Registration *registration; /* where its BaseAddress is noted */
    struct Registration *use;          /* in a start-up, where the URLs of its requests are */
    Values handlers;                   /* the test's own that assert something of each response */
} Client;

/* Notes the handlers that assert, in the chain that starts at `handler`. */
void client_add_handlers(Machine *m, const Object *client, const Value *handler);
const Value *client_new(Machine *m, Host *host, Client client);
/* `new HttpClient(handler)`. */
const Value *client_over(Machine *m, const Value *handler);
void client_construct(Machine *m, Object *client);
void client_address_set(Machine *m, const Value *client, const Value *address);
const Value *client_member(Machine *m, const Value *owner, const char *name);
const Value *client_call(Machine *m, const Call *call);

/* A call on something that may be an HttpClient, though it was never seen being made. */
const Value *stray_call(Machine *m, const Call *call);

/* The test sends a request through a client that cannot be followed; or hands its own to that method. */
void client_lost(Machine *m);
void client_handed_over(Machine *m, const char *method);

/* Sees a start-up hand one of its clients to code without source, which sends to a URL that is given beside
 * it. */
void client_handed_with_url(Machine *m, const Value *receiver, const Arguments *arguments);

bool is_request_message(const Value *value);
const Value *message_uri(const Value *message);
const Value *client_send_message(Machine *m, const Object *client, const Value *messages);
bool is_message_handler(const Typed *type);

/* The path of an absolute URL, or the text itself. */
const char *url_path(const char *url);

/* Sends one request; gives its response, or UNKNOWN where `client` is not in-process. */
const Value *client_send(Machine *m, const Object *client, const Value *method, const Value *url);

/* "GET" for GetAsync, GETAsync, GetFromJsonAsync and so on, with `rest` at what follows the verb; or NULL. */
const char *verb_of(const char *name, const char **rest);

/* Whether requests through this handler, or handler type, never reach the network. */
Truth handler_is_stub(Machine *m, const Value *handler);

/* The handler at the end of the chain, or the first that answers itself. */
const Value *last_handler(Machine *m, const Value *handler);

/* Has the client's own handlers see the response. */
void client_run_handlers(Machine *m, const Client *client, const Value *response);

const Value *client_extension_call(Machine *m, const Call *call);
const Value *server_call(Machine *m, const Call *call);
const Value *request_member(Machine *m, const Value *request, const char *name);
const Value *request_call(Machine *m, const Call *call);
const Value *wrapper_new(Machine *m, const Typed *type, const Arguments *arguments);
const Value *wrapper_call(Machine *m, const Call *call);

/* ---- microcks.c ---- */

const Value *microcks_call(Machine *m, const Call *call);
