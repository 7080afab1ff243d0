#include "core/scaffold/actions.h"

#include "core/base/str.h"
#include "core/base/text.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"

static const char *path_key(Pool *pool, const char *method, const Request *request, size_t length)
{
    Str key = {0};
    while (length && request->path[length - 1] == '/')
        length--;
    str_format(&key, "%s %s", method, request->base_path);
    bool in_braces = false;
    for (size_t i = 0; i < length; i++) {
        in_braces = request->path[i] == '{' || (in_braces && request->path[i] != '}');
        if (!in_braces)
            str_add_char(&key, request->path[i]);
    }
    return text_lower(pool, str_finish(&key, pool));
}

static void note_collections(Catalog *catalog, const Condition *condition)
{
    VEC_EACH (part, condition->parts)
        note_collections(catalog, *part);
    if (condition->kind != WHEN_FOUND || !condition->lookup->within.name)
        return;
    const Collection asked = condition->lookup->within;
    VEC_EACH (known, catalog->collections)
        if (text_is(known->holder, asked.holder) && text_is(known->name, asked.name))
            return;
    vec_push(catalog->pool, &catalog->collections, asked);
}

Action *catalog_add(Catalog *catalog, const Promise *promise, const char *base_path)
{
    static const Behaviour unseen = {0};
    Pool *pool = catalog->pool;
    Traits *traits = catalog->traits;
    Action *action = POOL_NEW(pool, Action);
    *action =
        (Action){.promise = *promise,
                 .request = request_new(pool, promise, base_path, NULL, 0),
                 .behaviour = promise->route ? traits->behaviour(traits, promise->route) : &unseen,
                 .admission = promise->route ? traits->admission(traits, promise->route) : (Admission){0}};
    vec_push(pool, &catalog->actions, action);
    VEC_EACH (exit, action->behaviour->exits)
        note_collections(catalog, exit->when);
    const Request *request = &action->request;
    map_put(pool, &catalog->by_path, path_key(pool, request->method, request, strlen(request->path)), action);
    return action;
}

const Action *catalog_at(const Catalog *catalog, const char *method, const Request *request, size_t length)
{
    const Action *action = map_get(&catalog->by_path, path_key(catalog->pool, method, request, length));
    return action && action->expect.status ? action : NULL;
}

const Entity *traits_entity(const Traits *traits, const char *name)
{
    VEC_EACH (entity, traits->entities)
        if (text_is(entity->name, name))
            return entity;
    return NULL;
}

/* The last segment that is no parameter, or the one that many before it; "" if there is none. */
static const char *literal_segment(Pool *pool, const char *path, unsigned before)
{
    const Strings segments = text_split(pool, path, '/');
    for (uint32_t i = segments.count; i-- > 0;)
        if (*segments.items[i] != '{' && !before--)
            return segments.items[i];
    return "";
}

static const char *collection_noun(Pool *pool, const Action *action)
{
    const char *last = literal_segment(pool, action->request.path, 0);
    const bool verb = text_among(text_lower(pool, last), "create add new register");
    return word_singular(pool, verb ? literal_segment(pool, action->request.path, 1) : last);
}

/* ---- Creators ---- */

static bool can_create(const Action *action)
{
    return action->expect.status / 100 == 2 && text_among(action->request.method, "POST PUT");
}

/* How surely the action is the way to make one; 0 if it is not. */
static int creator_score(Pool *pool, const Action *action, const char *name)
{
    if (!can_create(action))
        return 0;
    const char *noun = collection_noun(pool, action);
    const bool post = text_is(action->request.method, "POST");
    const bool named = words_overlap(name, noun) || words_overlap(entity_noun(pool, name), noun);
    const bool creates = strings_have(&action->behaviour->creates, name);
    if (!creates && !(post && named && !text_ends(action->request.path, "}")))
        return 0;
    const int parameters = (int)path_parameters(pool, action->request.path).count;
    const bool chiefly = creates && text_is(action->behaviour->creates.items[0], name);
    return 20 + 16 * creates + 6 * chiefly + 8 * named + 8 * words_same(noun, name) + 4 * post +
           4 * !action->behaviour->obstacle + 2 * (action->expect.status == 201) -
           (parameters < 9 ? parameters : 9);
}

static const Action *best_creator(const Catalog *catalog, const char *name, Container container,
                                  const Action *except)
{
    const Action *best = NULL;
    int best_score = 0;
    VEC_EACH (action, catalog->actions) {
        const int score = *action == except || behaviour_keeps_elsewhere((*action)->behaviour, container)
                              ? 0
                              : creator_score(catalog->pool, *action, name);
        best = score > best_score ? *action : best;
        best_score = score > best_score ? score : best_score;
    }
    return best;
}

