#include "views/teach.h"

#include "core/base/text.h"

const Lesson lessons[] = {
    {
        .topic = "K1",
        .title = "Baseline present",
        .summary = "A running test must send an API request to the service, hosted in memory.",
        .why =
            "This is Layer 1. It starts the real application inside the test process, so routing, model "
            "binding, serialisation and error handling all take part, and it needs no Docker and no port.\n\n"
            "The classic mistake is to delete it once Microcks is on. Microcks needs Docker and checks no "
            "headers, so it is added to the baseline and never replaces it.\n\n"
            "A skipped test does not count, nor a factory that no test sends a request through, nor a "
            "request for a health check.",
    },
    {
        .topic = "K2",
        .title = "Microcks matches opt-in",
        .summary = "Layer 2 must be there when the team opted in to Microcks, and only then.",
        .why =
            "Layer 2 makes every test run depend on Docker, so it is a decision that the team takes. Opted "
            "in and missing, the contract is believed to be replayed while nothing replays it. Present "
            "without the opt-in, the suite breaks on machines that were never meant to have Docker.",
    },
    {
        .topic = "K3",
        .title = "Result asserted",
        .summary = "When Microcks finds that the API breaks its contract, the test must fail.",
        .why = "Microcks does not throw on a mismatch. It returns a result, and the test stays green unless "
               "it asserts on that.\n\n"
               "A result that is dropped, only logged, checked for null, asserted inside a catch that "
               "swallows the failure, or held by a skipped test looks like protection and gives none.",
    },
    {
        .topic = "K4",
        .title = "Response asserted",
        .summary = "Each tested response needs its status, content type, body and required headers asserted.",
        .why = "Callers depend on the whole response. A test of the status alone still passes when JSON "
               "turns into HTML or a member is renamed, and a test for 404 still passes when its route is "
               "mistyped.\n\n"
               "What several tests assert about one response adds up. A response without a body, such as "
               "204, needs neither content type nor body.",
    },
    {
        .topic = "K5",
        .title = "No live call",
        .summary = "A provider test must not be able to reach a real host over HTTP.",
        .why = "A test that names a live host checks whatever is deployed there, not the code in front of "
               "you. It fails when that host is down, and it can change real data.\n\n"
               "The service's own clients leak too: the test host runs the real start-up, so a client "
               "registered with a live address keeps it unless the host overrides the address, replaces the "
               "client or guards every handler.\n\n"
               "Only HTTP is judged. Databases, brokers and vendor SDKs are not.",
    },
    {
        .topic = "api",
        .title = "Changes to the API",
        .summary =
            "A change must not break clients, add drift, or leave an operation or a response untested.",
        .why = "For most services the source is the contract: renaming a property renames a member for every "
               "client. So the source and the contract are each compared with what they were before the "
               "change. A request may only become easier to send, and a response only more predictable.\n\n"
               "A break that is meant is accepted by a comment that the change itself adds, or by a new "
               "major version of the contract. In the whole tree, drift is shown and fails nothing.",
    },
    {
        .topic = "contract",
        .title = "Contract testing",
        .summary = "A contract test checks that your API answers the way its OpenAPI document promises.",
        .why = "Other teams write code against that document. A provider-side contract test fails in your "
               "build, before a changed status, media type or member fails in theirs.\n\n"
               "There are two layers. Layer 1 is always there: tests that host the service in memory and "
               "assert its responses. Layer 2 is added on opt-in: Microcks replays the contract's examples "
               "against the running service.\n\n"
               "Five gates, K1 to K5, then review those tests by reading their source. Nothing is built or "
               "run to decide them.",
    },
    {
        .topic = "stack",
        .title = "Stack and services",
        .summary =
            "The stack is the language and framework; each service in it gets its own tests and gates.",
        .why =
            "A stack that is not supported is a blocker, because tests in a guessed "
            "framework would be worse than none.\n\n"
            "A service is a project whose start-up exposes an HTTP API. Its contract is the OpenAPI document "
            "whose operations match its routes. Without one, the routes in the source stand in for it.",
    },
    {
        .topic = "opt-in",
        .title = "The Microcks opt-in",
        .summary = "Microcks is added if you say so, else if your team's file says so, else not.",
        .why = "These are three levels, and the first that speaks decides. First the prompt: a flag, a "
               "choice on screen, or words such as \"with Microcks\". Then testing.contract.microcks in "
               "skraft.instructions.md, which is how a team records its choice. Then the default, which is "
               "no.\n\n"
               "Only true and false are valid. Anything else is a blocker, since a wrong guess either drops "
               "a check or makes the suite need Docker.",
        .example = {.language = "yaml",
                    .bad = "testing:\n  contract:\n    microcks: maybe",
                    .good = "testing:\n  contract:\n    microcks: true"},
    },
    {
        .topic = "layer-1",
        .title = "Layer 1: the baseline",
        .summary = "Tests that host the service in memory and assert each response. Always required.",
        .why = "A test host runs the service's real start-up and hands out a client that talks to it without "
               "a socket. These tests run wherever the service builds, and they can assert anything: status, "
               "content type, headers and exact values.\n\n"
               "The scaffold puts stand-ins in place of the database, the sign-in and the APIs that the "
               "service calls, so that the tests touch nothing real.\n\n"
               "K1 checks that they exist, K4 that they assert enough, and K5 that they stay in the process.",
    },
    {
        .topic = "layer-2",
        .title = "Layer 2: Microcks",
        .summary = "Microcks replays the contract's examples against the running service. Added on opt-in.",
        .why = "Microcks runs in a container, sends each named example of the contract to the service on a "
               "loopback port, and checks the status, the media type and the body's schema. Its expectations "
               "come from the contract itself, so they cannot drift from it.\n\n"
               "It needs Docker, and it checks neither headers nor values, which is why Layer 1 stays. K2 "
               "checks that it matches the opt-in, and K3 that its result is asserted.",
    },
    {
        .topic = "coverage",
        .title = "Contract coverage",
        .summary = "Which of the responses that the API declares are asserted by a running test.",
        .why = "K4 judges only the responses that tests are about. Coverage starts from the other end, with "
               "every response that the contract declares, or the source where there is no contract.\n\n"
               "A response is full when nothing is missing, partial when a test speaks of it but asserts too "
               "little, and none when no test does. Drift is an operation, a status or a member in which the "
               "source does not keep the contract.",
    },
    {
        .topic = "verify",
        .title = "Seen to fail, then to pass",
        .summary = "A test is trusted only once it has been seen to fail for the right reason.",
        .why = "The tests run once as they are, and must pass. They then run again while one response at a "
               "time gets a wrong status, content type, body or header. If every test stays green, none "
               "would notice that fault in production either.\n\n"
               "This builds your code and runs the service's start-up, so it happens only when you ask.",
    },
    {
        .topic = "change",
        .title = "Reviewing a change",
        .summary = "In review, the lens judges what your change brings, not what was there before.",
        .why = "It is triggered when the change alters the API, a contract, the opt-in, a provider test or "
               "any finding. Defects that the base already had are marked preexisting and fail nothing, so a "
               "team with a long list of old defects can adopt the gates today.",
    },
    {
        .topic = "roles",
        .title = "Who does what, in SKRAFT's words",
        .summary =
            "SKRAFT is a delivery workflow in which agents take the steps that contract-lens takes here.",
        .why = "The software engineer hands the job to the Worker, which resolves the opt-in, writes test "
               "wiring only, and never commits.\n\n"
               "The Worker asks the Roster, which maps each stack to its Adapter. An Adapter knows one "
               "stack: it finds the services and writes the two layers.\n\n"
               "The Lens then audits those tests, and gives its verdict to the Reviewer.",
    },
    {0},
};

