"""The zip of an Office file, opened so that no small file can fill the memory."""

import re
from collections import Counter
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from trustladder.rules.snapshot import Medium
from trustladder.sources.limits import MEGABYTE, current_limits
from trustladder.sources.page import Unreadable

_MOST_PARTS = 20_000
_ELEMENT_BYTES = 20  # the least that one counts for, since an empty element is as much work as a full one
_ID, _USE = (re.compile(rb"""%b\s*=\s*["']([^"'<]*)""" % name) for name in (rb"\sId", b":id"))
_MAIN_PARTS = {"word/document": Medium.DOCX, "xl/workbook": Medium.XLSX, "ppt/presentation": Medium.PPTX}
# Templates, shows and files with macros differ only in this name, by which the libraries refuse them.
_MAIN_TYPES = {
    rb"ms-word\.\w+\.macroEnabled\w*|[\w.-]+wordprocessingml\.template": b"wordprocessingml.document",
    rb"ms-powerpoint\.\w+\.macroEnabled|[\w.-]+presentationml\.(?:slideshow|template)": (
        b"presentationml.presentation"
    ),
}
# Strict Open XML differs in its namespaces, under which the libraries would find nothing.
_STRICT = re.compile(rb"""(=["'])http://purl\.oclc\.org/ooxml/(\w+)/""")


def open_package(data: bytes, most_mb: float | None = None) -> tuple[Medium, BytesIO]:
    """Its format, and a copy in which all parts but the XML are empty: pictures and macros stay packed."""
    if not data.startswith(b"PK"):  # Office wraps a file with a password in its older format
        raise Unreadable("office.locked" if "EncryptedPackage".encode("utf-16-le") in data else "office.old")
    if not re.search(rb"\[Content_Types\]\.xml|docProps/|xl/work|word/document|ppt/slide", data):
        raise Unreadable("other_format")
    if data.count(b"PK\x01\x02") > _MOST_PARTS:
        raise Unreadable("office.too_many_parts", limit=f"{_MOST_PARTS:,}")
    with ZipFile(BytesIO(data)) as archive, ZipFile(copy := BytesIO(), "w") as lean:
        parts = {part.filename: part for part in archive.infolist()}
        medium = _medium([name for name in parts if _is_xml(name)])
        check_unpacked(sum(part.file_size for name, part in parts.items() if _is_xml(name)), most_mb)
        contents = {name: _content(archive, part) if _is_xml(name) else b"" for name, part in parts.items()}
        check_unpacked(_ELEMENT_BYTES * sum(map(_elements, contents.values())), most_mb)
        check_unpacked(sum(_size_of_links(name, contents) for name in contents), most_mb)
        for name, content in contents.items():
            lean.writestr(name, content)
    return medium, copy


def check_unpacked(size: int, most_mb: float | None = None) -> None:
    limit = most_mb or current_limits().max_page_mb
    if size > limit * MEGABYTE:
        raise Unreadable("office.too_large", limit=f"{limit:g}")


def _elements(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")


def _size_of_links(name: str, contents: dict[str, bytes]) -> int:
    """A part may use one long address any number of times."""
    folder, slash, file = name.rpartition("/")
    relations = contents.get(f"{folder}{slash}_rels/{file}.rels", b"").split(b"<")
    uses = Counter(_USE.findall(contents[name])) if len(relations) > 1 else Counter()
    return sum(len(each) * uses[id[1]] for each in relations if (id := _ID.search(each)))


def _is_xml(name: str) -> bool:
    return name.lower().endswith((".xml", ".rels"))


def _medium(names: list[str]) -> Medium:
    for main, medium in _MAIN_PARTS.items():
        if any(name.startswith(main) for name in names):
            return medium
    raise Unreadable("other_format")


def _content(archive: ZipFile, part: ZipInfo) -> bytes:
    if part.flag_bits & 1:
        raise Unreadable("office.locked")
    if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack without a bound
        raise Unreadable("office.damaged")
    with archive.open(part) as packed:
        content = packed.read(part.file_size)  # without a size, a part that lies about it is unpacked whole
    if b"<!ENTITY" in content:
        raise Unreadable("office.damaged")
    if part.filename == "[Content_Types].xml":
        for other, usual in _MAIN_TYPES.items():
            named = rb"vnd\.(?:%b)\.main" % other
            content = re.sub(named, b"vnd.openxmlformats-officedocument.%b.main" % usual, content)
    return _STRICT.sub(rb"\1http://schemas.openxmlformats.org/\2/2006/", content)
