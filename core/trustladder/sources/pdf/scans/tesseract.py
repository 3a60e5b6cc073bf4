"""Tesseract, called as a program: linking it would bring GPL libraries along."""

import io
import os
import re
import shutil
import subprocess
import time
from typing import NamedTuple

from PIL import Image

from trustladder.sources.page import Unreadable
from trustladder.sources.pdf.scans.picture import DPI


class ScannedWord(NamedTuple):
    text: str
    confidence: float  # 0 to 100
    left: int
    right: int
    top: int  # of its line
    bottom: int


class Tesseract:
    """Every call shares one deadline."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._deadline = seconds, time.monotonic() + seconds
        if not shutil.which("tesseract") or not {"eng", "vie"} <= set(self._run("--list-langs").split()):
            raise Unreadable("reasons.scan.no_tesseract")

    def check_time(self) -> None:
        if time.monotonic() >= self._deadline:
            raise self._too_slow()

    def read(
        self, pictures: list[Image.Image], language: str, *, is_one_line: bool
    ) -> list[list[ScannedWord]]:
        """The words of each picture."""
        words: list[list[ScannedWord]] = [[] for _ in pictures]
        options = f"stdin stdout -l {language} --psm {7 if is_one_line else 6} -c tessedit_create_tsv=1"
        options += " -c tessedit_do_invert=0"
        line = (0, 0)
        for row in self._run(options, pictures).split("\n")[1:-1] if pictures else ():
            level, picture, *_, left, top, width, height, confidence, text = row.split("\t")
            if level == "4":
                line = int(top), int(top) + int(height)
            elif level == "5" and text.strip():
                word = ScannedWord(text.strip(), float(confidence), int(left), int(left) + int(width), *line)
                words[int(picture) - 1].append(word)
        return words

    def turn(self, page: Image.Image) -> int:
        """The degrees, clockwise, that would set a page upright."""
        found = re.search(r"Rotate: (\d+)", self._run("stdin stdout --psm 0", [page], may_fail=True))
        return int(found[1]) if found else 0

    def _run(self, options: str, pictures: list[Image.Image] | None = None, *, may_fail: bool = False) -> str:
        file = io.BytesIO()
        if pictures:
            pictures[0].save(file, "TIFF", save_all=True, append_images=pictures[1:], dpi=(DPI, DPI))
        self.check_time()
        try:
            return subprocess.run(
                ["tesseract", *options.split()],
                input=file.getvalue(),
                capture_output=True,
                check=not may_fail,
                timeout=self._deadline - time.monotonic(),
                env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # its own threads only slow parallel pages
            ).stdout.decode(errors="replace")
        except subprocess.TimeoutExpired:
            raise self._too_slow() from None
        except (OSError, subprocess.CalledProcessError):
            raise Unreadable("reasons.scan.failed") from None

    def _too_slow(self) -> Unreadable:
        return Unreadable("reasons.scan.too_slow", limit=f"{self._seconds:g}")
