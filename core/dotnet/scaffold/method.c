#include "core/dotnet/scaffold/method.h"

#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"

void method_line(Method *method, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    str_format(method->out, "%*s", 4 * method->level, "");
    str_vformat(method->out, format, arguments);
    str_add_char(method->out, '\n');
    va_end(arguments);
}

void method_use(Method *method, const char *space)
{
    if (!strings_have(method->usings, space))
        vec_push(method->suite->pool, method->usings, space);
}

const char *method_local(Method *method, const char *wanted)
{
    Pool *pool = method->suite->pool;
    const char *base = cs_local_name(pool, wanted), *name = base;
    for (int number = 2;
         strings_have(&method->locals, name) || text_among(name, "host client request content response body");
         number++)
        name = pool_format(pool, "%s%d", base, number);
    vec_push(pool, &method->locals, name);
    return name;
}
