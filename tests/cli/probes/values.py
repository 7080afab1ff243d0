"""Probes of what computes a value: texts, collections, tasks, pieces of a response, and a test's factory."""

from tests.cli.probes.rows import ALL, CLIENT, DOUBT, GET, HEADLESS, LEAK, LIVE, OK, TEXT, UNTYPED, fact

REACH = f"await new HttpClient().GetAsync({LIVE});"
URL = 'new Uri("http://a:1/b")'
LIST = 'var list = new List<string> { "a", "b" };'
PAIRS = 'var pairs = new Dictionary<string, string> { ["k"] = "v" };'
JSON = f"{TEXT} var json = JsonNode.Parse(text);"
FACTORY = "var factory = new WebApplicationFactory<Program>();"


def known(condition, before="", members=""):
    """The live host is out of reach only if the condition is known to be true."""
    return fact(f"{GET} {before} if (!({condition})) {REACH}", members=members), ALL


def unknown(condition, before=""):
    """The condition would be known to be true, but for the row."""
    return known(condition, before)[0], LEAK


def pins(condition, before=""):
    """The condition is known to pin the status."""
    return fact(f"{GET} {before} Assert.True({condition});"), UNTYPED


def reads(expression, before=TEXT):
    return fact(f"{before} Assert.True({expression});"), HEADLESS


def foreign(expression):
    return fact(f"{GET} await Verify(response); await new HttpClient().GetAsync({expression});"), DOUBT


def sends(client):
    return fact(f'{FACTORY} await {client}.GetAsync("<url>");'), ALL


def overrides(parameter, builder):
    hook = f'protected override void <member>({parameter}) => {builder}.UseSetting("FeedUrl", {LIVE});'
    test = fact('await Verify(await new F<n>().CreateClient().GetAsync("<url>"));')
    return f"class F<n> : WebApplicationFactory<Program> {{ {hook} }} {test}", LEAK