static const Action *creator_named(Catalog *catalog, const char *name)
{
    static const Action none = {0};
    const Action *best = map_get(&catalog->creators, name);
    if (!best) {
        best = best_creator(catalog, name, (Container){0}, NULL);
        best = best ? best : &none;
        map_put(catalog->pool, &catalog->creators, name, best);
    }
    return best == &none ? NULL : best;
}

Resource resource_of_entity(Catalog *catalog, const char *entity)
{
    return (Resource){entity ? creator_named(catalog, entity) : NULL, entity};
}

Resource resource_of_lookup(Catalog *catalog, const Lookup *lookup)
{
    Resource resource = resource_of_entity(catalog, lookup->entity);
    if (resource.creator && behaviour_keeps_elsewhere(resource.creator->behaviour, lookup->container))
        resource.creator = best_creator(catalog, lookup->entity, lookup->container, NULL);
    return resource;
}

Resource resource_made_otherwise(const Catalog *catalog, Resource resource)
{
    const Action *next = best_creator(catalog, resource.entity, (Container){0}, resource.creator);
    return (Resource){next && strings_have(&next->behaviour->creates, resource.entity) ? next : NULL,
                      resource.entity};
}

/* The entity that a word such as the "list" of `listId` stands for; or NULL. */
static const char *entity_called(const Catalog *catalog, const char *word)
{
    const char *found = NULL;
    VEC_EACH (entity, catalog->traits->entities)
        if (words_same(entity->name, word) ||
            (!found && (words_overlap(entity->name, word) ||
                        words_overlap(entity_noun(catalog->pool, entity->name), word))))
            found = entity->name;
    return found;
}

Resource resource_of_creator(Catalog *catalog, const Action *creator)
{
    const char *noun = collection_noun(catalog->pool, creator);
    VEC_EACH (entity, creator->behaviour->creates)
        if (words_overlap(*entity, noun) || words_overlap(entity_noun(catalog->pool, *entity), noun))
            return (Resource){creator, *entity};
    return (Resource){creator, creator->behaviour->creates.count ? creator->behaviour->creates.items[0]
                                                                 : entity_called(catalog, noun)};
}

static Resource resource_called(Catalog *catalog, const char *word)
{
    if (!*word)
        return (Resource){0};
    if (entity_called(catalog, word))
        return resource_of_entity(catalog, entity_called(catalog, word));
    const Action *creator = creator_named(catalog, word);
    return creator ? resource_of_creator(catalog, creator) : (Resource){0};
}

/* ---- What an input names ---- */

/* As a foreign key does, or a part of a link table's key: the `tagId` of a `PostTag`. */
static bool names_other_entity(const Catalog *catalog, const char *key, const char *entity)
{
    const char *word = name_is_id(key) ? name_identified(catalog->pool, key) : "";
    const Entity *own = traits_entity(catalog->traits, entity);
    if (!own || words_same(own->key, key) || words_end_with(word, entity))
        return false;
    bool is_field = false;
    VEC_EACH (field, own->fields)
        is_field |= own->key && words_same(*field, key);
    VEC_EACH (other, catalog->traits->entities)
        if (other != own && (text_has(entity, other->name) ? words_end_with(word, other->name)
                                                           : is_field && words_same(word, other->name)))
            return true;
    return false;
}

bool key_is_own(const Catalog *catalog, const Lookup *lookup, const LookupKey *key)
{
    Pool *pool = catalog->pool;
    const char *other = key->field && name_is_id(key->field) ? name_identified(pool, key->field) : "";
    return (!*other || !lookup->entity || entity_is_called(pool, lookup->entity, other)) &&
           !names_other_entity(catalog, key->field ? key->field : input_leaf(key->input), lookup->entity);
}

/* The POST on the collection above a path's parameter. */
static const Action *creator_above(Catalog *catalog, const Action *action, Input input)
{
    const Request *request = &action->request;
    const char *name = request_name_of(catalog->pool, request, input);
    const char *open = strstr(request->path, pool_format(catalog->pool, "{%s}", name));
    return open && input_in_path(input) ? catalog_at(catalog, "POST", request, (size_t)(open - request->path))
                                        : NULL;
}

