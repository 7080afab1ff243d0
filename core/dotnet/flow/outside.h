/* All that the interpreter asks of library/ and hosting/. The files of this folder include no header of
 * theirs, nor of suite/, which only calls in. */
#pragma once

#include "core/dotnet/flow/trace.h"

/* ---- Code without source. Calls and indexers never give NULL. ---- */

const Value *library_call(Machine *m, const Call *call);

/* What a class inherits from a library, or imports from one with `using static`. */
const Value *library_inherited_call(Machine *m, const Call *call, const TypedList *types);
const Value *library_index(Machine *m, const Value *owner, const Value *index);
void library_index_write(Machine *m, const Value *owner, const Value *index, const Value *value);

/* These three give NULL where the member is not known. */
const Value *library_member(Machine *m, const Value *owner, const char *name);
const Value *library_constant(Machine *m, const char *owner, const char *name);
const Value *type_reflect(Machine *m, const Typed *type, const char *name);

/* Sees `owner.name = value`. */
void library_written(Machine *m, const Value *owner, const char *name, const Value *value);

/* What `new` gives where that is no object of its own, such as a Uri; else NULL. */
const Value *library_new(Machine *m, const Typed *type, const Arguments *arguments);

/* Before and as the constructor of the library's class runs, be it the object's own class or a base. */
void library_prepare(Machine *m, Object *object, const Typed *root);
void library_construct(Machine *m, const Value *object, const Typed *root);

/* The URL of a request that a library is putting together. */
const Value *fluent_as_text(Machine *m, const Object *object);

/* ---- The repository's own code ---- */

bool worth_following(Machine *m, Found callee, const Value *self, const Arguments *arguments);

/* Whether the callee is the scaffolded validator. If so, what it checks is claimed, and it need not run. */
bool validator_called(Machine *m, Found callee, const Call *call, const Arguments *arguments);

/* ---- Collections ---- */

/* The items of a list; of anything else, one value that stands for each of its items. */
Values items_of(Machine *m, const Value *collection);

const Value *item_at(Machine *m, const Value *collection, size_t index);
void list_add_all(Machine *m, const Value *list, const Value *more);

/* ---- Parts of responses ---- */

const Value *part_member(Machine *m, const Part *part, const char *name);
const Value *part_indexed(Machine *m, const Part *part, const Value *index);

/* Something computed from the part alone. */
const Value *part_derived(Machine *m, const Part *part, const char *how);

/* The part on some paths and a constant on the others; NULL unless the values are such. */
const Value *part_or_else(Machine *m, const Value *part, const Value *instead);

/* Some test of the part that is not told apart any further. */
const Condition *part_examined(Machine *m, const Part *part);

const Condition *part_equals(Machine *m, const Part *part, const Value *other);
const Condition *part_compared(Machine *m, const Part *part, CsOp op, const Value *other);
const Condition *part_is_null(Machine *m, const Part *part);

/* What it says of the parts that `text` quotes, when that text equals or contains `wanted`. */
const Condition *quotes_compared(Machine *m, const Value *text, const Value *wanted);

/* The part that was written into a stream or a writer; else the value itself. */
const Value *sink_read(const Value *value);

/* ---- Exceptions ---- */

void exception_thrown(Machine *m, const CsNode *exception);
void exception_note(Machine *m, const Value *exception);

/* Whether a catch clause of that type, or of none, takes what a failed assertion throws. */
bool is_assertion_failure(const Typed *type);

/* An exception that exists only where `passed` is false. */
const Value *exception_if_failed(Machine *m, const Condition *passed);

/* The value that a catch clause gets. `passed` is what its try block asserts, which began at `before`. */
const Value *exception_caught(Machine *m, const Typed *type, const Condition *passed, TraceMark before);

/* ---- A start-up ---- */

/* Notes that a start-up has run this method. */
void startup_ran(Machine *m, const CsMember *member, const Value *self);

/* Notes a call of a method whose body a generator writes, which may map routes if it is handed a builder. */
void partial_method_called(Machine *m, const Call *call);

/* How often it has asked which environment it runs in; 0 in a test. */
unsigned environment_questions(const Machine *m);

/* Opens or closes a branch whose condition asked that. */
void environment_branch(Machine *m, bool opens);
