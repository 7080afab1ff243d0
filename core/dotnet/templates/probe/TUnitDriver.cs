using System.Diagnostics;
using System.Reflection;
using Microsoft.Testing.Platform.Builder;
using Microsoft.Testing.Platform.Extensions;
using Microsoft.Testing.Platform.Extensions.Messages;
using Microsoft.Testing.Platform.Extensions.TestHost;

namespace ContractLens.Probe;

/// <summary>
/// Runs TUnit on Microsoft.Testing.Platform. The platform gives the results, but late; that a test starts is heard
/// in time only from TUnit's tracing.
/// </summary>
internal sealed class Driver : IDataConsumer
{
    private readonly TextWriter _errors = Console.Error;
    private readonly string[] _filters;

    public Driver(Assembly tests, RunSettings settings)
    {
        System.Runtime.CompilerServices.RuntimeHelpers.RunModuleConstructor(tests.ManifestModule.ModuleHandle);
        Environment.SetEnvironmentVariable("TUNIT_DISABLE_HTML_REPORTER", "true");
        Environment.SetEnvironmentVariable("TUNIT_DISABLE_GITHUB_REPORTER", "true");
        _filters = settings.PlatformFilters.SelectMany(filter => new[] { filter.Option, filter.Value }).ToArray();
        ActivitySource.AddActivityListener(new ActivityListener
        {
            ShouldListenTo = source => source.Name == "TUnit",
            Sample = (ref ActivityCreationOptions<ActivityContext> _) => ActivitySamplingResult.AllData,
            ActivityStarted = activity => IfTest(activity, Pass.Current.Begin),
            ActivityStopped = activity => IfTest(activity, _ => Pass.Current.End()),
        });
    }

    public Type[] DataTypesConsumed => new[] { typeof(TestNodeUpdateMessage) };

    public string Uid => "ContractLens.Probe";

    public string Version => "1.0.0";

    public string DisplayName => Uid;

    public string Description => "Reports each test's result to contract-lens.";

    /// <summary>Null runs every test.</summary>
    public void Run(HashSet<string>? chosen) => RunAsync(chosen).Wait();

    public Task<bool> IsEnabledAsync() => Task.FromResult(true);

    public Task ConsumeAsync(IDataProducer dataProducer, IData value, CancellationToken cancellationToken)
    {
        var node = ((TestNodeUpdateMessage)value).TestNode;
        var state = node.Properties.SingleOrDefault<TestNodeStateProperty>();
        if (state is not (null or InProgressTestNodeStateProperty or DiscoveredTestNodeStateProperty))
        {
            var method = node.Properties.SingleOrDefault<TestMethodIdentifierProperty>();
            var thrown = (state as FailedTestNodeStateProperty)?.Exception ?? (state as ErrorTestNodeStateProperty)?.Exception;
            var outcome = state switch
            {
                PassedTestNodeStateProperty => Outcome.Passed,
                SkippedTestNodeStateProperty => Outcome.Skipped,
                _ => Outcome.Failed,
            };
            if (outcome == Outcome.Passed && !Pass.Current.HasBegun(node.Uid.Value))
            {
                _errors.WriteLine("This TUnit does not trace its tests, so requests cannot be told apart. Update it.");
                Environment.Exit(1);
            }

            Pass.Current.Report(
                node.Uid.Value, method?.TypeName ?? "", method?.MethodName ?? "", node.DisplayName,
                outcome, thrown?.Message ?? state.Explanation, thrown?.ToString());
        }

        return Task.CompletedTask;
    }

    private static void IfTest(Activity activity, Action<string> act)
    {
        if (activity.OperationName == "test case" && activity.GetTagItem("tunit.test.node_uid") is string test)
        {
            act(test);
        }
    }

    private async Task RunAsync(HashSet<string>? chosen)
    {
        var arguments = new[] { "--maximum-parallel-tests", "1", "--no-ansi" }
            .Concat(chosen?.Prepend("--filter-uid") ?? _filters).ToArray();
        var builder = await TestApplication.CreateBuilderAsync(arguments);
        Type.GetType("TUnit.Engine.Framework.TestingPlatformBuilderHook, TUnit.Engine", throwOnError: true)!
            .GetMethod("AddExtensions")!.Invoke(null, new object[] { builder, arguments });
        builder.TestHost.AddDataConsumer(_ => this);
        using var application = await builder.BuildAsync();
        await application.RunAsync();
    }
}
