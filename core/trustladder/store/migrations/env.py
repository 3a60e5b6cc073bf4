"""Run by Alembic, inside the store's own transaction."""

from alembic import context

from trustladder.store.tables import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
