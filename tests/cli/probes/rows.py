"""The rows of the libraries' tables, and the words that their probes share."""

import re
from pathlib import Path
from typing import NamedTuple

from tests.support.samples import PHRASES

TABLES = Path(__file__).resolve().parents[3] / "core/dotnet/libraries"
ALL, UNTYPED, HEADLESS = "status content-type body", "content-type body", "status content-type"
NOTHING, DOUBT, LEAK = "", "inconclusive", "K5"


class Row(NamedTuple):
    owner: str
    member: str
    meaning: str
    detail: str


def read_rows():
    for table in sorted(TABLES.glob("*.table")):
        owners = ""
        for line in table.read_text().splitlines():
            if not line.startswith("#"):
                own, members, meaning, detail = [cell.strip() for cell in f"{line} |".split("|")][:4]
                owners = own or owners
                names = owners.split() if members == "type" else owners.split()[:1]
                yield from (Row(o, m.replace("*", "Other"), meaning, detail) for o in names for m in members.split())


ROWS = list(read_rows())
KINDS = {row.owner: row.meaning for row in ROWS if row.member == "type"}
CLIENT = "new WebApplicationFactory<Program>().CreateClient()"
GET = f'var response = await {CLIENT}.GetAsync("<url>");'
TEXT = f"{GET} var text = await response.Content.ReadAsStringAsync();"
OK = PHRASES["OK"]
LIVE = '"https://live<n>.books.org/"'


def fact(code, attribute="[Fact]", members="", parameters="", on_class=""):
    return f"{on_class} public class T<n> {{ {attribute} public async Task Runs({parameters}) {{ {code} }} {members} }}"


def filled(text, row, number):
    words = {"owner": row.owner, "member": row.member, "detail": row.detail, "n": str(number), "url": f"/r{number}"}
    words |= {"static": "static" if row.detail in ("assembly", "class") else "", "MEMBER": row.member.upper()}
    words["base"] = row.detail.split(" ")[0]
    return re.sub(rf"<({'|'.join(words)})>", lambda slot: words[slot[1]], text)


def probe_in(probes, row):
    """The probe under the most exact of: owner and member; owner, meaning and detail; owner and meaning; meaning."""
    keys = (f"{row.owner}.{row.member}", f"{row.owner} {row.meaning} {row.detail}", f"{row.owner} {row.meaning}", row.meaning)
    return next((probes[key] for key in keys if key in probes), None)
