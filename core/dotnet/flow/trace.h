/* What one test does, noted as it runs. Each function does nothing in a start-up. */
#pragma once

#include "core/dotnet/flow/machine.h"

/* A `throw`, and the condition right around it. */
typedef struct {
    const Value *exception;
    const Condition *condition;
} Throw;

typedef struct Trace {
    VEC(Probe *) probes;
    Targets targets;
    VEC(Throw) throws;
    Map fixtures;      /* by type */
    Values to_dispose; /* every object of the tests' own classes */
    Values factories;
    VEC(Host *) hosts;
    Host *starting; /* the host whose factory is configuring it */
    VEC(const CsFile *) files;
    const Value *in_handler; /* the response that a handler's `base.SendAsync` gives; or NULL */
    Doubt lost;              /* its last request, if the client of that cannot be followed */
    const char *skipped;     /* why it never runs to its end */
    Escapes skips;           /* under which it skips itself */
    const Value *scenario;   /* the container that its Gherkin steps share; or NULL */
    bool verifies_mock;
    bool out_of_process; /* it has sent a request over the network */
    bool closing;        /* in its tear-down, where requests only clean up */
} Trace;

Probe *trace_probe(Machine *m);

/* How far the test has come. */
typedef struct {
    uint32_t probes, throws;
} TraceMark;
TraceMark trace_mark(const Machine *m);

/* The latest probe, if it is newer than the mark; else NULL. */
Probe *trace_probe_since(const Machine *m, TraceMark mark);

/* Notes the file of a member that the test uses, if it is one of the tests' own. */
void trace_file(Machine *m, Found used);

/* The calls from the test down to here, and the line of the test's own that leads here. */
Sites trace_trail(Machine *m, Location *at);

/* Notes each address that the value may be. With a `doubt` in the target, a live one is no more than that. */
void trace_target(Machine *m, Target target, const Value *address);
void targets_add(Targets *targets, Machine *m, Target target, const Value *address);

/* The same for one address and a target that has its place; false if the value is no address. */
bool target_aim(Target *target, Pool *pool, const Value *text);
