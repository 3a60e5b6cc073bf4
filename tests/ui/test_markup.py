from trustladder.ui.markup import link, tag


def test_the_password_of_a_url_is_neither_shown_nor_linked():
    url = "https://bob:S3'CRET@y.example/fees"
    assert tag("td", url) == "<td>https://bob:*******@y.example/fees</td>"
    assert 'href="https://y.example/fees"' in link(url)
    assert "CRET" not in link(url)
