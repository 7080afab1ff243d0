/* What is told from how a name sounds rather than from a table. Unless it says otherwise, each is asked only
 * of names without source, so no renaming in a repository changes an answer; and what a yes leads to is a
 * doubt or a defect, or else waits for a call that the tables know. None gives a pass. */
#pragma once

#include "core/base/text.h"

/* A method that may assert on a piece of a response, which is then in doubt. */
bool sounds_like_check(const char *method);

/* An exception that a failed assertion may throw, so that catching it swallows the failure. */
bool sounds_like_failure(const char *type);

/* An attribute that may make a method a test; what that test does is in doubt. */
bool sounds_like_test(const char *attribute);

/* An attribute that may fill a test's parameters from AutoFixture. */
bool sounds_like_auto_data(const char *attribute);

/* A generic type that may host the service whose class it is given; its tests are in doubt. */
bool sounds_like_host(const char *type);

/* A method that may make a start-up's builder: what is done with it is followed, and in doubt. */
bool sounds_like_host_builder(const char *method);

/* A method that may start the host with the Startup class that it is told. */
bool sounds_like_starting(const char *method);

/* A message handler, of which it is not known whether it hands requests on. */
bool sounds_like_handler(const char *type);

/* An extension that may give a factory back, changed in ways that leave its live clients in doubt. */
bool sounds_like_set_up(const char *method);

/* A package's call that registers an HTTP client, whose live address is then a defect. */
bool sounds_like_client_registration(const char *method);

/* A start-up's call that may map routes, so that those seen may not be all. */
bool sounds_like_mapping(const char *method);

/* The same of a call that is handed the application once it is built. */
bool sounds_like_adding_routes(const char *method);

/* A call on the application whose first argument may be the pattern of what it maps. */
bool sounds_like_one_route(const char *method);

/* A call that makes the lambda of a `Map` a branch of the pipeline rather than a handler. */
bool sounds_like_middleware(const char *method);

/* An attribute that may give a controller its route, which is then known only in part. */
bool sounds_like_route(const char *attribute);

/* A package that may write controllers as the project is built; the same follows. */
bool sounds_like_generator(const char *package);

/* A member that may send a request, which is then in doubt. */
bool sounds_like_sending(const char *member);

/* A class around a client that speaks gRPC or SignalR, so that its calls are no Layer 1. */
bool sounds_like_other_protocol(const char *type);

/* A class of extension methods, called as the static methods that they are. */
bool sounds_like_extensions(const char *type);

/* A call that only adjusts the task before it, which then still has to be awaited. */
bool sounds_like_task_option(const char *method);

/* A setting that names where a dependency is, so that a live host in it is a defect. Not so for the addresses
 * that tokens, links and browsers are given, nor for those of databases and vendors' SDKs. */
bool sounds_like_downstream(Pool *pool, const char *key);

/* An exception, which asserts nothing of the response that it is handed. */
bool sounds_like_exception(const char *type);

/* An HttpContent: what is put into it is sent on, and no longer tells of its response. */
bool sounds_like_content(const char *type);

/* What an assertion's chain passes along, so that an extension of it applies. */
bool sounds_like_subject(const char *type);

/* A package of .NET itself, which maps no controllers unasked. */
bool sounds_like_platform(const char *package);

/* A generator's call that maps routes, so that losing it may lose them. */
bool sounds_like_generated_mapping(const char *method);

/* A type with two arguments that looks values up by key. */
bool sounds_like_dictionary(const char *type);

/* A base class of endpoints, whose Handle is no message's handler. */
bool sounds_like_endpoint(const char *type);

/* A method that may find nothing, so that its result may be null. */
bool sounds_like_lookup(const char *method);

/* A call in an endpoint class that may send its response, which is then not known. */
bool sounds_like_answering(const char *method);

/* A class that a policy may ask for. */
bool sounds_like_requirement(const char *type);

/* A call that makes a policy ask for more than a sign-in. */
bool sounds_like_demand(const char *method);

/* A start-up's call that registers validators by scanning. */
bool sounds_like_finding_validators(const char *method);

/* ---- What a service answers. These are asked of the repository's own names too, where its code leaves the
 * question open. ---- */

/* A handler's parameter that the container gives, by its class or its base without source. */
bool sounds_like_service(const char *type, const char *root);

/* A class that a binder fills in, so that a property which no code sets need not be null. */
bool sounds_like_settings(const char *type);

/* A package's middleware or filter that may turn exceptions into responses. */
bool sounds_like_error_handling(const char *type);

/* A convention that puts its argument before every controller's route. */
bool sounds_like_route_prefix(const char *type);

/* A package's base class of controllers. */
bool sounds_like_controller(const char *type);

/* The less likely of two classes that implement one interface. */
bool sounds_like_stand_in(const char *type);

/* A class that hands a message to its handler. */
bool sounds_like_dispatcher(const char *type);

/* A method that is handed the context, and writes nothing to its response. */
bool sounds_like_logging(const char *method);

/* What an action gives that may be a page or a file, so that its body is read. */
bool sounds_like_action_result(const char *type);

/* A class or an enum that tells how something went, if its members say so too. */
bool sounds_like_result(const char *type);

/* One that tells what went wrong. */
bool sounds_like_error(const char *type);

/* One whose `Success` makes it a result. */
bool sounds_like_envelope(const char *type);

/* A call, a class or an attribute that validates, so that losing it is a change. */
bool sounds_like_validation(const char *name);

/* A link of a validator's chain that is no rule. */
bool sounds_like_rule_option(const char *method);

/* A naming policy that writes_like_this. */
bool sounds_like_snake_case(const char *type);

/* What middleware calls to hand a request on, where its type does not say so. */
bool sounds_like_next(const char *name);

/* A type without source, or a variable of no known type, that holds the response. */
bool sounds_like_context(const char *name);

/* ---- Who may call. These decide how a scaffolded test signs in, and no gate. ---- */

/* Variables of no known type: settings, a caller, its claims, and where a sign-in returns to. */
bool sounds_like_configuration(const char *name);
bool sounds_like_user(const char *name);
bool sounds_like_claims(const char *name);
bool sounds_like_properties(const char *name);

/* An attribute that a mediator's behaviour may read, and what its arguments list. */
bool sounds_like_access_rule(const char *attribute);
bool sounds_like_role(const char *name);
bool sounds_like_permission(const char *name);

/* A claim that every caller is given. */
bool sounds_like_usual_claim(const char *type);

/* A scheme that takes a name and a password. */
bool sounds_like_basic_scheme(const char *name);

/* The status that a name such as `ForbidAsync` or `UnauthorizedAccessException` stands for, or 0. */
int sounds_like_refusal(const char *name);
