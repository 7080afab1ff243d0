/* Hosts: what a test's factory or a service's start-up configures, as far as outbound HTTP depends on it. */
#pragma once

#include "core/dotnet/flow/library/library.h"

/* Where a setting comes from. A later layer, then a later source, wins. */
typedef enum { LAYER_FILES, LAYER_ENVIRONMENT, LAYER_HOST, LAYER_CODE } Layer;

/* One setting, or a file of them. */
typedef struct {
    Layer layer;
    const char *key;    /* "Stock:BaseUrl"; for a member of an options class, "<StockOptions>:BaseUrl" */
    const Value *value; /* a V_TEXT or null */
    const SourceFile *file;
    const Doc *document; /* the file's, once read */
    bool is_tests_own;
    bool is_late; /* a test's ConfigureAppConfiguration adds it, which a WebApplicationBuilder runs in Build()
                   */
} SettingSource;

/* The name under which what is done to every client is registered. */
#define EVERY_CLIENT "every client"

/* An HTTP client that is registered with a host. */
typedef struct Registration {
    const char *name;
    const Typed *contract, *implementation; /* NULL for a named client */
    Values configurers;
    Values handlers; /* that a start-up adds: types, or lambdas that make one */
    const Value *address;
    Location address_at;  /* where it is set */
    bool stubbed;         /* its handler answers in place of the network */
    bool may_be_stubbed;  /* a test gives it a handler that has no source */
    bool has_handler;     /* it has a primary handler of its own */
    bool in_constructor;  /* its address is set by the typed client, after every configurer */
    bool outside_factory; /* made with `new`, so no guard on IHttpClientFactory sees it */
    bool is_use;          /* it holds what one class does with the client of that name, once it has it */
    const char *via;      /* the service as which that class is given it, unless that is the factory */
    bool is_unsure;       /* that class may not be registered */
    bool awaits_url;      /* it sends to a URL that its caller gives */
} Registration;

/* Something that the host's container can give. */
typedef struct {
    const char *name;   /* of its type; NULL where only running `value` tells */
    const Typed *type;  /* to construct */
    const Value *value; /* an instance or a lambda; for options, a section or a lambda */
    bool is_options;
    const char *label;          /* of named options */
    const char *implementation; /* the name of its class, where that is written */
    const CsTypeRef *written;   /* that class, and where; `type` is found from these when it is needed */
    const Activation *frame;
    const Value *made; /* the object that its lambda has given; or NULL */
} Provision;

struct Host {
    const Service *service;
    const char *name; /* of its factory */
    Location at;
    const Typed *startup;    /* a subclass, in the tests, of the service's Startup */
    const char *environment; /* NULL where it is not set */
    bool bare;               /* it loads no settings file by itself */
    bool files_come_last;   /* a factory calls its CreateHostBuilder, so its files hide the host's settings */
    bool lacks_arguments;   /* which carry those settings to Main */
    bool reads_environment; /* a test's own configuration that has AddEnvironmentVariables() */
    bool opaque;            /* code without source may have replaced anything */
    bool used;
    bool asks_for_variable; /* its factory reads one that the tests do not set */
    bool asks_machine;      /* or asks where it runs */
    const Host *original;   /* the host that this is again, with every such variable unset; or NULL */
    bool answer;            /* and with this answer from the machine */
    bool adds_late;         /* a test's ConfigureAppConfiguration is running */
    VEC(SettingSource) sources;
    VEC(SettingSource) own_files; /* the service's appsettings, once looked for */
    bool looked;
    Doubt doubt; /* a settings file that cannot be read */
    VEC(Registration *) clients;
    VEC(Provision) provisions;
    Strings replaced; /* services that the test registers anew or removes */
    Strings drawn;    /* clients that the test's own services take from the factory */
    Strings named;    /* services that it names to a package's method, which may replace them */
    bool guarded;     /* every client of the factory is on a stub handler */
    bool sealed;      /* nor can any other client connect */
    bool default_stubbed;
};

/* What a builder object stands for besides its host. */
typedef struct {
    const char *section;     /* a configuration section */
    struct RouteNode *route; /* a route group or a route */
    Registration *client;    /* an IHttpClientBuilder, or that client's options */
    enum { CLIENTS_NONE, CLIENTS_DEFAULT, CLIENTS_ALL } clients;
    bool is_sources;      /* a configuration builder's list of them */
    const Typed *options; /* an OptionsBuilder<T> or an IOptions<T> */
    const char *label;    /* of those options */
} Builder;

/* ---- factories.c ---- */

Host *host_new(Machine *m, const char *name, Location at);

/* The service that a type, or one that it derives from, is declared in; or NULL. */
const Service *service_of_type(const Machine *m, const Typed *type);
const Service *service_of_project(const World *world, const Project *project);

