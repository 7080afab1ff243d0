/* What a row of a library's table can say. The tables spell these in small letters. */
#pragma once

/* What a type is: the meaning of its row for the member `type`. */
#define KINDS(X)                                                                                             \
    X(PLAIN)      /* its methods assert nothing of their arguments, and send nothing */                      \
    X(UNFOLLOWED) /* it takes responses where they cannot be followed */                                     \
    X(SENDER)     /* a client around an HttpClient; the detail is the type of its responses */               \
    X(REQUEST)    /* a request being put together; the detail is the same */                                 \
    X(RESPONSE)   /* a response */                                                                           \
    X(REFUSAL)    /* an exception that tells of its response; `typed` if only of one content type */         \
    X(HEADERS)    /* a response's headers */                                                                 \
    X(CONTAINER)  /* it keeps objects for a test, by type or by key */                                       \
    X(SCENARIO)   /* the container that the steps of a Gherkin scenario share */                             \
    X(SINK)       /* what is written to it can be read from it */                                            \
    X(PROBLEM)    /* a ProblemDetails */                                                                     \
    X(RELAY)      /* a message handler that hands requests on, to the network at the end */                  \
    X(STUB)       /* one that answers by itself, or what makes one */                                        \
    X(FACTORY)    /* hosts the service of its type argument; the detail is a property that holds a client */ \
    X(BUILDER)    /* sets a host up, or reads its settings and services */                                   \
    X(OPTIONS)    /* gives the options of its type argument */                                               \
    X(ASSERTIONS) /* its static methods assert */                                                            \
    X(SUBJECT)    /* what `Should()` gives, which a repository may extend */                                 \
    X(FAILURE)    /* the exception of a failed assertion */                                                  \
    X(SKIPPING)   /* the exception that skips a test */                                                      \
    X(WEB_HOST)   /* a file that names it may build a web host */                                            \
    X(ENTRY)  /* a framework builds a host around its heir, and gives it to the method that the detail names \
               */                                                                                            \
    X(MODULE) /* a class of this type maps routes, and the library finds it by itself */                     \
    X(CONTROLLER) /* a base class of controllers */                                                          \
    X(AUTO_DATA)  /* an attribute that fills a test's parameters from a container */                         \
    X(LIST)       /* the detail is `keyed` (a dictionary), `empty`, or `row` or `rows` of a test */          \
    X(LAZY)       /* its Value is made by its argument, once */                                              \
    X(CONSTRAINT) /* its members start one of NUnit's; the detail is the word that all of them mean */

/* Members of senders and requests. A sending method's detail is `throws` if an error status makes it throw,
 * or its verb if its name does not start with that.
 */
#define SENDING(X)                                                                                           \
    X(SAME)             /* gives its receiver, and changes nothing that is judged */                         \
    X(STARTS_REQUEST)   /* of the detail's type, with the arguments for a path */                            \
    X(APPENDS_PATH)     /* each argument is a segment */                                                     \
    X(PATH)             /* below the base address; it may be a whole URL */                                  \
    X(BASE_ADDRESS)     /* what paths are appended to */                                                     \
    X(METHOD)           /* the argument, else the verb that names the member */                              \
    X(THROUGH)          /* the sender, client or handler that it sends through */                            \
    X(HTTP_CLIENT)      /* the HttpClient behind it */                                                       \
    X(MESSAGE)          /* the HttpRequestMessage that it fills in */                                        \
    X(TOLERATES_ERRORS) /* from now on, an error status does not throw */                                    \
    X(NAMES_CLIENT)     /* takes a name and an address; the detail is the service that keeps them */         \
    X(IMPLEMENTS)       /* its type argument, an interface, over a client; the detail names the library */   \
    X(SENDS)            /* gives the response */                                                             \
    X(SENDS_FOR_VALUE)  /* gives the parsed body */                                                          \
    X(SENDS_FOR_TEXT)   /* gives the body as it came */                                                      \
    X(SENDS_AS_ASKED)   /* gives the parsed body, and throws, if it has a type argument; else as SENDS */    \
    X(SENDS_FOR_STATUS) /* gives the parsed body if it has two type arguments, else the status */

