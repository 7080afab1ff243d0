/* Schemas as JSON Schema, with the named ones gathered as the components of a document. */
#pragma once

#include "core/openapi/schema.h"

typedef struct Components Components;
Components *components_new(Pool *pool);

/* The schema as it stands at its use. Its references get their text in components_finish(). A name that a
 * request and a response both want goes to the response. */
const Doc *components_write(Components *components, const Schema *schema, bool of_request);

/* The map of named schemas: those of `existing`, which may be NULL, and each distinct new one. */
const Doc *components_finish(Components *components, const Doc *existing);