void factory_prepare(Machine *m, Object *object, const Typed *root);
void factory_construct(Machine *m, const Value *object);
const Value *factory_member(Machine *m, const Value *factory, const char *name);
const Value *factory_call(Machine *m, const Call *call);
/* A package's method that is told the service's entry point may host it, unseen. */
void factory_doubt_call(Machine *m, const Call *call);
/* Whether the type is generic over the class that starts a service, as a fixture is. */
bool is_over_service(const Machine *m, const Typed *type);
const Value *server_of(Machine *m, Host *host);

/* The host of the test's own factory, if the address is the one that it listens at; else NULL. */
Host *host_listening_at(Machine *m, const char *address);

/* The answer to a question such as OperatingSystem.IsWindows(). */
const Value *machine_question(Machine *m);

/* Starts the factories that the test has only asked for their services, as one that Layer 2 calls may be. */
void factories_start_touched(Machine *m);

/* ---- builders.c ---- */

const Value *builder_of(Machine *m, Host *host, Builder builder);
const Builder *builder_state(const Value *builder);
const Value *builder_new_of_type(Machine *m, const Typed *type);
const Value *builder_member(Machine *m, const Value *builder, const char *name);
const Value *builder_call(Machine *m, const Call *call);
void builder_written(Machine *m, const Value *builder, const char *name, const Value *value);
const Value *host_static_call(Machine *m, Known known, const Call *call);

/* The builder that a package's call may give a start-up, which stays in doubt; else NULL. */
const Value *builder_of_package(Machine *m, const Call *call);

/* Runs each lambda of the call with the builder for every parameter. */
void builder_configure(Machine *m, const Call *call, const Value *builder);

/* A test that calls a service's own Startup.Configure on its builder hosts that service. */
void startup_called_by_hand(Machine *m, Found callee, const Arguments *arguments);

/* Runs a Startup class's methods. */
void startup_class_run(Machine *m, const Value *builder, const Value *type_or_object);

/* ---- settings.c ---- */

const char *host_environment(const Host *host);
void host_set(Machine *m, Host *host, Layer layer, const Value *key, const Value *value);

/* The setting's text, or NULL. */
const Value *host_setting(Machine *m, Host *host, const char *key);

/* The same, but UNKNOWN for a section and null for a setting that is null. */
const Value *host_find(Machine *m, Host *host, const char *key);
Strings host_keys_below(Machine *m, Host *host, const char *section);

/* A test's UseSetting and environment reach a start-up as its arguments, and are lost where that does not
 * hand them on. */
void host_drop_arguments(Host *host);

/* False if the call, which the tables know as `known`, is none that adds settings. */
bool host_add_source(Machine *m, const Call *call, Known known);

/* Calls `visit` for each setting that the test gives, those in its own files too. */
void host_each_test_setting(Machine *m, Host *host, void (*visit)(Machine *, void *, const char *key),
                            void *context);

/* `Environment.SetEnvironmentVariable` and its getter. */
const Value *environment_call(Machine *m, const Call *call, bool sets);

/* Gives the host the variables that the test has set. */
void host_take_environment(Machine *m, Host *host);

/* ---- binding.c ---- */

const Value *configuration_read(Machine *m, const Value *builder, const Value *key);
const Value *configuration_call(Machine *m, const Call *call);
void configuration_bind(Machine *m, const Value *section, const Value *object);

/* ---- container.c ---- */

const Value *container_call(Machine *m, const Call *call);

/* Keeps what a call of a start-up registers, or describes in order to. */
void container_register(Machine *m, const Call *call, Known known);

/* Only what may carry an address is worth making: a class with a text or a Uri, or with such a class. */
bool may_hold_settings(Machine *m, const Typed *type);

/* The last service of that name that is registered, or NULL. */
const Provision *provision_named(const Host *host, const char *name);

/* The provision's class, where that is written; else NULL. */
const Typed *provision_class(Machine *m, const Provision *provision);

/* Whether the class, which has source, is an IConfigureOptions<T> or its kin. */
bool sets_options_up(const Typed *type);

/* What the container gives for a parameter of the current frame's member, where that is worth making. */
const Value *container_parameter(Machine *m, const Value *builder, const CsTypeRef *type);

/* What the container gives for the type. */
const Value *container_resolve(Machine *m, const Value *builder, const Typed *type);

/* The options of that name, or of any if it is NULL, that an IOptions<T> or its kin gives. */
const Value *container_options(Machine *m, const Value *accessor, const char *label);

/* Constructs a type, with `client` (may be NULL) for its HttpClient and the container's services for the
 * rest. */
const Value *container_construct(Machine *m, const Value *builder, const Typed *type, const Value *client);

/* The type that `AddSingleton(mock.Object)` or `AddSingleton(Substitute.For<IStock>())` infers; or NULL. */
const char *argument_type_name(Machine *m, const Argument *argument);