/* Members of responses and their headers. */
#define READING(X)                                                                                           \
    X(STATUS)                                                                                                \
    X(SUCCESS) /* whether the status is 2xx */                                                               \
    X(ENSURES_SUCCESS)                                                                                       \
    X(CONTENT)                                                                                               \
    X(CONTENT_TYPE)                                                                                          \
    X(CONTENT_LENGTH)                                                                                        \
    X(TEXT)  /* the body as it came */                                                                       \
    X(VALUE) /* the parsed body */                                                                           \
    X(HEADER_NAME)                                                                                           \
    X(HEADER)       /* the one that its argument names */                                                    \
    X(TRIES_HEADER) /* the same in its `out` argument; gives whether there is one */                         \
    X(VALIDATES)    /* asserts the body and the headers of its first argument, once it is awaited */         \
    X(MEMBER)       /* of a body: the one that its argument names */                                         \
    X(COPIES)       /* a body, into its argument */                                                          \
    X(UNRELATED)    /* tells nothing of the response */

/* Members of containers. */
#define INJECTING(X)                                                                                         \
    X(REGISTERS)         /* an object, a lambda or a class; the detail `reversed` names the class first */   \
    X(REGISTERS_CLIENT)  /* a class that takes an HttpClient, or an address */                               \
    X(REGISTERS_HANDLER) /* for the HttpClients that it makes */                                             \
    X(PUTS)              /* its second argument, under the key that is its first */                          \
    X(RESOLVES)          /* by its key, else by its type argument */                                         \
    X(TRIES_TO_RESOLVE)  /* the same in its `out` argument */                                                \
    X(CUSTOMIZES)        /* runs a customization or a lambda on the container */

/* Gherkin: attributes of step classes, and the keywords of a language, in which `_` is a space. */
#define STEPPING(X)                                                                                          \
    X(STEP) /* the detail is Given, When or Then, or absent for any */                                       \
    X(HOOK) /* the detail is its turn among hooks; 9 comes after the steps */                                \
    X(FEATURE)                                                                                               \
    X(RULE)                                                                                                  \
    X(BACKGROUND)                                                                                            \
    X(SCENARIO_HEADING)                                                                                      \
    X(EXAMPLES)                                                                                              \
    X(COMPARES) /* asserts that its first argument is as a table says */

/* Calls of a start-up that bring routes in. Any other whose name starts with `Map` may bring in an API. */
#define MAPPING(X)                                                                                           \
    X(MAPS_HANDLER)                                                                                          \
    X(MAPS_MESSAGE) /* a route whose handler is the library's */                                             \
    X(MAPS_CONTROLLERS)                                                                                      \
    X(MAPS_ENDPOINT_CLASSES)                                                                                 \
    X(MAPS_MARKED_METHODS)                                                                                   \
    X(MAPS_MODULES)                                                                                          \
    X(MAPS_ENTITY_SETS)                                                                                      \
    X(MAPS_PLUMBING) /* no API; the detail is its usual path, and ends in `{**rest}` if it has paths below   \
                      */                                                                                     \
    X(MAPS_NO_API)                                                                                           \
    X(MAPS_UNSEEN)      /* routes that no source spells out, and that alone make no service */               \
    X(MAPS_GENERATED)   /* an API whose routes a generator or a framework makes */                           \
    X(ADDS_CONTROLLERS) /* that the repository may not hold */                                               \
    X(MARKS_ENDPOINT)   /* an attribute; the detail is its verb */

/* The attributes and calls of test frameworks, and what tests use beside them. The owner `Attribute` has the
 * attributes, and `Any` the methods that mean the same whatever they are called on. */
#define TESTING(X)                                                                                           \
    X(TEST) /* the detail `marked` needs TEST_CLASS on the class */                                          \
    X(TEST_CLASS)                                                                                            \
    X(ROW)       /* its arguments are the test's; the detail `test` makes a test by itself */                \
    X(ROWS)      /* names where the rows come from; the detail is the same */                                \
    X(VALUES)    /* of one parameter */                                                                      \
    X(TURNS_OFF) /* the detail says why the test does not run */                                             \
    X(SETS_UP)   /* before each assembly, class or test, as the detail says */                               \
    X(TEARS_DOWN)                                                                                            \
    X(SKIPS)      /* always, or `if` or `unless` its first argument is true */                               \
    X(ASSERTS)    /* the detail is a Word of checks.h */                                                     \
    X(EXPECTS)    /* of a response that is yet to come; the detail says what */                              \
    X(MOCKS)      /* its type argument */                                                                    \
    X(MAKES_MOQ)  /* a Mock<T>, whose Object stands in for its type argument */                              \
    X(CONFIGURES) /* runs its lambda on the builder; with the detail `late`, as the host is built */         \
    X(ONLY_KEEPS) /* logs, stores or writes out its arguments */                                             \
    X(PARSES)

