#include "core/blocker.h"

#include "core/base/str.h"
#include "core/base/text.h"
#include "core/teaching.h"

static Blocker *blocker_new(Pool *pool, const Scan *scan, const char *type, const char *message)
{
    const Optin *optin = &scan->optin;
    const char *microcks = optin->blocker.type ? optin->blocker.value : optin->microcks ? "true" : "false";
    Blocker *blocker = POOL_NEW(pool, Blocker);
    *blocker = (Blocker){.type = type, .message = message};
    const SourceFiles *files = snapshot_files(scan->snapshot);
    blocker->landmark = scan->stacks.count ? scan->stacks.items->shown_by
                        : files->count     ? files->items->path
                                           : NULL;
    vec_push(pool, &blocker->context, (BlockerFact){"microcks", microcks ? microcks : ""});
    vec_push(pool, &blocker->context,
             (BlockerFact){"stack", scan->stacks.count ? scan->stacks.items->name : "unknown"});
    vec_push(pool, &blocker->context, (BlockerFact){"source", optin_source_name(optin->source)});
    return blocker;
}

static void add_unread(Str *message, Pool *pool, const Scan *scan)
{
    if (scan->unread.count)
        str_format(message, " One could be hidden in %s: %s", location_text(pool, scan->unread.items->at),
                   scan->unread.items->reason);
}

static const Blocker *unsupported(const Scan *scan, const Adapter *adapter)
{
    Str message = {0};
    VEC_EACH (stack, scan->stacks)
        str_format(&message, "%s%s (%s)", message.length ? ", " : "Found ", stack->title, stack->shown_by);
    if (scan->stacks.count)
        str_format(&message, ", but only %s has an adapter.", adapter->title);
    else
        str_add(&message, "No known stack was found.");
    str_format(&message, " Run contract-lens in a repository with %s.", adapter->teaching->wanted);
    add_unread(&message, scan->pool, scan);
    return blocker_new(scan->pool, scan, "unsupported_stack", str_finish(&message, scan->pool));
}

static const Blocker *without_service(const Scan *scan)
{
    Str message = {0};
    str_format(&message, "Found %s (%s), but no service: %s", scan->stacks.items->title,
               scan->stacks.items->shown_by, scan->adapter->teaching->no_service);
    add_unread(&message, scan->pool, scan);
    Blocker *blocker =
        blocker_new(scan->pool, scan, "clarification_needed", str_finish(&message, scan->pool));
    if (scan->unread.count)
        blocker->at = scan->unread.items->at;
    return blocker;
}

const Blocker *blocker_find(const Scan *scan, const Adapter *usual)
{
    if (!scan->adapter)
        return unsupported(scan, usual);
    if (!scan->facts.services.count)
        return without_service(scan);
    const OptinBlocker *optin = &scan->optin.blocker;
    if (!optin->type)
        return NULL;
    Blocker *blocker = blocker_new(scan->pool, scan, optin->type, optin->message);
    blocker->at = optin->at;
    return blocker;
}

const char *service_names(Pool *pool, const Scan *scan)
{
    Map first = {0}, shared = {0};
    VEC_EACH (service, scan->facts.services) {
        const char *name = text_lower(pool, service->name);
        map_put(pool, map_get(&first, name) ? &shared : &first, name, service);
    }
    Strings names = {0};
    VEC_EACH (service, scan->facts.services)
        vec_push(pool, &names,
                 map_get(&shared, text_lower(pool, service->name)) ? service->project : service->name);
    return text_join(pool, &names, ", ");
}

const Service *scan_only_service(const Scan *scan, Pool *pool, const Blocker **blocker)
{
    if (scan->selected.count == 1)
        return scan->selected.items[0];
    const char *names = service_names(pool, scan);
    Blocker *choice =
        blocker_new(pool, scan, "clarification_needed",
                    pool_format(pool, "There are several services. Choose one with --service: %s.", names));
    vec_push(pool, &choice->context, (BlockerFact){"services", names});
    *blocker = choice;
    return NULL;
}
