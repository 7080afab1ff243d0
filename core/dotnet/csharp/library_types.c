#include "core/dotnet/csharp/library_types.h"

#include "core/dotnet/csharp/calls.h"

#include <uv.h>

#define MOMENTS "DateTime DateTimeOffset DateOnly TimeOnly"
#define REPOSITORIES "IRepositoryBase IReadRepositoryBase RepositoryBase"
#define RESULTS "ErrorOr IErrorOr Result"
#define COLLECTIONS "<collection>"

/* Where the type comes from. */
typedef enum {
    FROM_NAME,          /* the row's `type` */
    FROM_OWNER,         /* the receiver's type, or the class of a static member */
    FROM_OWNERS_TYPE,   /* the owner's first type argument */
    FROM_ITEM,          /* the receiver's items; a dictionary has none */
    FROM_VALUE,         /* the same, or a dictionary's values */
    FROM_TYPE_ARGUMENT, /* the call's last; the row needs one */
    FROM_FIRST,         /* the call's first argument */
    FROM_SECOND,
    FROM_SELECTOR,  /* what the first argument returns; without one, the items */
    FROM_REPLY,     /* what a mediator answers to the first argument */
    FROM_OWN_REPLY, /* the same for the receiver */
} From;

/* The first row that fits counts. No owners means any, known or not. `wrapper` is a generic type around it
 * all. */
typedef struct {
    const char *owners, *members;
    From from;
    const char *type, *wrapper;
} Row;

static const Row methods[] = {
    {REPOSITORIES, "GetByIdAsync AddAsync FirstOrDefaultAsync SingleOrDefaultAsync", FROM_OWNERS_TYPE, NULL,
     NULL},
    {REPOSITORIES, "ListAsync", FROM_OWNERS_TYPE, NULL, "List"},
    {"IDbContextFactory", "CreateDbContext CreateDbContextAsync", FROM_OWNERS_TYPE, NULL, NULL},
    {"UserManager", "FindByIdAsync FindByEmailAsync FindByNameAsync GetUserAsync", FROM_OWNERS_TYPE, NULL,
     NULL},
    {"UserManager", "GetRolesAsync", FROM_NAME, "string", "List"},
    {"IHttpClientFactory", "CreateClient", FROM_NAME, "HttpClient", NULL},
    {NULL, "CreateProblemDetails CreateValidationProblemDetails", FROM_NAME, "ProblemDetails", NULL},
    {"Against", "Null", FROM_FIRST, NULL, NULL},
    {"Against", "NotFound", FROM_SECOND, NULL, NULL},
    {"Math", "Round Abs Floor Ceiling Truncate Min Max Clamp", FROM_FIRST, NULL, NULL},
    {"Math", "Sqrt Pow", FROM_NAME, "double", NULL},
    {"string String", "Format Join Concat Substring Replace PadLeft PadRight TrimStart TrimEnd", FROM_NAME,
     "string", NULL},
    {"string String", "IsNullOrEmpty IsNullOrWhiteSpace StartsWith EndsWith", FROM_NAME, "bool", NULL},
    {"Convert", "ToBase64String ToHexString ToHexStringLower", FROM_NAME, "string", NULL},
    {MOMENTS " TimeSpan Guid int long double decimal bool",
     "Parse ParseExact NewGuid CreateVersion7 FromDateTime FromUnixTimeSeconds FromUnixTimeMilliseconds "
     "FromDays "
     "FromHours FromMinutes FromSeconds FromMilliseconds AddYears AddMonths AddDays AddHours AddMinutes "
     "AddSeconds "
     "AddMilliseconds ToUniversalTime ToLocalTime",
     FROM_OWNER, NULL, NULL},
    {NULL, "ToUnixTimeSeconds ToUnixTimeMilliseconds LongCount LongCountAsync", FROM_NAME, "long", NULL},
    {NULL, "GetUtcNow GetLocalNow", FROM_NAME, "DateTimeOffset", NULL},
    {NULL, "ConfigureAwait", FROM_OWNER, NULL, NULL},
    {NULL, "Set", FROM_TYPE_ARGUMENT, NULL, "DbSet"},
    {NULL,
     "Map Adapt GetFromJsonAsync ReadFromJsonAsync Deserialize FromResult GetService GetRequiredService "
     "GetRequiredKeyedService Resolve InvokeAsync",
     FROM_TYPE_ARGUMENT, NULL, NULL},
    {NULL, "Empty ProjectTo Cast OfType", FROM_TYPE_ARGUMENT, NULL, "List"},
    {NULL, "FromResult", FROM_FIRST, NULL, NULL},
    {NULL,
     "Where OrderBy OrderByDescending ThenBy ThenByDescending Skip Take Distinct Reverse Concat AsNoTracking "
     "AsTracking AsSplitQuery IgnoreQueryFilters AsEnumerable AsQueryable AsAsyncEnumerable AsReadOnly "
     "Include "
     "ThenInclude ToList ToListAsync ToArray ToArrayAsync ToHashSet FindAll",
     FROM_ITEM, NULL, "List"},
    {NULL, "Select ConvertAll", FROM_SELECTOR, NULL, "List"},
    {NULL, "Sum SumAsync", FROM_SELECTOR, NULL, NULL},
    {NULL,
     "First FirstAsync FirstOrDefault FirstOrDefaultAsync Single SingleAsync SingleOrDefault "
     "SingleOrDefaultAsync Last LastOrDefault Find FindAsync ElementAt",
     FROM_ITEM, NULL, NULL},
    {NULL, "GetValueOrDefault GetOrAdd AddOrUpdate", FROM_VALUE, NULL, NULL},
    {NULL, "ToString ToUpper ToLower ToUpperInvariant ToLowerInvariant Trim Serialize", FROM_NAME, "string",
     NULL},
    {NULL, "Any AnyAsync All AllAsync Contains ContainsKey Equals", FROM_NAME, "bool", NULL},
    {NULL, "Count CountAsync SaveChanges SaveChangesAsync", FROM_NAME, "int", NULL},
    {NULL, "ToDictionary ToDictionaryAsync", FROM_NAME, "IDictionary", NULL},
    {NULL, "Send", FROM_REPLY, NULL, NULL},
    {NULL, "ExecuteAsync", FROM_OWN_REPLY, NULL, NULL},
};