/* How assertions are put together around their words. */
#define PHRASING(X)                                                                                          \
    X(PREFIX) /* of a word, in the order in which they may stand; the detail may be `not` */                 \
    X(OPENS)  /* an assertion on its receiver, or as a static method on its argument */                      \
    X(FAILS)                                                                                                 \
    X(PASSES)    /* ends the test */                                                                         \
    X(SNAPSHOTS) /* compares all of its argument with what was approved */                                   \
    X(RECORDS)   /* gives what its lambda throws */                                                          \
    X(DEFERS)    /* gives its lambda, bound to its receiver */                                               \
    X(DISCARDS)  /* the failures of an assertion scope */                                                    \
    X(NEGATES)   /* the next step of a constraint */

/* Reflection, whose instance members have the owner `Reflection`. */
#define REFLECTING(X)                                                                                        \
    X(ASSEMBLY) /* of a type; a static method gives the running one, or the one that its argument `names` */ \
    X(LISTS_TYPES)                                                                                           \
    X(ENTRY_TYPE) /* the class that starts an assembly */                                                    \
    X(TYPE_OF)                                                                                               \
    X(CLOSES_GENERIC)                                                                                        \
    X(FINDS_METHOD)                                                                                          \
    X(FINDS_ATTRIBUTE)                                                                                       \
    X(INVOKES)                                                                                               \
    X(INSTANTIATES)

/* Microcks. */
#define VERIFYING(X)                                                                                         \
    X(REPLAYS)   /* a contract's examples; the detail is the parameter that takes the request */             \
    X(ASKS_MOCK) /* whether it was called */                                                                 \
    X(RUNNER)    /* of a request; the detail is the one that makes it Layer 2 */                             \
    X(SERVICE_ID)                                                                                            \
    X(ENDPOINT)                                                                                              \
    X(CONFORMS) /* a result's verdict */

/* Strings, and what travels as its text. `Text` has the members of such a value, and `new` is a constructor.
 */
#define WRITING(X)                                                                                           \
    X(CONSTANT)    /* the detail is its text */                                                              \
    X(STATUS_CODE) /* the one that it names, or whose number follows the detail */                           \
    X(VERB)                                                                                                  \
    X(AS_TEXT) /* its first argument, else its receiver */                                                   \
    X(AS_NUMBER)                                                                                             \
    X(AS_TRUTH)                                                                                              \
    X(OR_DEFAULT)   /* its receiver, or its argument if that is null */                                      \
    X(GIVES)        /* its first argument, or its `second`; in its `out` argument if the detail says so */   \
    X(FOREIGN)      /* text from outside the repository */                                                   \
    X(HOST)         /* of a URL, up to one of the detail's characters */                                     \
    X(CHANGES_CASE) /* to `lower` or `upper` */                                                              \
    X(TRIMS)        /* its `start`, its `end`, or both */                                                    \
    X(FINDS)        /* whether the argument is its `start`, its `end`, `inside` or the `whole` */            \
    X(IS_BLANK)     /* also where it has only `spaces` */                                                    \
    X(CUTS)                                                                                                  \
    X(SPLITS)                                                                                                \
    X(REPLACES)                                                                                              \
    X(FORMATS)                                                                                               \
    X(JOINS) /* the detail is the separator, or `first` where that is the first argument */                  \
    X(ESCAPES)                                                                                               \
    X(ADDS_QUERY)                                                                                            \
    X(BUILDS_TEXT) /* a builder of text, or of a `url` */                                                    \
    X(APPENDS_TEXT)

/* Collections and LINQ, whose owner is `Enumerable`, and tasks. A detail may hold several words. With
 * `shuffles`, an item is no longer known by its place; what is `deferred` does nothing if it is dropped. */
#define QUERYING(X)                                                                                          \
    X(ADDS)                                                                                                  \
    X(ADDS_ALL) /* to a `copy`, or to its receiver */                                                        \
    X(GETS_OR_ADDS)                                                                                          \
    X(LOOKS_UP) /* by key or place; in its `out` argument if the detail says so */                           \
    X(EQUALS)                                                                                                \
    X(GROUPS)                                                                                                \
    X(KEYS_ITEMS) /* makes a dictionary */                                                                   \
    X(MAPS)       /* to one item each, or to a `flat` list of many */                                        \
    X(FILTERS)                                                                                               \
    X(PICKS) /* the `first`, the `last` or any item; `or_null` if there may be none */                       \
    X(FOR_ALL)                                                                                               \
    X(FOR_ANY)                                                                                               \
    X(COUNTS)                                                                                                \
    X(DERIVES) /* something that tells of its input, in a way that is not followed */                        \
    X(KEEPS_ITEMS)                                                                                           \
    X(TUPLE) /* of its arguments */                                                                          \
    X(ITEM)  /* of a tuple or a pair; the detail is its place. With `each`, of every pair */                 \
    X(RUNS)  /* a task's lambda, on the receiver if there is one */                                          \
    X(TAKES_ACTION)                                                                                          \
    X(AWAITS_ALL) /* or `any`, and then gives that task */

