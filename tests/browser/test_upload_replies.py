import json

from playwright.sync_api import expect

from audit import replies
from browser.test_upload import upload
from sources.pdfs import pdf


def test_a_reply_is_sent_from_facts_to_the_audit_which_also_takes_a_pdf(dashboard, visit):
    page, reply = visit(dashboard, "upload"), json.dumps(replies.anthropic("max_tokens")).encode()
    upload(page, "facts", "reply.json", reply)
    expect(page.get_by_role("alert")).to_contain_text("a model provider’s reply")
    page.get_by_text("A cited report", exact=True).click()
    upload(page, "report", "reply.json", reply)
    expect(page.get_by_text("to check: 3, of which 2 cite a source")).to_be_visible()
    expect(page.get_by_text("the answer was cut off")).to_be_visible()
    upload(page, "report", "study.pdf", pdf([(70, 700, "Acme has 40 shops.")]))
    expect(page.get_by_text("to check: 1, of which 0 cite a source")).to_be_visible()
