"""The C# of the gate cases compiles against the real libraries, so that no rule rests on code that nobody can write.

One build holds them all: each distinct service has a namespace, and each case one inside its service's.
"""

import re

from tests.support.dotnet import ScaffoldedTest
from tests.support.harness import PROJECT
from tests.support.samples import MARK, gate_cases

# Cases on packages that are made up, since the lens must not know them, or that this build does not restore.
NOT_RESTORED = re.compile(
    r"\b(Vendor|Site|Schemas|Containers)\.|Acme|\bStory\b|Scenarios<|: Hosted|CustomAutoData|WithTestBus|MatchesSchema|"
    r"FluentClient|\.AppendPaths|AppFixture|WebApplicationTest<|AndEnsure|AndDeserialize|EnsureNotFound|Check\.That|"
    r"Should\(\)\.(BeAs|Satisfy|HaveElement)|DistributedApplication|WireMock|Greeter|UseMetricServer|MapScalar|UseSwagger|"
    r"BlobServiceClient|JwtSecurityToken|DbContextOptions|\bLog\.Fatal|\.WithClient\(|Guard\.Against"
)
# A case may mix test frameworks, which all have a class Assert. Without a row here, a call is xUnit's.
ASSERTS = {
    r"(?<=await )Assert(?=\.That\()|Assert(?=\.Multiple\(\)|\.That\([\w.]+\)\.)": "TUnit.Assertions.Assert",
    r"Assert(?=\.(Are[A-Z]|Is(True|False|Null|NotNull|InstanceOfType|Empty|NotEmpty)\b|HasCount|ContainsSingle|ThrowsExactly))"
    r"|Assert(?=\.That\(\(\) => [^,;]*;)": "Microsoft.VisualStudio.TestTools.UnitTesting.Assert",
    r"Assert(?=\.(That|MultipleAsync|EnterMultipleScope|Ignore|Inconclusive|Pass|Warn|Catch|DoesNotThrow))": "NUnit.Framework.Assert",
}
# What calls for a library whose names clash with those of tests/e2e/gates/Usings.cs.
LIBRARIES = {
    r"\[Binding": "using Reqnroll; using Reqnroll.BoDi; using Table = Reqnroll.Table;",
    r"\[(Get|Post|Delete)\(|RestService|RefitClient": "using Refit;",
    r"RequestAdapter": "using Microsoft.Kiota.Abstractions; using Microsoft.Kiota.Abstractions.Authentication;"
    "using Microsoft.Kiota.Abstractions.Serialization; using Microsoft.Kiota.Http.HttpClientLibrary;",
    r"RestClient|RestRequest": "using RestSharp;",
    r"FastEndpoints|: Endpoint": "using FastEndpoints;",
    r"DataSource|\[Before\(|\[Arguments|(, |\[)Skip\(|Skip\.Test|TestRegisteredContext": "using TUnit.Core; using TUnit.Core.Interfaces;"
    "using static TUnit.Core.HookType;",
    r"\bTask (Initialize|Dispose)Async": "using IAsyncLifetime = XunitV2.IAsyncLifetime;",
    r"override string Skip": "using FactAttribute = XunitV2.FactAttribute;",
    r"\[TestClass": "using Microsoft.VisualStudio.TestTools.UnitTesting;"
    "using IgnoreAttribute = Microsoft.VisualStudio.TestTools.UnitTesting.IgnoreAttribute; using Assert = Xunit.Assert;",
    r"JsonConvert\.|JsonTextWriter": "using Newtonsoft.Json;",
    r"Throws\.": "using Throws = NUnit.Framework.Throws;",
    r"TestContext\.Out": "using TestContext = NUnit.Framework.TestContext;",
    r"IMediator": "using MediatR;",
    r"ContainerBuilder\(\)|DockerUnavailable": "using DotNet.Testcontainers.Builders; using DotNet.Testcontainers.Containers;",
    r"<ContainerBuilder>|Autofac": "using Autofac; using Autofac.Extensions.DependencyInjection;",
}
USING = re.compile(r"^\s*(global )?(using (?:static )?[\w.]+(?: = [^;]+)?;)")
FILE_SCOPED = re.compile(r"(namespace [\w.]+);")
OF_THE_FILE = re.compile(r"^#define .*|\[assembly: .*|global::")  # these cannot stand in a namespace
FIRST_TYPE = re.compile(r"^ *((public|internal|static|sealed|partial) )*(class|record|interface|enum|namespace) |\Z", re.M)


def split_usings(text):
    usings, shared = "", ""
    while found := USING.match(text):
        usings += "" if found[1] else found[2]
        shared += found[2] if found[1] else ""
        text = text[found.end() :]
    return usings, shared, text


def inside(space, path, text, shared):
    """The file as a block of that namespace, with its top-level statements in a method."""
    usings, _, text = split_usings(OF_THE_FILE.sub("", text.replace("Library.Tests", "LibraryTests")))
    if scoped := FILE_SCOPED.search(text):
        text = f"{scoped[1]} {{\n{FILE_SCOPED.sub('', text)}\n}}"
    if path.endswith("/Program.cs") and " Main(" not in text:
        types = FIRST_TYPE.search(text).start()
        text = f"public partial class Program {{ static async Task Main(string[] args) {{\n{text[:types]}}} }}\n{text[types:]}"
    if "/Loans." in path:  # a second service
        text = re.sub(r"\bProgram\b", "LoansProgram", text)
    for call, owner in ASSERTS.items():
        text = re.sub(rf"(?<![\w.])(?:{call})", owner, text)
    return f"namespace {space} {{ {shared}{usings}\n{text}\n}}\n"


def joined(space, files):
    shared = "".join(split_usings(text)[1] for _, text in files).replace("Library.Tests", "LibraryTests")
    shared += "".join(usings for sign, usings in LIBRARIES.items() if any(re.search(sign, text) for _, text in files))
    return "".join(inside(space, path, text, shared) for path, text in files)


def all_sources():
    services = {}
    for number, (name, case) in enumerate(gate_cases().items()):
        files = [(path, MARK.sub("", text)) for path, text in case.sources().items() if path.endswith(".cs")]
        if case.not_compiled or any(NOT_RESTORED.search(text) for _, text in files):
            continue
        service = tuple(file for file in files if file[0].startswith("src/"))
        if service not in services:
            services[service] = f"Service{len(services)}"
            yield f"{name}.service.cs", joined(services[service], service)
        yield f"{name}.cs", joined(f"{services[service]}.Case{number}", [file for file in files if file not in service])


class GateSources(ScaffoldedTest):
    def test_every_case_compiles(self):
        self.copy_tree(PROJECT / "tests/e2e/gates")
        self.write_all(dict(all_sources()))
        self.build("Gates.csproj")
