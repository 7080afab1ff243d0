/* The files under core/dotnet/templates, filled in.
 *
 * `{{name}}` stands for a value; a line that holds nothing else goes if the value is empty. The lines between
 * `{{#name}}` and `{{/}}` are kept if that value is set, and after `{{^name}}` if it is not. Sections nest.
 */
#pragma once

#include "core/base/map.h"

/* The template as it is written. */
const char *template_text(Pool *pool, const char *name);

/* `values` maps names to strings, which are not read for further marks. Lines end with "\n". */
const char *template_render(Pool *pool, const char *name, const Map *values);

/* The class OutboundGuard, which needs C# 10 and a nullable context. `OutboundGuard.Install(services)` puts
 * it to work. */
const char *template_outbound_guard(Pool *pool, const char *space);
