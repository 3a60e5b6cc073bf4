from heapq import nlargest
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Annotated

import typer

from trustladder.cli import options, terminal, verify_options
from trustladder.errors import InputError
from trustladder.messages import DEFAULT_LANGUAGE, message, say
from trustladder.whole_file import write_whole

if TYPE_CHECKING:
    from trustladder.auditing.outcome import Audit

MOST_SUSPICIOUS = 5


def audit(
    report: Annotated[
        str,
        typer.Argument(
            metavar="REPORT",
            help="Markdown, HTML, DOCX, PPTX, PDF or a provider's JSON reply; - for standard input.",
        ),
    ],
    study: Annotated[str, typer.Option(metavar="NAME", help="A name for the study that it starts.")] = "",
    sources: verify_options.Sources = None,
    policy: options.PolicyFile = None,
    offline: verify_options.Offline = False,
    as_of: options.AsOf = None,
    judge: options.Judge = "none",
    fail_on: verify_options.Failing = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the marked report here, as HTML.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the audit as JSON.")] = False,
    render: options.Render = False,
    archive: options.Archive = False,
    allow_private: options.AllowPrivate = False,
    lang: options.Language = DEFAULT_LANGUAGE,
    db: options.Database = None,
) -> None:
    """Check each sentence of a cited report against the source it cites, and store the run."""
    from trustladder import services
    from trustladder.cli.summary import next_steps
    from trustladder.inputs.cited.reading import read_report
    from trustladder.inputs.files import read_file
    from trustladder.reports.audit_page import audit_page
    from trustladder.sources.detours import Detours
    from trustladder.store import Store

    name = verify_options.name_of(report)
    cited = read_report(read_file(report), name)
    for missing in cited.notes:
        terminal.note(missing.say(lang))
    order = verify_options.order_of(name, (), sources, policy, as_of, offline, allow_private, study, lang)
    if out and out.expanduser().resolve() == Path(report).expanduser().resolve():
        raise InputError(message("audit.file.overwrite", file=name))
    with Store(db) as store:
        with terminal.judging(store, judge, lang) as (asking, advance):
            run_id = services.audit_order(
                store, order, cited, detours=Detours(render, archive), judge=asking, progress=advance
            )
        info, audited = services.run_info(store, run_id), services.load_audit(store, run_id)
        assert audited is not None
        if as_json:
            terminal.result_json({"run": run_id, **audited.to_dict(lang)})
        else:
            heading = say("audit.summary", lang, run=run_id, label=info.label, count=len(audited.sentences))
            steps = next_steps(info, db and store.name, lang)
            terminal.result("\n\n".join([heading, *_summary(audited, lang), steps]))
        if out:
            write_whole(out, audit_page(audited, info.label, lang))
    verify_options.exit_if(fail_on, audited.run)


def _summary(audited: "Audit", language: str) -> list[str]:
    from trustladder.auditing.outcome import CONTRADICTED, SHOWN, Support
    from trustladder.reports.audit_page import SIGNS

    counts, contradicted = audited.counts, audited.marks[CONTRADICTED]
    of_which = f", {say('audit.contradicted', language, count=contradicted)}" if contradicted else ""
    tally = (
        f"  {counts[each]:>6}  {say(f'audit.verdict.{each}', language)} ({each})"
        + of_which * (each is Support.UNSUPPORTED)
        for each in SHOWN
    )
    doubted = (each for each in audited.sentences.values() if each.verdict is Support.UNSUPPORTED)
    worst = (
        f"  {each.sentence.number}. {shorten(each.sentence.text, 94, placeholder='…')}\n"
        f"    {SIGNS[each.mark]} {say(f'audit.verdict.{each.mark}', language)}: "
        f"{each.weakest.reason.say(language)}"
        for each in nlargest(
            MOST_SUSPICIOUS, doubted, key=lambda each: (each.mark == CONTRADICTED, each.suspicion)
        )
    )
    urls = list(dict.fromkeys(source.url for each in audited.sentences.values() for source in each.unread))
    unread = [
        say("audit.unread_links", language, count=len(urls)),
        *(f"  {url}" for url in urls[:MOST_SUSPICIOUS]),
    ]
    return list(filter(None, ("\n".join(tally), "\n".join(worst), "\n".join(unread) * bool(urls))))