static const Row properties[] = {
    {"Result ErrorOr Lazy IOptions IOptionsSnapshot IOptionsMonitor", "Value CurrentValue", FROM_OWNERS_TYPE,
     NULL, NULL},
    {"SignInManager", "UserManager", FROM_OWNERS_TYPE, NULL, "UserManager"},
    {RESULTS, "FirstError", FROM_NAME, "Error", NULL},
    {RESULTS, "Errors ErrorsOrEmptyList", FROM_NAME, "Error", "List"},
    {COLLECTIONS, "Values", FROM_VALUE, NULL, "List"},
    {COLLECTIONS " string", "Count Length", FROM_NAME, "int", NULL},
    {"string String", "Empty", FROM_NAME, "string", NULL},
    {MOMENTS " TimeSpan Guid", "UtcNow Now Today MinValue MaxValue Zero Empty", FROM_OWNER, NULL, NULL},
    {MOMENTS, "Date UtcDateTime LocalDateTime DateTime", FROM_NAME, "DateTime", NULL},
    {MOMENTS " TimeSpan", "Year Month Day Hour Minute Second DayOfYear DayNumber Days Hours Minutes Seconds",
     FROM_NAME, "int", NULL},
    {MOMENTS " TimeSpan Stopwatch IFormFile", "Ticks ElapsedMilliseconds Length", FROM_NAME, "long", NULL},
    {"IFormFile", "FileName ContentType", FROM_NAME, "string", NULL},
    {"Environment", "MachineName", FROM_NAME, "string", NULL},
    {NULL, "TotalDays TotalHours TotalMinutes TotalSeconds TotalMilliseconds", FROM_NAME, "double", NULL},
    {NULL, "ErrorMessage", FROM_NAME, "string", NULL},
    {NULL, "HasValue", FROM_NAME, "bool", NULL},
};

