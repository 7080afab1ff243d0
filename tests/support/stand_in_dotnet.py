"""Stands in for `dotnet` and the programs that it starts; core/verify/runner.h has their protocol.

The JSON file that $SCRIPT names says what happens. Each order is appended to $SCRIPT.log with the process id.
  build, validator build: what it prints, and its exit status
  validator: its answer, by operation and status
  tests: by name. Each gets `responses`, fails on the corruptions in `notices`, and has any of the quirks below
"""

import json
import os
import subprocess
import sys
from pathlib import Path

script = json.loads(Path(os.environ["SCRIPT"]).read_text())
runs = {}


def build(project):
    step = script.get("validator build" if "Validator" in project.stem else "build", {})
    print(step.get("print", ""))
    output = project.parent / ("out" if project.stem.startswith("ContractLens") else "bin")
    output.mkdir(exist_ok=True)
    for name in (f"{project.stem}.dll", "Microsoft.VisualStudio.TestPlatform.ObjectModel.dll"):
        (output / name).touch()
    (output / f"{project.stem}.runtimeconfig.json").write_text('{"runtimeOptions": {"tfm": "net10.0"}}')
    print(f"  {project.stem} -> {output}/{project.stem}.dll")
    sys.exit(step.get("exit", 0))


def send(event, **members):
    print(json.dumps({"event": event, **members}), file=outgoing, flush=True)


def run(name, test, order):
    runs[name] = runs.get(name, 0) + 1
    outcome = test.get("outcome", "passed")
    if "hangs" in test:
        subprocess.run(["sh", "-c", 'trap "" TERM; exec 3>"$0"; echo started >&3; sleep 600', test["hangs"]])
    for address in test.get("calls", []):
        send("call", test=name, address=address)
        print(address, "may go out:", incoming.readline().strip(), flush=True)
    alone = "tests" in order and "needs a list" in test
    kinds = [response["is"] for response in test.get("responses", [])]
    for position, response in enumerate(test.get("responses", [])):
        earlier = kinds[:position].count(response["is"])
        method, path, status = response["is"].split()
        for corruption in order.get("corrupt", []):
            if (corruption.get("test", name), corruption["signature"]) == (name, response["is"]) and earlier >= corruption["spare"]:
                send("corrupted", test=name, signature=response["is"])
                if corruption["part"] in response.get("crashes", []):
                    sys.exit(134)
                if corruption["part"] in response.get("notices", []):
                    outcome = "failed"
        send("exchange", test=name, signature=response["is"], method=method, path=path, status=int(status),
             mediaType=response.get("type"), headers=response.get("headers", {}), hasBody="body" in response,
             body=response.get("body", ""), earlier=earlier, values=1 if alone and order["corrupt"] else 3)
    repeated = runs[name] > 1 if "once a process" in test else "once ever" in test and not order.get("record")
    if repeated or (alone and order["corrupt"]):
        outcome = "failed"
    owner, method = name.split(".")
    send("result", test=name, name=name, method=method, outcome=outcome, message=test.get("message"),
         lacks=test.get("lacks"), **{"class": owner})
    if "breaks off" in test:
        sys.exit(134)


if sys.argv[1] == "build":
    build(Path(next(word for word in sys.argv if word.endswith(".csproj"))))
if "dies saying" in script:
    sys.exit(script["dies saying"])
incoming, outgoing = open(3), open(3, "w", closefd=False)
if "Validator" in sys.argv[-1]:
    for order in map(json.loads, incoming):
        send("checked", **script.get("validator", {}).get(f"{order['operation']} {order['status']}", {}))
while text := incoming.readline():
    order = json.loads(text)
    with open(os.environ["SCRIPT"] + ".log", "a") as log:
        print(json.dumps({"process": os.getpid(), **order}), file=log)
    for name, test in script["tests"].items():
        if name in order.get("tests", [name]):
            run(name, test, order)
    send("done")
