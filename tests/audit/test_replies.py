import json
import re
from urllib.parse import unquote

import pytest
from pydantic.alias_generators import to_snake

from audit import replies
from audit.replies import FEE, TIED, USERS, A, B
from audit.test_reading import tied
from trustladder.errors import InputError
from trustladder.inputs.cited.reading import read_report
from trustladder.inputs.facts import read_facts

EVERY = [
    replies.responses,
    replies.chat,
    replies.perplexity,
    replies.openrouter,
    replies.anthropic,
    replies.gemini,
]


def read(reply):
    return read_report(json.dumps(reply).encode(), "reply.json")


def cited(reply):
    return tied(json.dumps(reply), "reply.json")


@pytest.mark.parametrize("make", EVERY)
def test_only_the_answer_is_audited_and_each_sentence_has_its_own_source(make):
    report = read(make())
    assert (cited(make()), report.references, report.notes) == (TIED, (A, B), ())
    assert not re.search(
        "7.777|3 trang|QUJD", " ".join(each.text for b in report.blocks for each in b.sentences)
    )


def test_offsets_may_count_an_emoji_as_two():
    assert cited(replies.responses(encoding="utf-16-le")) == TIED


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: f"Here is the reply:\n\n```json\n{text}\n```\n",
        lambda text: re.sub(r'"\w+":', lambda key: to_snake(key[0]), text),
        lambda text: f"[{text}]",
        lambda text: f'{{"custom_id": "1", "response": {{"body": {text}}}}}',
        json.dumps,
    ],
)
def test_a_reply_is_read_however_it_was_saved(save):
    assert tied(save(json.dumps(replies.gemini(), indent=2, ensure_ascii=False)), "reply.txt") == TIED


def test_each_reply_of_a_list_counts_its_own_sources():
    other = replies.chat("Ví W thu 1%.[1] Ví V thu 3%.[2]") | {"citations": [B]}
    assert cited([other, replies.perplexity()]) == [("Ví W thu 1%.", B), ("Ví V thu 3%.", "2"), *TIED]
    assert [each.number for _, each in read([other, other]).audited()] == [1, 2, 3, 4]


def test_a_citation_covers_every_sentence_item_and_row_of_its_stretch():
    stretch = f"## Phí\n\n1. **{FEE}** {USERS}\n2. Ví X thu 9%\n\n| Gói | Phí |\n|-|-|\n| Pro | $5 |"
    assert cited(replies.gemini(f"{stretch}\n| Max | $9 |", [(stretch, 0)]))[:4] == [
        (FEE, A),
        (USERS, A),
        ("Ví X thu 9%", A),
        ("Gói: Pro; Phí: $5", A),
    ]
    assert cited(replies.gemini(FEE, [("rút 2.", 0)])) == [(FEE, A)]


def test_sources_given_for_no_sentence_are_cited_nearby():
    [(_, sentence)] = read(replies.openrouter(FEE)).audited()
    assert (sentence.urls, bool(sentence.borrowed)) == ((A, B), True)


def test_a_search_page_or_an_uploaded_file_is_no_source():
    assert cited(replies.gemini(urls=("https://www.google.com/search?q=phi", B)))[0] == (FEE, "file")
    block = {
        "type": "text",
        "text": FEE,
        "citations": [{"type": "page_location", "document_title": "fees.pdf"}],
    }
    assert cited({"role": "assistant", "content": [block]}) == [(FEE, "fees.pdf")]


def test_an_excerpt_is_only_a_hint_beside_the_plain_address():
    report = read(replies.anthropic(excerpt="Menu · Mức phí rút &#x27;mới&#x27;, áp dụng từ thá..."))
    sentence = next(report.audited())[1]
    assert (sentence.urls, report.references) == ((A,), (A, B))
    assert unquote(sentence.pointing(A)) == f"{A}#:~:text=Mức phí rút 'mới', áp dụng từ"


@pytest.mark.parametrize(
    ("reply", "note"),
    [
        (replies.responses("incomplete"), "cut off"),
        (replies.chat(finish="length"), "cut off"),
        (replies.gemini(finish="MAX_TOKENS"), "cut off"),
        (replies.gemini(finish="SAFETY"), "stopped"),
        (replies.anthropic("pause_turn"), "paused"),
        ([replies.anthropic("pause_turn"), replies.anthropic()], None),
    ],
)
def test_an_answer_that_did_not_end_says_so(reply, note):
    assert [note in str(each) for each in read(reply).notes] == [True] * bool(note)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ({"name": "Ví Y", "fee": "2.000đ"}, "not a whole reply"),
        ([{"value": "5%", "quote": "5%", "source_url": A}], "trustladder verify"),
        *((each, "not a whole reply") for each in ([], {}, [1, 2], ["5%"], {"choices": [{"delta": {}}]})),
        ([replies.chat(), {"fee": 5}], "item 2"),
        ({"error": {"message": "Overloaded"}}, "Overloaded"),
        ({"choices": [{"message": {"content": 5}}]}, "choices.0.message.content"),
        (replies.chat(content=None), "no answer"),
        (
            {"role": "assistant", "content": replies.anthropic()["content"][:4], "stop_reason": "pause_turn"},
            "paused",
        ),
        (replies.chat() | {"usage": json.loads("[" * 40 + "]" * 40)}, "TRUSTLADDER_MAX_NESTING"),
    ],
)
def test_other_json_is_refused_with_its_cause(value, cause):
    with pytest.raises(InputError, match=rf"reply\.md.*{cause}"):
        read_report(json.dumps(value).encode(), "reply.md")


@pytest.mark.parametrize(
    "lead", ["// saved on 3 May\n", "HTTP/2 200\ndate: today\n\n", "data: ", "Message(id="]
)
def test_a_reply_behind_other_text_is_not_taken_for_prose(lead):
    with pytest.raises(InputError, match="not valid JSON"):
        read_report(f"{lead}{json.dumps(replies.chat())}".encode(), "reply.txt")


def test_a_reply_that_is_cut_short_or_too_large_is_refused(monkeypatch):
    data = json.dumps(replies.chat()).encode()
    with pytest.raises(InputError, match="cut short"):
        read_report(data[:-40], "reply.json")
    monkeypatch.setenv("TRUSTLADDER_MAX_FILE_MB", "0.0001")
    with pytest.raises(InputError, match="TRUSTLADDER_MAX_FILE_MB"):
        read_report(data, "reply.json")


@pytest.mark.parametrize("text", [f"[[1]]({A}) {FEE}", f'{FEE} ({A})\n\n```json\n{{"fee": 2000}}\n```'])
def test_markdown_that_only_looks_like_json_is_a_report(text):
    assert tied(text) == [(FEE, A)]


@pytest.mark.parametrize("make", EVERY)
def test_a_reply_given_as_facts_is_pointed_to_the_audit(make):
    for value in (make(), [make()]):
        with pytest.raises(InputError, match="trustladder audit"):
            read_facts(json.dumps(value).encode(), "reply.json")
