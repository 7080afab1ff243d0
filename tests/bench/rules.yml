# The nearest that ast-grep gets to the five gates: it finds their raw material, one file at a time.
id: in-process-host
language: csharp
rule:
  kind: generic_name
  has: {kind: identifier, regex: ^WebApplicationFactory$}
---
id: microcks-call
language: csharp
rule:
  pattern: $CONTAINER.TestEndpointAsync($$$ARGUMENTS)
---
id: success-asserted
language: csharp
rule:
  pattern: Assert.True($RESULT.Success, $$$MESSAGE)
---
id: status-without-content-type
language: csharp
rule:
  all:
    - kind: method_declaration
    - has: {kind: identifier, regex: ^StatusCode$, stopBy: end}
    - not:
        has: {kind: identifier, regex: ^ContentType$, stopBy: end}
---
id: absolute-url
language: csharp
rule:
  kind: string_literal
  regex: ^"http(s)?://
