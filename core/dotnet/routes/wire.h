/* How the serializer, System.Text.Json or Newtonsoft, names members and which it leaves out. */
#pragma once

#include "core/dotnet/routes/schemas.h"

/* NULL where the policy is not known. */
const char *name_by_policy(Pool *pool, Naming naming, const char *name);

/* The policy that an expression such as `JsonNamingPolicy.SnakeCaseLower` or a contract resolver stands for.
 */
Naming naming_of(Expression given);

/* Reads what an option, such as the naming policy or the contract resolver, is set to. */
void wire_read_option(JsonSettings *json, const char *option, Expression given);

/* Notes a converter that is added to the options. */
void wire_read_converter(JsonSettings *json, Expression converter);

/* The first attribute with one of those names that this serializer heeds; both have some of the same name. */
const Attribute *wire_attribute(const JsonSettings *json, const Attributes *attributes, const char *names);

/* `owner` holds the attributes of the property's class. */
bool wire_has_member(const JsonSettings *json, const Attributes *owner, const Property *property);

/* NULL where the naming policy is not known. */
const char *wire_name(Pool *pool, const JsonSettings *json, const Attributes *owner,
                      const Property *property);

/* Whether a response may lack the member. */
bool wire_may_omit(const JsonSettings *json, const Attributes *owner, const Property *property,
                   bool nullable);

/* Whether the serializer itself refuses a request that lacks the member. */
bool wire_demands(const JsonSettings *json, const Property *property);

/* The values of an enum as a list; NULL where they cannot all be told, or may be combined. */
const Doc *wire_enum_values(Reader *reader, const JsonSettings *json, const Typed *type, bool as_text);
