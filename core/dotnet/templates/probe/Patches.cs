using System.Reflection;
using HarmonyLib;

namespace ContractLens.Probe;

/// <summary>Hooks into code that offers none.</summary>
internal static class Patches
{
    private static readonly Harmony Harmony = new(typeof(Patches).FullName);

    /// <summary>Acts on that type once its assembly is loaded, and again on the copy that NUnit loads.</summary>
    public static void OnLoad(string assembly, string type, Action<Type> act) => AppDomain.CurrentDomain.AssemblyLoad += (_, load) =>
    {
        if (load.LoadedAssembly.GetName().Name == assembly && load.LoadedAssembly.GetType(type) is { } found)
        {
            act(found);
        }
    };

    public static void Before(MethodBase method, HarmonyMethod hook) => Harmony.Patch(method, prefix: hook);

    /// <summary>Each overload of those methods, of which there may be none in this version.</summary>
    public static void Before(Type type, Delegate hook, params string[] names) =>
        Overloads(type, names).ForEach(method => Before(method, new(hook.Method)));

    public static void After(Type type, Delegate hook, params string[] names) =>
        Overloads(type, names).ForEach(method => Harmony.Patch(method, postfix: new(hook.Method)));

    private static List<MethodInfo> Overloads(Type type, string[] names) =>
        AccessTools.GetDeclaredMethods(type).FindAll(method => names.Contains(method.Name));
}
