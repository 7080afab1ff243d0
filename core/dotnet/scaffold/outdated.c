#include "core/dotnet/scaffold/outdated.h"

#include "core/base/text.h"

/* Support files that a later release has mended, by the fingerprint of the text that was written. Today's
 * must compile beside any earlier form of the others, since an edited one stays. */
static const struct {
    const char *name;
    uint32_t fingerprint;
    const char *sign,
        *lack; /* a word that only the mended one holds, and what one without it lacks; or NULL */
} outdated[] = {
    {"HarmlessSettings.cs", 0x7572C5A3, NULL, NULL},
    {"NetworkGuard.cs", 0x29A842BC, "NativeDrivers", "a native driver can reach its server"},
    {"Sandbox.cs", 0xB35CE52C, NULL, NULL}, /* as written for .NET 8 */
    {"Sandbox.cs", 0xEC3D5977, "AsService", "a context that a test opens to add a row can reach its server"},
    {"StandIns.cs", 0x9DE1BC71, NULL, NULL},
    {"StaticFields.cs", 0xBB490318, "FieldsOf", "an item that one test changes stays changed for the next"},
};

/* FNV-1a of all that follows the namespace, whatever the line ends. */
static uint32_t fingerprint_of(const char *text)
{
    const char *space = strstr(text, "\nnamespace "), *rest = space ? strchr(space + 1, '\n') : NULL;
    uint32_t hash = 2166136261U;
    for (; rest && *rest; rest++)
        hash = *rest == '\r' ? hash : (hash ^ (unsigned char)*rest) * 16777619U;
    return hash;
}

bool is_outdated(const Suite *suite, const char *name, const char *text)
{
    const char *lack = NULL;
    for (size_t i = 0; i < COUNT_OF(outdated); i++) {
        if (!text_is(outdated[i].name, name))
            continue;
        if (outdated[i].fingerprint == fingerprint_of(text))
            return true;
        lack = outdated[i].sign && !text_has(text, outdated[i].sign) ? outdated[i].lack : lack;
    }
    if (lack)
        scaffold_note(suite->result, suite->pool,
                      "Your edited " SUPPORT_FOLDER
                      "/%s is kept, and so %s. Delete it, scaffold again and repeat your edits.",
                      name, lack);
    return false;
}
