"""A web page as a reader sees it. Imported only when there is one to read, since lxml loads slowly."""
