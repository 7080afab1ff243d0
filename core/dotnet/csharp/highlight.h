/* Colours for C#, from its tokens alone, so that a fragment or a half-typed file reads as well as a whole
 * one.
 */
#pragma once

#include "core/teaching.h"

HighlightSpans highlight_csharp(Pool *pool, const char *text, size_t size);
