/* How a suite holds each response to the contract: the statement in a test, and the files behind it. */
#pragma once

#include "core/dotnet/scaffold/suite.h"

#define SCHEMA_PACKAGE "JsonSchema.Net"
#define SCHEMA_VERSION "7.4.0" /* MIT; 8 clashes with the Humanizer of EF Core's design package */
#define YAML_PACKAGE "YamlDotNet"
#define YAML_VERSION "16.3.0"

/* The templates that make up the class ContractValidator. They need `namespace`, and those two packages. */
#define VALIDATOR_FILES "ContractDocument.cs ContractSchema.cs ContractValidator.cs"

/* The statement that checks `response`; NULL where the contract does not declare that response. */
const char *contract_assertion(Suite *suite, const TestCase *test);

/* Plans Support/Contract.cs, the validator, its packages and the pinned contract, if the plan `adds` tests.
 * Call it after the tests are written, and before the project is. */
void contract_write(Suite *suite, bool adds);

/* The path of the contract that the suite's tests are held to, unless they name another. */
const char *contract_document(Suite *suite);
