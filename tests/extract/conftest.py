from extract.reader import model, project  # noqa: F401
from sources.conftest import dns, server  # noqa: F401
