/* A service's source as the comparison needs it: the versions of one method and path stay apart. */
#pragma once

#include "core/lens/facts.h"

const Contract *contract_by_versions(Pool *pool, const Service *service);

/* 2 of "2", "v2" and "2.1.0"; -1 for NULL, a date, or anything else. */
long major_version(const char *version);

/* Equal for an operation's versions, and whatever its parameters are called. */
const char *operation_key(Pool *pool, const char *method, const char *path);
