"""One made-up answer as each provider would give it. The emoji shift every offset after them."""

A, B = "https://y.example/phi", "https://z.example/tin?id=7"
FEE, USERS = "Ví Y thu phí rút 2.000đ.", "Ví Z có 5 triệu người dùng."
OPENING, CLOSING = "🎉🎉🎉🎉🎉 Kết quả:\n\n", "\n\nVí X thu 9%."
TEXT = f"{OPENING}{FEE} {USERS}{CLOSING}"
TIED = [(FEE, A), (USERS, B), ("Ví X thu 9%.",)]
THOUGHT = "Có lẽ là 7.777đ."


def span(text, words, encoding="utf-32-le"):
    start = text.index(words)
    return [
        len(text[:at].encode(encoding)) // len("a".encode(encoding)) for at in (start, start + len(words))
    ]


def annotations(text, cited, encoding="utf-32-le"):
    spans = ((url, *span(text, words, encoding)) for words, url in cited)
    return [{"type": "url_citation", "url": url, "start_index": a, "end_index": b} for url, a, b in spans]


def responses(status="completed", encoding="utf-32-le"):
    def said(text, cited=()):
        part = {"type": "output_text", "text": text, "annotations": annotations(text, cited, encoding)}
        return {"type": "message", "role": "assistant", "content": [part]}

    output = [
        {"type": "reasoning", "summary": [{"text": THOUGHT}], "encrypted_content": "QUJD" * 99},
        said("Tôi sẽ tìm 3 trang."),
        {"type": "web_search_call", "action": {"url": "https://opened.example/"}},
        said(TEXT, [(FEE, A), (USERS, B)]),
    ]
    return {"object": "response", "status": status, "error": None, "output": output}


def chat(text=None, finish="stop", **more):
    links = [(f"([y.example]({A}))", A), (f"([z.example]({B}))", B)]
    linked = f"{OPENING}{FEE} {links[0][0]} {USERS} {links[1][0]}{CLOSING}"
    nested = [] if text else [{"url_citation": each} for each in annotations(linked, links)]
    message = {"content": text or linked, "annotations": nested, "reasoning": THOUGHT, "refusal": None}
    return {"choices": [{"message": message | more, "finish_reason": finish}]}


NUMBERED = f"{OPENING}{FEE}[1] {USERS}[2]{CLOSING}"


def perplexity():
    return chat(f"<think>{THOUGHT}[2]</think>\n{NUMBERED}") | {"citations": [A, B]}


def openrouter(text=NUMBERED):
    listed = [{"url": url, "start_index": 0, "end_index": 0, "content": THOUGHT} for url in (A, B)]
    return chat(text, annotations=[{"url_citation": each} for each in listed])


def anthropic(stop="end_turn", excerpt="Biểu phí"):
    def said(text, url=None):
        cited = [{"type": "web_search_result_location", "url": url, "title": None, "cited_text": excerpt}]
        return {"type": "text", "text": text, "citations": cited if url else None}

    content = [
        {"type": "thinking", "thinking": THOUGHT},
        said("Tôi sẽ tìm 3 trang."),
        {"type": "server_tool_use", "input": {"query": "phí 2026"}},
        {"type": "web_search_tool_result", "content": [{"url": "https://seen.example/"}]},
        *(said(f"{OPENING}Ví Y "), said("thu phí rút 2.000đ", A), said(". "), said(USERS, B), said(CLOSING)),
    ]
    return {"type": "message", "role": "assistant", "content": content, "stop_reason": stop}


def gemini(text=TEXT, cited=((FEE, 0), (USERS, 1)), urls=(A, B), finish="STOP"):
    supports = [
        {
            "segment": dict(zip(("startIndex", "endIndex"), span(text, words, "utf-8"), strict=True)),
            "groundingChunkIndices": [chunk],
        }
        for words, chunk in cited
    ]
    grounding = {"groundingChunks": [{"web": {"uri": url}} for url in urls], "groundingSupports": supports}
    parts = [{"text": THOUGHT, "thought": True}, {"inlineData": {"data": "QUJD" * 99}}, {"text": text}]
    return {
        "candidates": [{"content": {"parts": parts}, "finishReason": finish, "groundingMetadata": grounding}]
    }
