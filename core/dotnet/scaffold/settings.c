/* The settings that a service cannot do without, and that its settings files do not give. */
#include "core/base/path.h"
#include "core/dotnet/csharp/calls.h"
#include "core/dotnet/routes/access/credentials.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/surroundings.h"

enum { DEEPEST_SECTION = 8, DEEPEST_HELPER = 2, DEEPEST_OPTIONS = 3 };

static const char reading_names[] = "Configuration IConfiguration ConfigurationManager GetSection "
                                    "GetRequiredSection GetConnectionString GetEnvironmentVariable "
                                    "BindConfiguration";

/* Aspire's calls that take the name of a connection string. */
static const char naming_calls[] =
    "AddNpgsqlDbContext AddNpgsqlDataSource AddSqlServerDbContext AddSqlServerClient AddMySqlDbContext "
    "AddMySqlDataSource AddMongoDBClient AddRedisClient AddRedisDistributedCache AddRedisOutputCache "
    "AddRabbitMQClient AddCosmosDbContext AddAzureCosmosClient AddOracleDatabaseDbContext "
    "AddAzureServiceBusClient AddAzureBlobClient AddAzureNpgsqlDbContext AddSqliteDbContext";

/* A setting that is read without any test is taken as required if its name holds one of the first, unless it
 * holds one of the second: giving those a value would switch something on. */
static const char needed_words[] = "connectionstring secret signing jwt token key issuer audience baseurl "
                                   "baseaddress baseuri password mail smtp";
static const char switching_words[] = "vault appconfig insights otel otlp sentry seq license licence path "
                                      "file certificate";

/* A number with such a name is of no use at 0. */
static const char measure_words[] = "expir lifetime seconds minutes hours days timeout";

#define NUMBERS "int long short uint double decimal float Int16 Int32 Int64 Double Decimal Single"

/* C# for a text that can be read as one of those types. */
static const Pair typed_values[] = {
    {NUMBERS, "\"60\""},
    {"bool Boolean", "\"false\""},
    {"TimeSpan", "\"00:01:00\""},
    {"Guid", "\"00000000-0000-4000-8000-000000000001\""},
    {"RSA", "HarmlessSettings.RsaKey"},
};

typedef enum { USE_PLAIN, USE_OPTIONAL, USE_REQUIRED } Use;

typedef struct {
    Suite *suite;
    Frame *frame;
    const CsNode *body;
    Map *optional; /* the keys whose absence the member has tested for so far */
    int helpers;   /* how many calls deep it is */
} Reading;

static void note_given(Suite *suite, const Doc *section, const char *prefix)
{
    VEC_EACH (entry, doc_as(section, DOC_MAP)->entries) {
        const char *key = pool_format(suite->pool, "%s%s", prefix, entry->key), *value = entry->value->text;
        if (entry->value->kind == DOC_MAP)
            note_given(suite, entry->value, pool_format(suite->pool, "%s:", key));
        const bool blank = entry->value->kind == DOC_NULL || (value && strchr("<#${_", *value));
        map_put(suite->pool, &suite->given_settings, text_lower(suite->pool, key), blank ? NULL : key);
    }
}

const Doc *service_settings(Suite *suite, size_t index)
{
    static const char *const names[SETTINGS_FILES] = {"appsettings.json", "appsettings.Development.json"};
    const char *path = path_resolve(suite->pool, suite->detail->project->folder, names[index]);
    const char *text = suite_read(suite, path);
    Error error = {0};
    const Doc *settings = text ? doc_parse_json(suite->pool, path, text, strlen(text), &error) : NULL;
    error_done(&error);
    return settings;
}

/* `type` is what the text is read as, or NULL. */
static void require_as(Suite *suite, const char *key, Use use, const char *type)
{
    Pool *pool = suite->pool;
    const char *lower = key ? text_lower(pool, key) : NULL;
    if (!key || !*key || strstr(key, HOLE) || use == USE_OPTIONAL || map_get(&suite->given_settings, lower))
        return;
    const char *value = NULL;
    for (size_t i = 0; i < COUNT_OF(typed_values); i++)
        value = text_among(type, typed_values[i].name) ? typed_values[i].value : value;
    const bool sounds_needed = text_among(type, NUMBERS) ? has_any_part(lower, measure_words)
                                                         : !value && has_any_part(lower, needed_words) &&
                                                               !has_any_part(lower, switching_words);
    if (use != USE_REQUIRED && !sounds_needed)
        return;
    if (value)
        vec_push(pool, &suite->preparations,
                 pool_format(pool, "Settings.Default(%s, %s);", cs_string_literal(pool, key), value));
    else
        support_add_preparation(suite, "Settings.Require", key);
}

static void require(Suite *suite, const char *key, Use use)
{
    require_as(suite, key, use, NULL);
}

