"""Probes of how assertions are put together, of reflection, and of Microcks."""

from tests.cli.probes.rows import ALL, CLIENT, GET, HEADLESS, LEAK, LIVE, NOTHING, OK, TEXT, UNTYPED, fact
from tests.cli.probes.values import known

CODE = "response.StatusCode"
TYPED = "status body"


def asserts(code, missing=UNTYPED, members=""):
    return fact(f"{GET} {code}", members=members), missing


def guards(subject, bound=""):
    """It lets only a success through, which makes the assertion behind the condition count."""
    return asserts(f"<owner>.<member>({subject}, {bound}); if (response.IsSuccessStatusCode) {OK}")


PHRASES = {
    "prefix": asserts(f"{CODE}.Should().<member>Equal(200);"),
    "Prefix prefix not": asserts(f"({CODE} != 200).Should().<member>True();"),
    "Static opens": asserts(f"Assert.<member>({CODE}, Is.EqualTo(200));"),
    "fails": asserts(f"if ({CODE} != 200) Assert.<member>();"),
    "passes": asserts(f"Assert.<member>(); {OK}", ALL),
    "Static unrelated": (fact(f"{TEXT} Assert.<member>(text);"), ALL),
    "Body unrelated": asserts("Assert.True((await response.Content.ReadAsStreamAsync()).<member>);", ALL),
    "records": asserts(f"var error = Record.<member>(() => {{ {OK} }}); Assert.Null(error);"),
    "snapshots": asserts("await Verifier.<member>(response);", NOTHING),
    "FluentActions gives": asserts(f"FluentActions.<member>(() => {{ {OK} }}).Should().NotThrow();"),
    "AndConstraint.new": asserts(f"new AndConstraint<T>({CODE}.Should()).And.Be(200);"),
    "Phrase opens": asserts(f"{CODE}.<member>().Be(200);"),
    "Phrase asserts": asserts(f"Execute.Assertion.<member>({CODE} == 200);"),
    "defers": asserts(f"{CODE}.<member>(code => Assert.Equal(200, code)).Should().NotThrow();"),
    "discards": asserts(f"var scope = new AssertionScope(); {OK} scope.<member>();", ALL),
    "Phrase same": asserts(f"Assert.Equal(200, {CODE}.<member><int>());"),
    "Link member": asserts("await Assert.That(response).<member>(r => r.StatusCode, 200);"),
    "Link finds": (
        fact(f'{CLIENT}.Awaiting(c => c.GetStringAsync("<url>")).Should().Throw<HttpRequestException>().<member>("200");'),
        UNTYPED,
    ),
    "Link parses": asserts("response.Should().<member><Book>(book => book.Id.Should().Be(1));", HEADLESS),
    "Link unrelated": asserts(f"{CODE}.Should().<member>(200);", ALL),
    "Link value": asserts(f"Assert.Equal(200, {CODE}.Should().NotBeNull().<member>);"),
    "Link joins": asserts(f"{CODE}.Should().NotBeNull().<member>.Be(200);"),
    "Link joins or": asserts(f"await Assert.That({CODE}).IsEqualTo(200).<member>.IsEqualTo(201);", ALL),
    "constraint": asserts(f"Assert.That({CODE}, <owner>.EqualTo(200));"),
    "Throws.type": asserts(f"Assert.That(() => {{ {OK} }}, Throws.Exception);", "status content-type body"),
    "Throws.Nothing": asserts(f"Assert.That(() => {{ {OK} }}, Throws.Nothing);"),
    "negates": asserts(f"Assert.That({CODE} != 200, Is.<member>.True);"),
    "Step joins": asserts(f"Assert.That({CODE}, Is.EqualTo(200).<member>.EqualTo(201));", ALL),
    "Step member": asserts(f'Assert.That(new {{ Message = {CODE} }}, Has.<member>("Message").EqualTo(200));'),
    "Status status_code": asserts('await Assert.That(response).<member>(); Assert.Equal("", await response.Content.ReadAsStringAsync());', NOTHING),
    "OfResponse content_type": asserts('response.Should().Have<member>("a/b");', TYPED),
    "OfResponse text": asserts('response.Should().Be<member>("a");', HEADLESS),
    "OfResponse header": asserts('response.Should().Have<member>("Content-Type").And.Match("a/b");', TYPED),
    "OfResponse member": asserts('response.Should().Have<member>("a", "b");', HEADLESS),
    "Ardalis sends": (fact(f'Assert.Equal("", await (await {CLIENT}.Get<member>("<url>")).Content.ReadAsStringAsync());'), NOTHING),
    "Ensuring expects": asserts('response.<member>(200); Assert.Equal("", await response.Content.ReadAsStringAsync());', NOTHING),
    "Ensuring expects body": asserts('await response.<member>("a");', HEADLESS),
    "ArgumentNullException gives": asserts('<owner>.<member>(response.ContentType); response.ContentType?.Should().Be("a");', TYPED),
    "ArgumentOutOfRangeException gives": guards(CODE, 300),
    "ArgumentOutOfRangeException gives guards NotEqual": asserts(f"<owner>.<member>({CODE}, 200);"),
    "ArgumentOutOfRangeException gives guards Equal": asserts(f"<owner>.<member>({CODE} == 200, false);"),
    "ArgumentOutOfRangeException gives guards Negative": (fact(f"{TEXT} <owner>.<member>(text.IndexOf('a'));"), HEADLESS),
    **dict.fromkeys(
        ("ArgumentOutOfRangeException gives guards Less", "ArgumentOutOfRangeException gives guards AtMost"),
        asserts(f"<owner>.<member>({CODE}, 400); if (!response.IsSuccessStatusCode) Assert.Equal(404, {CODE});", NOTHING),
    ),
    "ArgumentOutOfRangeException gives guards Greater": guards(CODE, 299),
}
MAKER = 'class M<n> { public string Text => "a"; public static string Give() => "a"; }'
REFLECTION = {
    "Reflection as_text": known('typeof(Book).<member> == "Book"'),
    "Reflection assembly": known('typeof(Book).<member>.EntryPoint.DeclaringType.Name == "Program"'),
    "Reflection.EntryPoint": known('typeof(Book).Assembly.<member>.DeclaringType.Name == "Program"'),
    "entry_type": known('typeof(Book).Assembly.EntryPoint.<member>.Name == "Program"'),
    "Reflection same": known('typeof(Book).<member>().Name == "Book"'),
    "type_of": known('new Book(1).<member>().Name == "Book"'),
    "closes_generic": (
        fact('await ((dynamic)Activator.CreateInstance(typeof(WebApplicationFactory<>).<member>(typeof(Program)))).CreateClient().GetAsync("<url>");'),
        ALL,
    ),
    **dict.fromkeys(("finds_method", "invokes"), known('typeof(M<n>).GetMethod("Give").Invoke(null, []) == "a"', members=MAKER)),
    "finds_attribute": known(
        'typeof(M<n>).<member><AtAttribute>().Path == "a"', members='class AtAttribute(string path) { public string Path => path; } [At("a")] class M<n>;'
    ),
    "Assembly assembly": known('Assembly.<member>(typeof(Book)).EntryPoint.DeclaringType.Name == "Program"'),
    "Any resolves": known('(await TestContext.Current.<member><M<n>>()).Text == "a"', members=MAKER),
    "Assembly.Load": known('Assembly.Load("Library.Api").EntryPoint.DeclaringType.Name == "Program"'),
    "instantiates": known('<owner>.<member><M<n>>().Text == "a"', members=MAKER),
}
REQUEST = f"new TestRequest {{ RunnerType = TestRunnerType.OPEN_API_SCHEMA, TestEndpoint = {LIVE} }}"
MICROCKS = {
    **dict.fromkeys(("replays", "runner", "endpoint"), (fact(f"Assert.True((await microcks.TestEndpointAsync({REQUEST})).Success);"), LEAK)),
    **dict.fromkeys(("asks_mock", "Microcks unrelated"), asserts('await Microcks.<member>(response, "a");', ALL)),
}
PROBES = PHRASES | REFLECTION | MICROCKS
