/* Responses and Layer 2 results: what can be read from them, and what testing each part says. */
#pragma once

#include "core/dotnet/flow/outside.h"

const Value *part_new(Machine *m, Probe *probe, Facet facet);

/* The same of each response that `response` may be. A parsed body is of the call's last type argument. */
const Value *response_body(Machine *m, const Value *response, const Call *parsed_by);
/* The same responses, as a library's own type. */
const Value *response_as(Machine *m, const Value *response, const char *owner);
void response_claim(Machine *m, const Value *response, ClaimKind kind, int code);
/* Claims what checking it against its contract does: its body, and every header. */
#define EVERY_HEADER "*"
void response_validated(Machine *m, const Value *response);
void response_doubt(Machine *m, const Value *value, const char *reason);

const Value *part_item(Machine *m, const Part *part);

const Value *part_parsed(Machine *m, const Part *part, const Call *call);
const Value *part_call(Machine *m, const Call *call);

/* Whether it is a response or a result as a whole, or its content or headers. */
bool part_is_whole(const Part *part);

/* ---- verdicts.c ---- */

const Condition *part_contains(Machine *m, const Part *part, const Value *wanted);

const Condition *part_is_empty(Machine *m, const Part *part);
const Condition *part_succeeds(Machine *m, const Part *part);

/* The test sets that member, so asserting it afterwards says nothing of the service. */
void part_written(Machine *m, const Part *part, const char *name, const Value *value);