static const char *below(Pool *pool, const char *section, const char *name)
{
    return !section || !name ? NULL : *section ? pool_format(pool, "%s:%s", section, name) : name;
}

static const char *text_argument(Frame *frame, const CsNode *call)
{
    const CsNode *argument = argument_in(&call->list, 0, NULL);
    return argument ? text_of((Expression){argument, frame}) : NULL;
}

/* The key of the section that the expression gives: "" for the root, NULL if it is no configuration. */
static const char *section_of(Expression expression, int depth)
{
    if (!expression.node || depth > DEEPEST_SECTION)
        return NULL;
    const Expression behind = expression_behind(expression);
    const char *name = name_of(behind.node);
    if (behind.node->kind == CS_CALL && text_among(name, "GetSection GetRequiredSection"))
        return below(behind.frame->reader->pool,
                     section_of((Expression){behind.node->callee->target, behind.frame}, depth + 1),
                     text_argument(behind.frame, behind.node));
    return text_is(name, "Configuration") ||
                   typed_is(typed_of(expression), "IConfiguration IConfigurationRoot ConfigurationManager")
               ? ""
               : NULL;
}

/* ---- What the code does when a setting is absent ---- */

typedef struct {
    const CsNode *node; /* the reading */
    const char *local;  /* that it is kept in; may be NULL */
    bool found;
    Use use;
    const char *parsed_as; /* may be NULL */
} Search;

static bool find_reading(void *context, const CsNode *node)
{
    Search *search = context;
    search->found |= node == search->node || (node->kind == CS_NAME && text_is(node->text, search->local));
    return !search->found && node->kind != CS_AWAIT; /* what is awaited is another value */
}

static bool holds_reading(Search search, const CsNode *node)
{
    search.found = false;
    walk_nodes(node, find_reading, &search);
    return search.found;
}

static bool find_throw(void *found, const CsNode *node)
{
    *(bool *)found |= node->kind == CS_THROW;
    return node->kind == CS_BLOCK;
}

/* As its first argument. `Convert.ToInt32` does take one, and gives a 0 that is of no use. */
static bool takes_no_null(const CsNode *node)
{
    if (node->kind == CS_NEW)
        return node->type && text_among(node->type->name, "Uri Guid MailAddress");
    const char *name = node->kind == CS_CALL ? name_of(node) : NULL;
    return text_starts(name, "ThrowIfNull") ||
           text_among(name, "Null NullOrEmpty NullOrWhiteSpace Parse GetBytes FromBase64String WithOrigins "
                            "ImportFromPem ToInt32 ToInt64 ToDouble");
}

static bool judge_use(void *context, const CsNode *node)
{
    Search *search = context;
    if (node->kind == CS_DECLARE && node->value == search->node)
        search->local = node->text;
    const bool tests = node->kind == CS_IF || node->kind == CS_CONDITIONAL ||
                       (node->kind == CS_BINARY && node->op == CS_OP_COALESCE);
    if (search->use == USE_PLAIN && tests && holds_reading(*search, node->first)) {
        bool throws = false;
        walk_nodes(node->second, find_throw, &throws);
        walk_nodes(node->third, find_throw, &throws);
        search->use = throws ? USE_REQUIRED : USE_OPTIONAL;
    } else if (search->use == USE_PLAIN && takes_no_null(node) &&
               holds_reading(*search, argument_in(&node->list, 0, NULL))) {
        search->use = USE_REQUIRED;
        search->parsed_as = text_is(name_of(node), "ImportFromPem") ? "RSA" : type_parsed_by(node);
    } else if (search->use == USE_PLAIN && node->kind == CS_MEMBER && !node->conditional &&
               node->target == search->node) {
        search->use = USE_REQUIRED;
    }
    return search->use == USE_PLAIN;
}

static Search search_use(const Reading *reading, const CsNode *node)
{
    Search search = {.node = node};
    walk_nodes(reading->body, judge_use, &search);
    const char *text = suite_read(reading->suite, reading->frame->scope.decl->file->path);
    const bool forgiven =
        text && node->end < strlen(text) && text[node->end] == '!' && text[node->end + 1] != '=';
    search.use = search.use == USE_PLAIN && forgiven ? USE_REQUIRED : search.use;
    return search;
}

static Use use_of(const Reading *reading, const CsNode *node)
{
    return search_use(reading, node).use;
}

/* ---- Where settings are read ---- */

static bool has_default(const CsMember *property)
{
    const CsNode *value = property->initializer;
    return value && value->kind != CS_NULL && !text_is(value->text, "Empty") &&
           !(value->kind == CS_STRING && !*value->text);
}

