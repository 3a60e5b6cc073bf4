from trustladder.sources.reading import read_source

URL = "https://a.example/fees"
PDF = b"""%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<</Length 44>>stream
BT /F 12 Tf 50 700 Td (The fee is $5.) Tj ET
endstream endobj
trailer<</Root 1 0 R>>
%%EOF"""


def test_bytes_before_a_pdfs_header_do_not_matter():
    snapshot = read_source(URL, b"<p>Warning: headers already sent</p>" * 100 + PDF, content_type="text/html")
    assert (snapshot.text, snapshot.original) == ("The fee is $5.", PDF)


def test_a_page_that_names_the_header_is_no_pdf():
    assert (
        read_source(URL, b"<p>Every such file opens with %PDF-1.7, and ours costs $5.</p>").medium == "html"
    )