/* Hosts, their settings and their services. */
#define HOSTING(X)                                                                                           \
    X(STARTS_HOST) /* `bare` if it loads no settings file; `unbuilt` if a Build() is to follow */            \
    X(BUILDS)                                                                                                \
    X(USES_STARTUP)                                                                                          \
    X(ENVIRONMENT)      /* the name of the host's, to be read or set */                                      \
    X(ASKS_MACHINE)     /* a truth that depends on where the tests run */                                    \
    X(ASKS_ENVIRONMENT) /* whether it is the detail, else the argument */                                    \
    X(SERVER)           /* the test server; a static method makes one around its type argument */            \
    X(HANDLER)          /* the test server's */                                                              \
    X(CHILD)            /* a factory like this one, with more set-up */                                      \
    X(STARTS)           /* a factory's host, as asking for its services does; with `listens`, on a port */   \
    X(OVERRIDDEN)       /* a factory calls it as it starts, with the builder or `without`*/                  \
    X(PER_REQUEST)      /* its lambda runs for each request, and is no part of the start-up */               \
    X(NEW_SETTINGS)                                                                                          \
    X(SOURCES) /* of the settings */                                                                         \
    X(SEALS)   /* the host that is starting can open no connection */                                        \
    X(CLEARS)                                                                                                \
    X(ADDS_SOURCE) /* pairs, or a `file`, `source`, `arguments`, `settings`, `environment`, or `unread` */   \
    X(SECTION)                                                                                               \
    X(CHILDREN)                                                                                              \
    X(EXISTS)                                                                                                \
    X(SWITCH) /* whether the setting of that name, in the detail's section, is true */                       \
    X(KEY)                                                                                                   \
    X(SETTING)  /* by its key; the detail is its section */                                                  \
    X(CONVERTS) /* a section, or a `keyed` setting, to its type argument */                                  \
    X(BINDS)    /* a section to an object */                                                                 \
    X(OPENS_OPTIONS)                                                                                         \
    X(SETS_OPTIONS) /* by a lambda or a section, which may be `named` */                                     \
    X(REPLACES_SERVICE)                                                                                      \
    X(FINDS_CLASSES) /* registers those that derive from the detail's types; with no detail, some unknown    \
                        ones */                                                                              \
    X(INSTALLS)      /* its argument or its type argument, by the method that the detail names */            \
    X(DESCRIBES_SERVICE)                                                                                     \
    X(SETS_UP_CLIENT) /* by a lambda, or with a class; on the services, every client */                      \
    X(ADDS_HANDLER)   /* the detail `given` takes no lambda */

/* What a service's handlers fail with. `Thrower` has the methods that throw, whatever they are called on. */
#define FAILING(X)                                                                                           \
    X(RESULT)        /* a kind of type: it holds a value or an error */                                      \
    X(ERROR)         /* the same: what a result may hold */                                                  \
    X(MAKES_OUTCOME) /* of its owner's type */                                                               \
    X(MATCHES)       /* runs one lambda for a value, and another for the errors or the `first` of them */    \
    X(EXTENDS)       /* the member is a type, and the detail has its bases */                                \
    X(THROWS) /* the detail's first word; with `only`, where it is called on a class that the detail names   \
               */

#define MEANINGS(X)                                                                                          \
    TESTING(X)                                                                                               \
    PHRASING(X)                                                                                              \
    REFLECTING(X)                                                                                            \
    VERIFYING(X)                                                                                             \
    FAILING(X)                                                                                               \
    MAPPING(X) KINDS(X) SENDING(X) READING(X) INJECTING(X) STEPPING(X) WRITING(X) QUERYING(X) HOSTING(X)

#define MEANS_CONSTANT(name) MEANS_##name,
typedef enum { MEANS_NOTHING, MEANINGS(MEANS_CONSTANT) MEANS_COUNT } Means;