/* The members of a class that a section is bound to. The host fills in those that have rules by itself. */
static void require_members(const Reading *reading, const char *section, const Typed *type, Use use,
                            int depth)
{
    Suite *suite = reading->suite;
    if (!section || !type || !type->source || use == USE_OPTIONAL || depth > DEEPEST_OPTIONS)
        return;
    if (map_get(&suite->given_settings, text_lower(suite->pool, section)))
        use = USE_PLAIN;
    VEC_EACH (part, type->source->parts) {
        Frame *frame = frame_new(reading->frame->reader, (CsScope){type->source->project, *part}, NULL);
        VEC_EACH (item, (*part)->members) {
            const CsMember *member = *item;
            if (member->kind != CS_PROPERTY || member->modifiers & CS_STATIC || cs_has_body(member) ||
                !member->type)
                continue;
            const char *key = below(suite->pool, section, member->name), *kind = member->type->name;
            const Use own = member->type->nullable ? USE_PLAIN : use;
            if (text_is(kind, "string") && !has_default(member))
                require(suite, key, own);
            else if (text_among(kind, NUMBERS) && !member->initializer && !member->type->nullable)
                require_as(suite, key, USE_PLAIN, kind);
            else if (!member->type->nullable)
                require_members(reading, key, typed_bind(frame, member->type), own, depth + 1);
        }
        if ((*part)->primary)
            VEC_EACH (parameter, (*part)->primary->parameters)
                if (parameter->type && text_is(parameter->type->name, "string") && !parameter->default_value)
                    require(suite, below(suite->pool, section, parameter->name), use);
    }
}

/* `Get<T>()` leaves a list null unless it has an item: T itself, or a member of it. */
static void require_items(const Reading *reading, const char *key, const Typed *type)
{
    Suite *suite = reading->suite;
    if (!type || map_get(&suite->given_settings, text_lower(suite->pool, key)))
        return;
    if (typed_is_collection(type) && typed_is(typed_argument(type, 0), "string"))
        require(suite, below(suite->pool, key, "0"), USE_REQUIRED);
    for (uint32_t i = 0; type->source && i < type->source->parts.count; i++)
        VEC_EACH (member, type->source->parts.items[i]->members)
            if ((*member)->kind == CS_PROPERTY && (*member)->type && (*member)->type->arguments.count &&
                !cs_has_body(*member) && text_is((*member)->type->arguments.items[0]->name, "string"))
                require_items(reading, below(suite->pool, key, (*member)->name),
                              typed_bind(reading->frame, (*member)->type));
}

/* The type argument of the call, or of the nearest one that it is chained on. */
static const Typed *chained_type(Frame *frame, const CsNode *call)
{
    for (; call && call->kind == CS_CALL && call->callee->kind == CS_MEMBER; call = call->callee->target)
        if (call->callee->type_arguments && call->callee->type_arguments->count)
            return typed_bind(frame, call->callee->type_arguments->items[0]);
    return NULL;
}

static void read_binding(const Reading *reading, const CsNode *call, const char *name)
{
    Frame *frame = reading->frame;
    const char *own = section_of((Expression){call->callee->target, frame}, 0);
    const CsNode *last = call->list.count ? vec_last(&call->list)->value : NULL;
    if (own && text_is(name, "Get") && use_of(reading, call) != USE_OPTIONAL)
        require_items(reading, own, chained_type(frame, call));
    if (text_is(name, "BindConfiguration"))
        require_members(reading, text_argument(frame, call), chained_type(frame, call), USE_PLAIN, 0);
    else if (own && text_is(name, "Get"))
        require_members(reading, own, chained_type(frame, call),
                        text_is(name_of(call->callee->target), "GetRequiredSection") ? USE_REQUIRED
                                                                                     : use_of(reading, call),
                        0);
    else if (own && last)
        require_members(reading,
                        call->list.count > 1 ? below(reading->suite->pool, own, text_argument(frame, call))
                                             : own,
                        typed_of((Expression){last, frame}), USE_PLAIN, 0);
    else if (last)
        require_members(reading, section_of((Expression){last, frame}, 0), chained_type(frame, call),
                        text_is(name_of(last), "GetRequiredSection") ? USE_REQUIRED : USE_PLAIN, 0);
}

/* The key of the one setting that the node reads, or NULL. */
static const char *key_read_by(Frame *frame, const CsNode *node)
{
    Pool *pool = frame->reader->pool;
    const char *name = name_of(node);
    if (node->kind == CS_INDEX)
        return below(pool, section_of((Expression){node->target, frame}, 0), text_argument(frame, node));
    if (node->kind == CS_MEMBER && text_is(name, "Value") && node->target && node->target->kind == CS_CALL)
        return section_of((Expression){node->target, frame}, 0);
    if (node->kind != CS_CALL || node->list.count != 1)
        return NULL;
    if (text_is(name, "GetConnectionString"))
        return below(pool, "ConnectionStrings", text_argument(frame, node));
    if (text_is(name, "GetEnvironmentVariable"))
        return text_argument(frame, node);
    return text_among(name, "GetValue GetRequiredValue")
               ? below(pool, section_of((Expression){node->callee->target, frame}, 0),
                       text_argument(frame, node))
               : NULL;
}

