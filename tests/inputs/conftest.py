from io import BytesIO

import pytest
from openpyxl import Workbook

from trustladder.errors import InputError
from trustladder.messages import LANGUAGES


@pytest.fixture
def refused():
    """Calls a reader that must refuse, and gives the English message after wording it in every language."""

    def call(reader, *arguments):
        with pytest.raises(InputError) as caught:
            reader(*arguments)
        for language in LANGUAGES:
            assert caught.value.message.say(language).encode()
        return str(caught.value)

    return call


@pytest.fixture
def xlsx():
    """The bytes of a workbook with these rows, after `edit` has had its first sheet."""

    def save(rows, edit=None):
        book = Workbook()
        for row in rows:
            book.active.append(row)
        if edit:
            edit(book.active)
        file = BytesIO()
        book.save(file)
        return file.getvalue()

    return save