const GlossaryEntry glossary[] = {
    {"Contract", "The OpenAPI document that says what your API accepts and what it answers."},
    {"Provider side", "Testing that your own API keeps its contract. This is all that contract-lens judges."},
    {"Consumer side", "Testing your code against a mock of an API that it calls (WireMock, a Microcks mock). "
                      "It is neither layer, and no defect."},
    {"Layer 1", "The baseline: tests that send requests to the service hosted in memory. Always required."},
    {"Layer 2", "Microcks replaying the contract's examples against the service. Added on opt-in."},
    {"Microcks", "An open-source server, run in Docker, that mocks and tests APIs from their contracts."},
    {"In-process client", "A client from the test host. It reaches the service with no socket."},
    {"Downstream", "Another API that your service calls. A provider test must never reach the real one."},
    {"ProblemDetails", "The standard JSON body of an HTTP error, sent as application/problem+json."},
    {"Scaffold", "The test files that contract-lens previews, and writes once you confirm."},
    {"Lens", "The read-only review of those tests, by gates K1 to K5."},
    {"Gate", "One rule of the lens. It passes, fails, is skipped (it does not apply) or is inconclusive."},
    {"Inconclusive", "The lens could not follow some code, and says where instead of guessing."},
    {"Severity", "How urgent a failing gate is: blocker or high. Either one means NEEDS REWORK."},
    {"Allowed", "A defect accepted with a reason, by a comment such as // contract-lens: allow K5 <reason>."},
    {"Drift", "An operation, a status or a member in which the source does not keep the contract."},
    {"Breaking change", "A change to the API after which a client that worked may fail."},
    {"Stand-in", "What a test uses in place of the real database, sign-in or downstream."},
    {"SKRAFT", "A delivery workflow for agents. Its instructions file holds a team's opt-in."},
    {0},
};

const Lesson *lesson_find(const char *topic)
{
    for (const Lesson *lesson = lessons; lesson->topic; lesson++)
        if (text_is_nocase(lesson->topic, topic))
            return lesson;
    return NULL;
}

Illustration lesson_example(const Lesson *lesson, const Adapter *adapter)
{
    for (const Illustration *example = (adapter ? adapter : roster_first())->teaching->examples;
         example->topic; example++)
        if (text_is(example->topic, lesson->topic))
            return *example;
    return lesson->example;
}
