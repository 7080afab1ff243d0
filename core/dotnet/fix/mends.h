/* The mends of the .NET stack, one for each kind of defect. Each fills in `mend`. */
#pragma once

#include "core/dotnet/fix/source.h"

void mend_response(Mender *mender, Mend *mend);
void mend_result(Editor *editor, Mend *mend);
void mend_skip(Editor *editor, Mend *mend);
void mend_url(Mender *mender, Mend *mend);
void mend_host(Mender *mender, Mend *mend);
