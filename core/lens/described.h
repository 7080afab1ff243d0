/* A service's API as its source describes it, in the model of a contract. */
#pragma once

#include "core/lens/facts.h"

/* Its operations have their full paths and share the routes' schemas. Routes of one method and path, such as
 * the versions of an operation, are one operation. It has no `path` and no `root`. */
const Contract *contract_of_service(Pool *pool, const Service *service);
