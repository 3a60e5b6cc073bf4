"""What an agent may ask. The descriptions are what it reads in a tool's schema and on the OpenAPI page."""

from datetime import date
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

Facts = Annotated[
    list[dict[str, Any]],
    Field(
        description="Each has `value` (the figure with its unit), `source_url` and a verbatim `quote`. "
        "Give `entity`, `field`, and where they apply `period` and `scope`: they are checked too. "
        "Optional: `id`, `claim`, `agent`."
    ),
]
Sources = Annotated[
    list[dict[str, Any]] | None,
    Field(
        description="Pages to use without fetching them: rows of `url` with `text` or `html`, and optionally "
        "`published`. In a study, a text that you supply keeps its facts at LOW."
    ),
]
PolicyTable = Annotated[
    dict[str, Any] | None,
    Field(description="Which sites are official or press, as in a policy file. A study keeps its own."),
]
Offline = Annotated[bool, Field(description="Fetch nothing.")]
AsOf = Annotated[date | None, Field(description="Grade as of this day. A study is graded as of today.")]
Study = Annotated[
    str | None,
    Field(
        description="Keep the facts in this study, where people review them. Without it, nothing is stored."
    ),
]
Agent = Annotated[
    str, Field(min_length=1, max_length=80, description="Your name, for facts that give no `agent`.")
]
Report = Annotated[
    str | dict[str, Any] | list[Any] | None,
    Field(description="A report that cites its sources: Markdown, HTML, or a model provider's JSON reply."),
]
File = Annotated[str | None, Field(description="A file in the folder that the operator allows, if any.")]
Url = Annotated[str | None, Field(description="An http or https address.")]
Part = Annotated[
    int | None, Field(ge=1, description="Which part of a long text, from 1. The reply gives `pages`.")
]
Query = Annotated[
    str | None, Field(max_length=500, description="Words to look for: only those passages come back.")
]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Checking(_Request):
    sources: Sources = None
    policy: PolicyTable = None
    offline: Offline = False
    as_of: AsOf = None


class Verify(_Checking):
    facts: Facts
    study: Study = None
    agent: Agent = "agent"


class Audit(_Checking):
    report: Report = None
    file: File = None


class Read(_Request):
    url: Url = None
    file: File = None
    page: Part = None
    query: Query = None
