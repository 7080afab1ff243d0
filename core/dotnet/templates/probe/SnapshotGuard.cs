using System.Linq.Expressions;
using System.Reflection;

namespace ContractLens.Probe;

/// <summary>
/// Lets Verify run a test again. After the first pass a snapshot that differs fails its test, where <c>AutoVerify</c>
/// would accept it.
/// </summary>
internal static class SnapshotGuard
{
    public static void Install() => Patches.OnLoad("Verify", "VerifyTests.VerifierSettings", Guard);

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

    /// <param name="arguments">Since Verify 24, the last is whether it is about to accept the difference.</param>
    private static Task OnDifference(object?[] arguments) =>
        Pass.Current.Records || arguments[^1] is false ? Task.CompletedTask : throw new InvalidOperationException("The snapshot differs.");
}