/* The constructor that a container or a test framework calls, or NULL. */
const CsMember *widest_constructor(const Typed *type);

/* ---- registrations.c ---- */

const Value *registration_call(Machine *m, const Call *call);
Registration *registration_of(Machine *m, Host *host, const char *name);

/* `registration` is NULL for a client that a start-up makes with `new`. */
void registration_address_set(Machine *m, Registration *registration, const Value *address);

/* A client that a start-up makes by a library's own means, as the service of that name. */
Registration *registration_made(Machine *m, const char *name, const Value *address);

/* Sees a handler given to the client or clients that the builder stands for. */
void registration_handler_set(Machine *m, const Value *builder, const Value *handler, bool is_primary);

/* Runs an IHttpMessageHandlerBuilderFilter that a test registers. */
void registration_filter_run(Machine *m, const Value *builder, const Value *filter);

/* Whether the lambda may make a client, or take one from the factory. */
bool may_make_client(const Machine *m, const Value *lambda);

/* Once a start-up has run: makes each registered client, to learn its address. */
void registrations_resolve(Machine *m, const Value *builder);

/* ---- requests.c ---- */

/* What IHttpClientFactory gives for that name. */
const Value *factory_client_new(Machine *m, const Value *name);

/* Notes the whole URLs that the value may be. */
void use_aim(Machine *m, Registration *use, const Value *url);

/* Once a start-up has run: these run a typed client's methods, and the other code that is given a client. */
void typed_client_run(Machine *m, const Value *builder, Registration *registration);
void client_users_run(Machine *m, const Value *builder);

/* Runs a handler of the client, or one of that type, in case it aims requests elsewhere. */
void client_handler_run(Machine *m, const Value *builder, const Registration *registration,
                        const Value *given);

/* Runs each method of the object that others can call. */
void methods_run(Machine *m, const Value *builder, const Value *object);

/* ---- installers.c ---- */

/* Runs a method of the object, or of a new one of the type, with the builder for what the container gives. */
void installer_run(Machine *m, const Value *builder, const Value *type_or_object, const char *method);

/* Once Main has run: these run what a framework calls, for the routes and for the clients. */
void installers_run_registered(Machine *m, const Value *builder);
void installers_run_unreached(Machine *m, const Value *builder);

/* ---- startup.c, modules.c, mapping.c ---- */

/* A setting that stands though the test overrides it. */
typedef struct {
    Location at;
    Override why;
} Overruled;

typedef struct StartupRun {
    Host *host;
    Startup *result;
    const CsType *entry;
    VEC(struct RouteNode *) routes;
    Map ran; /* the mapping methods that have run, and the classes whose methods have */
    Values startup_classes;
    const Value *modules; /* the list of types that map routes and are found by reflection */
    unsigned environment_questions, under_environment;
    const char *making; /* the service that the container is making */
    const Typed *user;  /* and its class, all of whose code is followed */
    const Value *lent;  /* a typed client, for the class whose constructor takes it */
    const char *lent_as;
    Strings found_bases;         /* libraries register the classes that derive from these */
    Values handlers;             /* of the mapped routes */
    const Value *module_builder; /* the group under which a library maps modules; or NULL */
    const Object *application;   /* its WebApplicationBuilder */
    VEC(Overruled) overruled;
    Doubt unfollowed;   /* the last call without source that may have made the host */
    bool thorough;      /* it follows all of the project's own code */
    bool has_host;      /* it has made a host's builder */
    bool finds_modules; /* a library maps its modules */
    bool user_is_unsure;
    bool scans;      /* a library registers classes that cannot be told */
    bool is_unbuilt; /* its application has yet to build */
} StartupRun;

/* Runs the project's start-up on `host`; gives its root builder. */
const Value *startup_run(Machine *m, Host *host);
void startup_note_call(Machine *m, const Call *call);
/* Notes a call that nothing is known of, which may be the one that builds and runs the host. */
void startup_note_unknown(Machine *m, const Call *call);
StartupCall startup_call(Machine *m, const Call *call);

/* The types that map routes and may be found by reflection; and an instance of each that is a `base`. */
const Value *startup_module_types(Machine *m);
const Value *startup_modules_of(Machine *m, const char *base);

/* Whether the class has a method that maps routes. */
bool is_module(const Typed *type);

/* Runs the modules that the start-up has not, where a library looks for them. */
void startup_modules_run(Machine *m, const Value *builder);
const Value *mapping_group(Machine *m, const Value *builder, const Value *prefix);
const Value *mapping_call(Machine *m, const Call *call);
void mapping_finish(Machine *m);

/* ---- fixtures.c ---- */

/* Makes an object as a test framework or a container would, fixtures for its parameters included. */
const Value *instantiate(Machine *m, const Typed *type);

/* One of each type serves a whole test. */
const Value *fixture_of(Machine *m, const Typed *type);
