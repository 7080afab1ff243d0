/* Senders and requests of Flurl, RestSharp, FluentRest and Kiota: objects of ROLE_FLUENT. A function that
 * gives a value gives NULL for what the tables do not know. */
#pragma once

#include "core/dotnet/flow/library/library.h"

void fluent_construct(Machine *m, const Value *value);
const Value *fluent_member(Machine *m, const Value *value, const char *name);
void fluent_written(Machine *m, Object *object, const char *name, const Value *value);
const Value *fluent_call(Machine *m, const Call *call);

/* Flurl's extensions of a string, and FluentRest's of an HttpClient. */
const Value *fluent_call_on_url(Machine *m, const Call *call);
const Value *fluent_call_on_client(Machine *m, const Call *call);

/* The HttpClient that the value is, or sends through. */
const Value *fluent_client(Machine *m, const Value *value);