static void read_key(const Reading *reading, const CsNode *node, const char *key)
{
    const Search search = search_use(reading, node);
    if (search.use == USE_OPTIONAL)
        map_put(reading->suite->pool, reading->optional, key, key);
    const CsTypeRefs *types = node->kind == CS_CALL ? node->callee->type_arguments : NULL;
    if (!map_get(reading->optional, key))
        require_as(reading->suite, key,
                   text_is(name_of(node), "GetRequiredValue") ? USE_REQUIRED : search.use,
                   types && types->count && !search.parsed_as ? types->items[0]->name : search.parsed_as);
}

/* Microsoft.Identity.Web throws on every request without these. */
static void read_entra_section(const Reading *reading, const CsNode *call)
{
    static const char *const names[] = {"Instance", "TenantId", "ClientId"};
    Frame *frame = reading->frame;
    const char *section = section_of((Expression){argument_in(&call->list, 0, NULL), frame}, 0);
    const char *named = text_of((Expression){argument_in(&call->list, 1, "configSectionName"), frame});
    section = !section || *section ? section : named ? named : "AzureAd";
    for (size_t i = 0; i < COUNT_OF(names); i++)
        require(reading->suite, below(reading->suite->pool, section, names[i]), USE_REQUIRED);
}

static bool read_node(void *context, const CsNode *node);

/* A helper of the service's own, such as `settings.Demand("Key")`, reads what its caller names. */
static void read_helper(const Reading *reading, const CsNode *call)
{
    bool names = call->callee->type_arguments != NULL;
    VEC_EACH (argument, call->list)
        names = names || (*argument)->value->kind == CS_STRING ||
                text_has(name_of((*argument)->value), "Section");
    Frame *helper = names && reading->helpers < DEEPEST_HELPER
                        ? frame_as_declared((Expression){call, reading->frame})
                        : NULL;
    if (!helper || !helper->member || !cs_has_body(helper->member))
        return;
    Reading inner = {reading->suite, helper, cs_body(helper->member), &(Map){0}, reading->helpers + 1};
    walk_nodes(inner.body, read_node, &inner);
}

static bool read_node(void *context, const CsNode *node)
{
    Reading *reading = context;
    if (node->kind == CS_LAMBDA || node->kind == CS_FUNCTION) {
        Reading inner = {reading->suite, frame_inside(reading->frame, node->function),
                         cs_body(node->function), reading->optional, reading->helpers};
        walk_nodes(inner.body, read_node, &inner);
        return false;
    }
    reading->frame->reader->steps = HANDLER_STEPS;
    const char *name = node->kind == CS_CALL && node->callee->kind == CS_MEMBER ? name_of(node) : NULL;
    const char *key = key_read_by(reading->frame, node);
    if (key)
        read_key(reading, node, key);
    else if (text_among(name, "Get Bind BindConfiguration Configure"))
        read_binding(reading, node, name);
    else if (text_starts(name, "AddMicrosoftIdentityWeb"))
        read_entra_section(reading, node);
    else if (node->kind == CS_CALL)
        read_helper(reading, node);
    return true;
}

static void read_file(Suite *suite, const Project *project, const CsFile *file)
{
    Reader reader = {.pool = suite->pool, .program = suite->workspace->program, .steps = HANDLER_STEPS};
    VEC_EACH (decl, file->decls) {
        if (cs_is_a(reader.program, cs_type_of(reader.program, project, *decl),
                    "IDesignTimeDbContextFactory"))
            continue;
        VEC_EACH (member, (*decl)->members) {
            Reading reading = {suite, frame_new(&reader, (CsScope){project, *decl}, *member),
                               cs_has_body(*member) ? cs_body(*member) : (*member)->initializer, &(Map){0},
                               0};
            walk_nodes(reading.body, read_node, &reading);
        }
    }
}

static void study_required_settings(Suite *suite)
{
    for (size_t i = 0; i < SETTINGS_FILES; i++)
        note_given(suite, service_settings(suite, i), "");
    service_files_using(suite, reading_names, read_file);
    VEC_EACH (call, suite->detail->startup->calls)
        if (text_among(call->name, naming_calls) && call->texts.count && !text_has(call->texts.items[0], "="))
            require(suite, below(suite->pool, "ConnectionStrings", call->texts.items[0]), USE_REQUIRED);
}

void suite_study_settings(Suite *suite)
{
    study_required_settings(suite);
    study_stand_ins(suite);
}
