"""Word, Excel and PowerPoint files. Word and PowerPoint become HTML, which the audit reads too."""
