// Declarations, with no behaviour, of what many cases use and this build cannot reference.
namespace Microcks.Testcontainers.Model
{
    public enum TestRunnerType { HTTP, SOAP_HTTP, SOAP_UI, POSTMAN, OPEN_API_SCHEMA, ASYNC_API_SCHEMA, GRPC_PROTOBUF, GRAPHQL_SCHEMA }
    public class TestRequest { public string ServiceId, TestEndpoint; public TestRunnerType RunnerType; public TimeSpan Timeout; }
    public class TestStepResult { public bool Success; public string Message; }
    public class TestCaseResult { public bool Success; public string OperationName; public List<TestStepResult> TestStepResults; }
    public class TestResult { public bool Success, InProgress; public List<TestCaseResult> TestCaseResults; }
}

namespace Microcks.Testcontainers
{
    public class MicrocksBuilder
    {
        public MicrocksBuilder WithMainRemoteArtifacts(params string[] urls) => this;
        public MicrocksContainer Build() => new();
    }

    public class MicrocksContainer
    {
        public Uri GetRestMockEndpoint(string name, string version) => null;
    }

    public class MicrocksContainerEnsemble(object network, string image)
    {
        public MicrocksContainer MicrocksContainer => new();
    }

    public static class MicrocksContainerExtensions
    {
        public static Task<TestResult> TestEndpointAsync(this MicrocksContainer container, TestRequest testRequest, CancellationToken cancellationToken = default) => null;
        public static Task<List<object>> GetMessagesForTestCaseAsync(this MicrocksContainer container, TestResult result, string operation) => null;
    }
}

// xUnit v2, where it differs from v3, and its Xunit.SkippableFact.
namespace XunitV2
{
    public interface IAsyncLifetime { Task InitializeAsync(); Task DisposeAsync(); }
    public class FactAttribute : Attribute { public virtual string Skip { get; set; } }
}

namespace Xunit
{
    public class SkippableFactAttribute : FactAttribute;

    public static class Skip
    {
        public static void If(bool condition, string reason = null) { }
        public static void IfNot(bool condition, string reason = null) { }
    }
}
