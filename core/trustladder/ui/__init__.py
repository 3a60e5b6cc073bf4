"""The dashboard's shell and widgets. The screens themselves are in pages/."""
