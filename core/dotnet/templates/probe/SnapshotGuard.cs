using System.Linq.Expressions;
using System.Reflection;

namespace ContractLens.Probe;

/// <summary>
/// Keeps spoiled responses out of Verify's snapshots, which <c>AutoVerify</c> would overwrite with them. After the first
/// pass, a snapshot that differs fails its test and leaves no file.
/// </summary>
internal static class SnapshotGuard
{
    // NUnit loads a copy of its own, so each is guarded as it comes.
    public static void Install() => AppDomain.CurrentDomain.AssemblyLoad += (_, loaded) =>
    {
        if (loaded.LoadedAssembly.GetName().Name == "Verify" && loaded.LoadedAssembly.GetType("VerifyTests.VerifierSettings") is { } settings)
        {
            Guard(settings);
        }
    };

    private static void Guard(Type settings)
    {
        foreach (var hook in settings.GetMethods().Where(method => method.Name is "OnFirstVerify" or "OnVerifyMismatch" or "OnDelete"))
        {
            hook.Invoke(null, new object[] { Adapt(hook.GetParameters()[0].ParameterType, nameof(OnDifference)) });
        }

        var accepts = settings.GetField("autoVerify", BindingFlags.Static | BindingFlags.NonPublic);
        var never = accepts?.FieldType.Name == "GlobalAutoVerify" ? Adapt(accepts.FieldType, nameof(Never)) : null;
        var forgetNames = settings.Assembly.GetType("PrefixUnique")?.GetMethod("Clear");
        Action before = () =>
        {
            if (Pass.Current.Records)
            {
                return;
            }

            // Verify refuses to see a test twice in one process.
            forgetNames?.Invoke(null, null);

            // An inline snapshot has none of those hooks, but this answer goes before that of any test.
            if (never is not null)
            {
                accepts!.SetValue(null, never);
            }
        };
        settings.GetMethod("OnVerify")?.Invoke(null, new object?[] { before, null });
    }

    // The parameters of Verify's delegates differ between versions, so the method gets them as one array.
    private static Delegate Adapt(Type type, string method)
    {
        var parameters = type.GetMethod("Invoke")!.GetParameters().Select(parameter => Expression.Parameter(parameter.ParameterType)).ToArray();
        var arguments = Expression.NewArrayInit(typeof(object), parameters.Select(parameter => Expression.Convert(parameter, typeof(object))));
        return Expression.Lambda(type, Expression.Call(typeof(SnapshotGuard), method, null, arguments), parameters).Compile();
    }

    private static bool Never(object?[] _) => false;

    /// <param name="arguments">The files first. Since Verify 24, the last is whether it is about to accept the difference.</param>
    private static Task OnDifference(object?[] arguments)
    {
        if (Pass.Current.Records)
        {
            return Task.CompletedTask;
        }

        if (arguments[0]!.GetType().GetProperty("ReceivedPath")?.GetValue(arguments[0]) is string received)
        {
            File.Delete(received);
        }

        return arguments[^1] is false ? Task.CompletedTask : throw new InvalidOperationException("The snapshot differs.");
    }
}
