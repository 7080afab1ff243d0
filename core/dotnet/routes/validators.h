/* FluentValidation: a request's validators, read into its schema, and whether a route runs them. */
#pragma once

#include "core/dotnet/routes/handler.h"

#define VALIDATES "Validate ValidateAsync ValidateAndThrow ValidateAndThrowAsync"

/* Gives `inputs`, whose members are the route's parameters and its body's members, the rules of the
 * validators of the `bound` types, and of the messages that the handler builds from them. `body` is the C#
 * name of the parameter that takes the body, or NULL. */
void validators_apply(Schema *inputs, Reader *reader, const Handler *handler, const TypedList *bound,
                      const char *body);

/* What applies the DataAnnotations of that handler's inputs. */
Checker annotations_checker(Reader *reader, const Handler *handler);

/* For `Route.validators`. */
Strings validation_names(Reader *reader, const Handler *handler);

/* ---- Between the files that read validators ---- */

/* Says which input each member of a message is made from. */
typedef struct {
    Map inputs; /* C# names by the member's name in lower case: "" for all of them, "?" for none */
} Aliases;

/* The validators whose type argument is that type. */
TypedList validators_of(Reader *reader, const Typed *type);

/* Reads the validator's rules into `object`, which nothing else shares. `aliases` may be NULL. With no
 * `rule_sets`, the rules of every set hold only sometimes. */
void validator_read(Schema *object, Reader *reader, const Typed *validator, const Aliases *aliases,
                    Checker checker, const Strings *rule_sets);