/* What the first search by that input finds, or else what a search takes it to refer to. */
static Resource resource_searched(Catalog *catalog, const Action *action, Input input, const char **field)
{
    Pool *pool = catalog->pool;
    const char *referred = NULL, *held_in = NULL;
    const Lookup *referring = NULL;
    input.name = request_name_of(pool, &action->request, input);
    VEC_EACH (lookup, action->behaviour->lookups) {
        VEC_EACH (key, (*lookup)->keys) {
            Input searched = key->input;
            searched.name = request_name_of(pool, &action->request, searched);
            if (!input_is(searched, input) || (*lookup)->inserts || !(*lookup)->entity ||
                (!key->field && (*lookup)->keys.count > 1))
                continue;
            if (key_is_own(catalog, *lookup, key)) {
                *field = key->field;
                return resource_of_lookup(catalog, *lookup);
            }
            if (referred)
                continue;
            referred = name_identified(pool, key->field ? key->field : input_leaf(input));
            referring = *lookup;
            held_in = key->field;
        }
    }
    const Resource resource = referred ? resource_called(catalog, referred) : (Resource){0};
    if (resource.creator || resource.entity || !held_in || !input_in_path(input) ||
        !text_is(action->request.method, "DELETE"))
        return resource;

    /* A link that is to be removed knows what it refers to, such as a user. */
    *field = held_in;
    return resource_of_lookup(catalog, referring);
}

Resource resource_of_input(Catalog *catalog, const Action *action, Input input, const char **field)
{
    Pool *pool = catalog->pool;
    *field = NULL;
    Resource resource = resource_searched(catalog, action, input, field);
    const Action *above = creator_above(catalog, action, input);
    const bool makes_other = above && resource.creator && above->behaviour->creates.count &&
                             !strings_have(&above->behaviour->creates, resource.entity);
    if (above && above != action && !makes_other)
        return resource.entity ? (Resource){above, resource.entity} : resource_of_creator(catalog, above);
    const char *name = input_leaf(input);
    if (resource.creator || resource.entity || !name_is_id(name))
        return resource;
    const char *word = name_identified(pool, name);
    if (!*word && !strchr(input.name, '.')) {
        const char *path = action->request.path, *open = strstr(path, pool_format(pool, "{%s}", name));
        word = word_singular(
            pool, literal_segment(pool, open ? pool_strndup(pool, path, (size_t)(open - path)) : path, 0));
    }
    return resource_called(catalog, word);
}

static bool holds_list(const Schema *schema, unsigned depth)
{
    if (!schema || schema->type == SCHEMA_ARRAY)
        return schema != NULL;
    VEC_EACH (member, schema->members)
        if (!depth && !text_is_nocase(member->name, "errors") && holds_list(member->schema, depth + 1))
            return true;
    return false;
}

Resource resource_listed(Catalog *catalog, const Action *action)
{
    const Request *request = &action->request;
    const Schema *schema = action->expect.schema;
    const bool is_report = action->expect.body == EXPECT_CONTENT && action->behaviour->lookups.count;
    if (method_changes_state(request->method) || !(is_report || holds_list(schema, 0)) ||
        ((is_report || schema->type != SCHEMA_ARRAY) && text_ends(request->path, "}")))
        return (Resource){0};
    const Action *creator = catalog_at(catalog, "POST", request, strlen(request->path));
    if (creator)
        return resource_of_creator(catalog, creator);
    const Lookup *last = NULL;
    VEC_EACH (lookup, action->behaviour->lookups)
        last = (*lookup)->entity ? *lookup : last;
    return last ? resource_of_entity(catalog, last->entity)
                : resource_called(catalog, collection_noun(catalog->pool, action));
}

Input input_for_field(Pool *pool, const Action *action, Term field)
{
    VEC_EACH (write, action->behaviour->writes)
        if (words_same(write->field, field.name) && (!write->entity || text_is(write->entity, field.entity)))
            return write->value.kind == TERM_INPUT ? write->value.input : (Input){0};
    const SchemaMember *member =
        action->request.body ? schema_member(action->request.schema, field.name) : NULL;
    return (Input){.name = member ? pool_strdup(pool, member->name) : NULL, .in_body = true};
}

/* ---- Names ---- */

const char *resource_noun(Pool *pool, Resource resource)
{
    const char *noun = resource.creator ? collection_noun(pool, resource.creator) : "";
    const bool telling = *noun && (!resource.entity || text_has_nocase(resource.entity, noun) ||
                                   words_end_with(resource.entity, noun));
    return telling ? noun : resource.entity ? resource.entity : "resource";
}

const char *action_name(Pool *pool, const Action *action)
{
    const Operation *operation = action->promise.operation;
    const char *path = action->request.path, *method = text_lower(pool, action->request.method);
    if (operation && operation->id && *operation->id)
        return operation->id;
    const char *last = literal_segment(pool, path, 0),
               *owner = word_singular(pool, literal_segment(pool, path, 1));
    if (text_ends(path, "}") || !strchr(path, '{'))
        return pool_format(pool, "%s %s", method, word_singular(pool, last));
    return text_is(method, "post") ? pool_format(pool, "%s %s", word_singular(pool, last), owner)
                                   : pool_format(pool, "%s %s %s", method, owner, last);
}
