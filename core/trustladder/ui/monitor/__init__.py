"""The researcher's page, one module a tab."""
