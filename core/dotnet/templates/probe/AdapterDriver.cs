using System.Reflection;
using System.Xml.Linq;
using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;

namespace ContractLens.Probe;

/// <summary>Runs xUnit v2, NUnit and MSTest as VSTest's host does: through the adapter that lies beside the tests.</summary>
internal sealed class Driver : IRunContext, IRunSettings, IFrameworkHandle
{
    // NUnit takes over the console, and would hand each message back as another.
    private readonly TextWriter _errors = Console.Error;
    private readonly string _source;
    private readonly string? _filter;
    private readonly List<Type> _executors;
    private readonly Dictionary<string, TestCase> _cases = new();

    public Driver(Assembly tests, RunSettings settings)
    {
        _source = tests.Location;
        _filter = settings.Filter;
        _executors = Directory.GetFiles(AppContext.BaseDirectory, "*.dll")
            .Where(file => file.EndsWith("TestAdapter.dll", StringComparison.OrdinalIgnoreCase))
            .SelectMany(file => ExecutorsIn(Assembly.LoadFrom(file))).ToList();

        // One test at a time, each announced before it starts.
        Set(settings.Root, "RunConfiguration", "DisableParallelization", true);
        Set(settings.Root, "RunConfiguration", "CollectSourceInformation", false);
        Set(settings.Root, "RunConfiguration", "DesignMode", true); // xUnit then keeps what it needs to run a case again.
        Set(settings.Root, "xUnit", "ParallelizeTestCollections", false);
        Set(settings.Root, "xUnit", "StopOnFail", false);
        Set(settings.Root, "RunConfiguration", "CollectDataForEachTestSeparately", true); // For NUnit.
        Set(settings.Root, "NUnit", "NumberOfTestWorkers", 0);
        Set(settings.Root, "NUnit", "StopOnError", false);
        SettingsXml = settings.Root.ToString();
    }

    public string SettingsXml { get; }

    public IRunSettings RunSettings => this;

    public bool KeepAlive => false;

    public bool InIsolation => true;

    public bool IsDataCollectionEnabled => false;

    public bool IsBeingDebugged => false;

    public string TestRunDirectory => Path.GetTempPath();

    public string? SolutionDirectory => null;

    public bool EnableShutdownAfterTestRun { get; set; }

    /// <summary>Null runs every test, as does an id that this process has not met.</summary>
    public void Run(HashSet<string>? chosen)
    {
        foreach (var type in _executors)
        {
            var executor = (ITestExecutor)Activator.CreateInstance(type, nonPublic: true)!;
            var uri = new Uri(type.GetCustomAttribute<ExtensionUriAttribute>()!.ExtensionUri);
            if (chosen is null || !chosen.All(_cases.ContainsKey))
            {
                executor.RunTests(new[] { _source }, this, this);
            }
            else if (_cases.Where(known => chosen.Contains(known.Key) && known.Value.ExecutorUri == uri).ToList() is { Count: > 0 } cases)
            {
                executor.RunTests(cases.Select(known => known.Value).ToList(), this, this);
            }
        }
    }

    public void RecordStart(TestCase testCase) => Pass.Current.Begin(Id(testCase));

    public void RecordEnd(TestCase testCase, TestOutcome outcome) => Pass.Current.End();

    public void RecordResult(TestResult testResult)
    {
        var test = testResult.TestCase;
        _cases[Id(test)] = test;
        Pass.Current.BeginRow();
        var name = test.FullyQualifiedName;
        var beforeArguments = name.Split('(')[0];
        var dot = Math.Max(beforeArguments.LastIndexOf('.'), 0);
        var outcome = testResult.Outcome switch
        {
            TestOutcome.Passed => Outcome.Passed,
            TestOutcome.Failed => Outcome.Failed,
            _ => Outcome.Skipped,
        };
        var message = testResult.ErrorMessage ?? (outcome == Outcome.Skipped ? testResult.Messages.FirstOrDefault()?.Text : null);
        Pass.Current.Report(
            Id(test), name[..dot], beforeArguments[dot..].Trim('.', ' '), testResult.DisplayName ?? test.DisplayName,
            outcome, message, testResult.ErrorStackTrace);
    }

    public void SendMessage(TestMessageLevel testMessageLevel, string message)
    {
        if (testMessageLevel != TestMessageLevel.Informational && Pass.Current.Records)
        {
            _errors.WriteLine(message);
        }
    }

    // The parser is VSTest's own, which is not in its object model.
    public ITestCaseFilterExpression? GetTestCaseFilter(IEnumerable<string>? supportedProperties, Func<string, TestProperty?> propertyProvider)
    {
        static object Make(string name, object argument) => Activator.CreateInstance(
            Type.GetType($"Microsoft.VisualStudio.TestPlatform.Common.Filtering.{name}, Microsoft.VisualStudio.TestPlatform.Common", throwOnError: true)!,
            argument)!;

        return _filter is null ? null : (ITestCaseFilterExpression)Make("TestCaseFilterExpression", Make("FilterExpressionWrapper", _filter));
    }

    public ISettingsProvider? GetSettings(string? settingsName) => null;

    public void RecordAttachments(IList<AttachmentSet> attachmentSets)
    {
    }

    public int LaunchProcessWithDebuggerAttached(string filePath, string? workingDirectory, string? arguments, IDictionary<string, string?>? environmentVariables) =>
        throw new NotSupportedException();

    private static string Id(TestCase test) => test.Id.ToString();

    // An adapter also has types for the other runner, whose libraries need not be there.
    private static IEnumerable<Type> ExecutorsIn(Assembly adapter)
    {
        Type?[] types;
        try
        {
            types = adapter.GetTypes();
        }
        catch (ReflectionTypeLoadException partly)
        {
            types = partly.Types;
        }

        return types.OfType<Type>().Where(type => typeof(ITestExecutor).IsAssignableFrom(type) && type.IsDefined(typeof(ExtensionUriAttribute)));
    }

    private static void Set(XElement root, string section, string name, object value)
    {
        if (root.Element(section) is null)
        {
            root.Add(new XElement(section));
        }

        root.Element(section)!.SetElementValue(name, value);
    }
}
