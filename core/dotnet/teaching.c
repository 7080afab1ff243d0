#include "core/dotnet/teaching.h"

#include "core/dotnet/csharp/highlight.h"

static const Illustration examples[] = {
    {
        .topic = "K1",
        .language = "cs",
        .bad = "// Calls the handler directly: no route, no JSON, no HTTP.\n"
               "var result = await Orders.Find(42, store);\n"
               "Assert.NotNull(result);",
        .good = "using var factory = new WebApplicationFactory<Program>();\n"
                "using var client = factory.CreateClient();\n"
                "var response = await client.GetAsync(\"/orders/42\");\n"
                "Assert.Equal(HttpStatusCode.OK, response.StatusCode);",
    },
    {
        .topic = "K2",
        .note = "Only TestEndpointAsync with the OPEN_API_SCHEMA runner is Layer 2. VerifyAsync asks whether "
                "a mock was called, which is the consumer side.",
        .language = "cs",
        .bad = "// Opted in, but this only asks whether a mock was called.\n"
               "Assert.True(await microcks.VerifyAsync(\"Stock API\", \"1.0\"));",
        .good = "var result = await microcks.TestEndpointAsync(new TestRequest\n"
                "{\n"
                "    ServiceId = \"Orders API:1.0\",\n"
                "    RunnerType = TestRunnerType.OPEN_API_SCHEMA,\n"
                "    TestEndpoint = $\"http://host.testcontainers.internal:{port}\",\n"
                "    Timeout = TimeSpan.FromSeconds(10),\n"
                "});\n"
                "Assert.True(result.Success);",
    },
    {
        .topic = "K3",
        .note = "In .NET, TestEndpointAsync returns a result whose Success is false. Assert on that.",
        .language = "cs",
        .bad = "var result = await microcks.TestEndpointAsync(request);\n"
               "output.WriteLine($\"Conforms: {result.Success}\");",
        .good = "var result = await microcks.TestEndpointAsync(request);\n"
                "Assert.True(result.Success, DescribeFailures(result));",
    },
    {
        .topic = "K4",
        .note = "EnsureSuccessStatusCode does not pin the status, and NotNull says nothing of the body.",
        .language = "cs",
        .bad = "var response = await client.GetAsync(\"/orders/999\");\n"
               "Assert.Equal(HttpStatusCode.NotFound, response.StatusCode);",
        .good = "var response = await client.GetAsync(\"/orders/999\");\n"
                "Assert.Equal(HttpStatusCode.NotFound, response.StatusCode);\n"
                "Assert.Equal(\"application/problem+json\",\n"
                "    response.Content.Headers.ContentType?.MediaType);\n"
                "var problem = await response.Content.ReadFromJsonAsync<ProblemDetails>();\n"
                "Assert.Equal(\"Order not found\", problem!.Title);",
    },
    {
        .topic = "K5",
        .language = "cs",
        .bad = "using var client = new HttpClient();\n"
               "await client.GetAsync(\"https://staging.example.com/orders/42\");",
        .good = "using var client = factory\n"
                "    .WithWebHostBuilder(host =>\n"
                "        host.UseSetting(\"Stock:BaseUrl\", \"http://stock.invalid\"))\n"
                "    .CreateClient();\n"
                "await client.GetAsync(\"/orders/42\");",
    },
    {
        .topic = "api",
        .language = "cs",
        .bad = "record Order(int Id, decimal Amount); // it was Total",
        .good = "// contract-lens: allow api no client reads total since release 4\n"
                "record Order(int Id, decimal Amount);",
    },
    {
        .topic = "stack",
        .note = "Tests can be written for ASP.NET Core in C#.",
    },
    {
        .topic = "layer-1",
        .note = "In .NET, WebApplicationFactory hosts the service and hands out such an HttpClient.",
    },
    {0},
};

const Teaching dotnet_teaching = {
    .extensions = ".cs .json",
    .highlight = highlight_csharp,
    .examples = examples,
    .wanted = "an ASP.NET Core project",
    .no_service =
        "no C# project whose start-up maps an HTTP API. Pages, gRPC and health checks alone do not count.",
    .toolchain = "the .NET SDK",
};