TEXTS = {
    "constant": known('<owner>.<member> == "<detail>"'),
    "verb": known('$"{<owner>.<member>}" == "<MEMBER>"'),
    "HttpStatusCode status_code": known("HttpStatusCode.Gone == 410"),
    "StatusCodes status_code": known("StatusCodes.Status410Gone == 410"),
    "HeaderNames header_name": known('HeaderNames.CacheControl == "Cache-Control"'),
    "Text same": known('"a".<member> == "a"'),
    "Text path": known(f'{URL}.<member> == "/b"'),
    "Text.Host": known(f'{URL}.Host == "a"'),
    "Text.Authority": known(f'{URL}.Authority == "a:1"'),
    "Text counts": known('"ab".<member> == 2'),
    "Text as_text": known('1.<member>() == "1"'),
    "Text as_number": known("HttpStatusCode.OK.<member>() == 200"),
    "or_default": known("none.<member>(2) == 2", "int? none = null;"),
    "Text changes_case lower": known('"aB".<member>() == "ab"'),
    "Text changes_case upper": known('"aB".<member>() == "AB"'),
    "Text trims start end": known('" a ".<member>() == "a"'),
    "Text trims start": known('" a ".<member>() == "a "'),
    "Text trims end": known('" a ".<member>() == " a"'),
    "Text finds start": known('"abc".<member>("a") && !"abc".<member>("b")'),
    "Text finds end": known('"abc".<member>("c") && !"abc".<member>("b")'),
    "Text finds inside": known('"abc".<member>("b") && !"abc".<member>("d")'),
    "Text finds whole": known('"abc".<member>("abc") && !"abc".<member>("a")'),
    "Text replaces": known('"ab".<member>("b", "c") == "ac"'),
    "Regex replaces": known('Regex.<member>("ab", "[b]", "c") == "ac"'),
    "formats": known('<owner>.<member>("a{0}", 1) == "a1"'),
    "string joins first": known('string.<member>("-", "a", "b") == "a-b"'),
    "joins": known('<owner>.<member>("a", "b") == "a<detail>b"'),
    "string gives second": known('string.<member>(culture, "a") == "a"'),
    "Uri gives out": known('made == "a"', 'Uri.<member>("a", kind, out var made);'),
    "Against gives": known('Guard.Against.<member>("a") == "a"'),
    "Options gives": known('Options.<member>("a").Value == "a"'),
    "string equals": known('string.<member>("a", "a")'),
    "string is_blank": known('string.<member>("") && !string.<member>("a")'),
    "as_number": known("<owner>.<member>(HttpStatusCode.OK) == 200"),
    "string is_blank spaces": known('string.<member>(" ") && !string.<member>("a")'),
    "cuts": known('"abcd".<member>(1, "ab".Length) == "bc" && "abcd"[1..^1] == "bc" && "ab"[^1] == \'b\' && "abc"[1..] == "bc"'),
    "splits": known('"a.b".<member>(\'.\')[1] == "b"'),
    "as_truth": known('<owner>.<member>("true")'),
    "as_text": known('<owner>.<member>("a") == "a"'),
    "Uri.new": known('new Uri(new Uri("http://a/"), "b") == "http://a/b"'),
    "escapes": known('<owner>.<member>("a/b") == "a%2Fb"'),
    "adds_query": (fact(f'{GET} await new HttpClient().GetAsync(<owner>.<member>({LIVE}, "a", "b"));'), LEAK),
    "StringBuilder.AppendFormat": known('new StringBuilder("a").AppendFormat("{0}", 1).ToString() == "a1"'),
    "appends_text": known('new StringBuilder("a").<member>("b").ToString() == "ab"'),
    **dict.fromkeys(("StringBuilder.new", "StringBuilder as_text"), known('new StringBuilder("a").ToString() == "a"')),
    "UriBuilder.new": known('new UriBuilder("http", "a").Uri == "http://a"'),
    "File foreign": foreign('File.<member>("url.txt")'),
    "TestRun foreign": foreign('TestContext.<member>["url"]'),
    "Environment setting": foreign('Environment.<member>("URL")'),
    "Environment puts": known('Environment.GetEnvironmentVariable("A") == "b"', 'Environment.<member>("A", "b");'),
}
COLLECTIONS = {
    "keys_items": known('list.<member>(item => item, item => item + "c")["b"] == "bc"', LIST),
    "list": known('new <owner><string> { "a" }.First() == "a"'),
    **{
        f"{owner}.type": known('pairs[1] == "v"', f'var pairs = new {owner}<int, string> {{ {{ 1, "v" }} }};')
        for owner in ("Dictionary", "SortedDictionary", "ConcurrentDictionary")
    },
    **{f"{owner}.type": known(f'new {owner}("a")[0] == "a"') for owner in ("TheoryData", "TheoryDataRow", "TestCaseData")},
    "Array.Empty": (fact(f"{GET} foreach (var _ in <owner>.<member><int>()) {REACH}"), ALL),
    "adds": known('list[2] == "c"', f'{LIST} list.<member>("c");'),
    "Enumerable adds_all copy": known('list.<member>(["c"])[2] == "c" && list.Last() == "b"', LIST),
    "adds_all": known('list[2] == "c"', f'{LIST} list.<member>(["c"]);'),
    "LazyInitializer gets_or_adds": known('<owner>.<member>(ref none, () => "a") == "a"', "string none = null;"),
    "gets_or_adds": known('pairs.<member>("n", key => key) == "n"', PAIRS),
    "Enumerable looks_up out": known('found == "v"', f'{PAIRS} pairs.<member>("k", out var found);'),
    "looks_up": known('pairs.<member>("k") == "v"', PAIRS),
    "Enumerable finds": pins("new List<int> { 200 }.<member>(response.StatusCode)"),
    "Enumerable equals": pins("new[] { response.StatusCode }.<member>(new[] { 200 })"),
    "groups": known('list.<member>(_ => "g").First().Key == "g"', LIST),
    "Enumerable.SelectMany": known('list.SelectMany(x => new[] { x, "z" })[1] == "z"', LIST),
    "maps": known('list.<member>(x => x + x)[1] == "bb"', LIST),
    "filters": known('list.<member>(x => x == "b").First() == "b"', LIST),
    "picks": known('list.<member>(x => x == "b") == "b"', LIST),
    **dict.fromkeys(("Enumerable picks first", "Enumerable picks first or_null"), known('list.<member>() == "a"', LIST)),
    **dict.fromkeys(("Enumerable picks last", "Enumerable picks last or_null"), known('list.<member>() == "b"', LIST)),
    "for_all": known('!list.<member>(x => x == "a")', LIST),
    "Enumerable for_any": known('list.<member>(x => x == "a")', LIST),
    "Enumerable counts": known("Given(1, 2).<member> == 2", members="static int[] Given(params int[] all) => all;"),
    "Enumerable derives": unknown('list.<member>().First() == "a"', LIST),
    "keeps_items": unknown('list[0] == "a"', f"{LIST} list.<member>(1);"),
    "item": known('Tuple.Create(0, 1, 2, 3, 4, 5, 6).<member> == <detail>'),
    "Enumerable item 0 each": known('pairs.<member>.First() == "k"', PAIRS),
    "Enumerable item 1 each": known('pairs.<member>.First() == "v"', PAIRS),
    "KeyValuePair.new": known('new KeyValuePair<int, int>(1, 2).Value == 2'),
    "tuple": known("<owner>.<member>(1, 2).Item2 == 2"),
    "Enumerable expects": (
        fact(f"{GET} return response.StatusCode;", '[TestCaseSource("Rows")]', "static object[] Rows = [new TestCaseData(1).<member>(200)];", "int unused"),
        UNTYPED,
    ),
    "lazy": known('new <owner><string>(() => "a").Value == "a"'),
    "Task runs": known('await Task.<member>(() => "a") == "a"'),
    "awaits_all": known('(await Task.<member>("a", "b"))[1] == "b"'),
    "takes_action": (fact(f"{GET} new List<int> {{ 1 }}.<member>(async _ => {{ {OK} }});"), ALL),
    "EqualityComparer gives": (fact(f"{GET} Assert.Equal(200, response.StatusCode, <owner>.<member>((a, b) => true));"), ALL),
    "Awaitable same": known('"a".<member>() == "a"'),
    "Awaitable runs": known('"a".<member>(task => task.Result + "b") == "ab"'),
}
PARTS = {
    "Part equals": pins("response.StatusCode.<member>(200)"),
    "Part finds": (fact(f'{GET} Assert.True(response.ContentType.<member>("json"));'), "status body"),
    "ValidationApiException.Content": (
        fact(f'var error = Assert.Throws<<owner>>(() => {CLIENT}.GetAsync("<url>")); Assert.Equal(1, error.Content.Id);'),
        "status",
    ),
    "Part as_text": pins('response.StatusCode.<member>() == "OK"'),
    "Part as_number": pins("response.StatusCode.<member>() == 200"),
    "Part for_any": pins("response.Headers.Vary.<member>(_ => response.StatusCode == 200)"),
    "Part unrelated": (fact(f"{GET} response.<member>();"), ALL),
    "member": (fact(f'{JSON} json.<member>("a", out var a); Assert.Equal(1, a);'), HEADLESS),
    "Body value": (fact(f"{TEXT} Assert.Empty(text.<member><Book[]>());"), HEADLESS),
    "Body same root": (fact(f"{JSON} Assert.NotNull(json.<member>);"), ALL),
    "Body same": (fact(f"{JSON} Assert.NotNull(json.<member>());"), ALL),
    "Body counts": (fact(f"{JSON} Assert.True(json.<member> >= 0);"), ALL),
    "Body content_length": (fact(f"{JSON} Assert.Equal(0, json.<member>);"), "status"),
    "copies": reads('sink.ToString() == "a"', f"{GET} var sink = new MemoryStream(); response.Content.<member>(sink);"),
    "OfPart equals": pins("Thing.<member>(response.StatusCode, 200)"),
    "OfPart is_blank": (fact(f"{TEXT} Assert.True(string.<member>(text));"), "status"),
    "OfPart finds": reads('new Regex("a").<member>(text)'),
    "OfPart gives": pins("Convert.<member>(response.StatusCode) == 200"),
    "OfPart derives": reads("new Thing().<member>(text)"),
}
FACTORIES = {
    "Factory http_client": sends("factory.<member>()"),
    "Factory server": sends("factory.<member>().CreateClient()"),
    "Factory handler": sends("new HttpClient(factory.Server.<member>())"),
    "Factory base_address": known('factory.Server.<member> == "http://localhost/"', FACTORY),
    "Factory options": known('factory.CreateClient().BaseAddress == "http://localhost/a/"', f'{FACTORY} factory.<member>.BaseAddress = new Uri("http://b/a/");'),
    "Factory children": known("count == 0", f"{FACTORY} var count = 0; foreach (var child in factory.<member>) count = 1;"),
    "Factory child": (fact(f'{FACTORY} await Verify(await factory.<member>(b => b.UseSetting("FeedUrl", {LIVE})).CreateClient().GetAsync("<url>"));'), LEAK),
    "Factory unrelated": unknown('factory.Server.<member>().BaseAddress == "http://localhost/"', FACTORY),
    "Factory overridden without": overrides("", "Host.CreateDefaultBuilder()"),
    "Factory overridden": overrides("IWebHostBuilder builder", "builder"),
    "AlbaHost server": sends("(await AlbaHost.<member><Program>()).CreateClient()"),
    "implements": (fact(f"await <owner>.<member><I<n>>({CLIENT}).Get();", members='interface I<n> { [Get("<url>")] Task<Book> Get(); }'), ALL),
    "Fake http_client": (fact(f"{GET} await new MockHttpMessageHandler().<member>().GetAsync({LIVE});"), ALL),
    "Fake same": (fact(f"{GET} await new HttpClient(new MockHttpMessageHandler().<member>()).GetAsync({LIVE});"), ALL),
}
PROBES = TEXTS | COLLECTIONS | PARTS | FACTORIES
