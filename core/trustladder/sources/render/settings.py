"""Which browser is used, and how much one page may take in it."""

from pydantic import PositiveFloat, PositiveInt

from trustladder.settings import Numbers


class RenderSettings(Numbers):
    browser: str = ""  # the path of a Chromium or Chrome
    render_seconds: PositiveFloat = 60
    max_render_requests: PositiveInt = 200
    max_render_mb: PositiveFloat = 50