/* The receiver as one of the row's owners; NULL if it is none. */
static const Typed *owner_for(const Row *row, Expression receiver)
{
    Reader *reader = receiver.frame->reader;
    const Typed *type = typed_of(receiver), *root = typed_root(reader, type);
    if (!type)
        return text_among(name_of(receiver.node), row->owners)
                   ? typed_named(reader->pool, name_of(receiver.node), NULL)
                   : NULL;
    if (text_starts(row->owners, COLLECTIONS) && (typed_is_collection(root) || typed_is_dictionary(root)))
        return root;
    const Typed *owner = typed_as(reader, type, row->owners);
    return owner && !owner->source ? owner : NULL;
}

static const Typed *type_of_selector(Expression call, const Typed *item)
{
    Frame *function = call.node->list.count ? frame_of_function(call, call.node->list.items[0]) : NULL;
    if (!function)
        return call.node->list.count ? NULL : item;
    return function->member->type ? typed_bind(function, function->member->type)
                                  : typed_of((Expression){cs_body(function->member), function});
}

/* The `T` of the message's `IRequest<T>`. */
static const Typed *type_of_reply(Reader *reader, const Typed *message)
{
    const Typed *request = typed_as(reader, message, "IRequest");
    const TypedList all = request ? (TypedList){0} : typed_supertypes(reader, message);
    VEC_EACH (supertype, all)
        if (!request && typed_is(*supertype, "ICommand IQuery"))
            request = *supertype;
    return typed_argument(request, 0);
}

static const Typed *type_from(const Row *row, Expression use, const Typed *owner)
{
    Frame *frame = use.frame;
    const Typed *value = typed_item(frame->reader, owner);
    const Typed *item = typed_is_dictionary(owner) ? NULL : value;
    switch (row->from) {
    case FROM_NAME:
        return typed_named(frame->reader->pool, row->type, NULL);
    case FROM_OWNER:
        return owner;
    case FROM_OWNERS_TYPE:
        return typed_argument(owner, 0);
    case FROM_ITEM:
        return item;
    case FROM_VALUE:
        return value;
    case FROM_TYPE_ARGUMENT:
        return typed_bind(frame, vec_last(use.node->callee->type_arguments));
    case FROM_FIRST:
    case FROM_SECOND:
        return typed_of((Expression){argument_in(&use.node->list, row->from == FROM_SECOND, NULL), frame});
    case FROM_OWN_REPLY:
        return type_of_reply(frame->reader, owner);
    case FROM_SELECTOR:
        return type_of_selector(use, item);
    default:
        return type_of_reply(frame->reader,
                             typed_of((Expression){argument_in(&use.node->list, 0, NULL), frame}));
    }
}

/* From a member's name to its first row. Most names have none. Filled once, then only read. */
static Map first_methods, first_properties;
static Pool *index_pool;

static void index_rows(Map *first, const Row *rows, size_t count)
{
    for (size_t i = count; i-- > 0;) {
        const Strings names = text_split(index_pool, rows[i].members, ' ');
        VEC_EACH (name, names)
            map_put(index_pool, first, *name, &rows[i]);
    }
}

static void index_tables(void)
{
    index_pool = pool_new();
    index_rows(&first_methods, methods, COUNT_OF(methods));
    index_rows(&first_properties, properties, COUNT_OF(properties));
}

const Typed *typed_by_library(Expression use)
{
    const bool called = use.node->kind == CS_CALL;
    const CsNode *name = called ? use.node->callee : use.node;
    const Expression receiver = {name->kind == CS_MEMBER ? name->target : NULL, use.frame};
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, index_tables);
    const Row *row = name_of(name) ? map_get(called ? &first_methods : &first_properties, name->text) : NULL;
    for (const Row *end = called ? methods + COUNT_OF(methods) : properties + COUNT_OF(properties);
         row && row < end; row++) {
        if (!text_among(name->text, row->members) ||
            (row->from == FROM_TYPE_ARGUMENT ? !name->type_arguments : !receiver.node))
            continue;
        const Typed *owner = row->owners ? owner_for(row, receiver) : typed_of(receiver);
        if (row->owners && !owner)
            continue;
        const Typed *type = type_from(row, use, owner);
        return row->wrapper ? typed_named(use.frame->reader->pool, row->wrapper, type) : type;
    }
    return NULL;
}
