"""Sign-ins that have ended. A signed cookie stays valid by itself, so every dashboard asks here."""

from sqlmodel import select

from trustladder.store.database import Store
from trustladder.store.many_rows import insert_rows
from trustladder.store.tables import SignOutRow


def end_sign_ins(store: Store, account: str, until: int) -> None:
    """End the account's sign-ins that began up to `until`, in seconds since 1970."""
    with store.writing() as session:
        insert_rows(session, SignOutRow, [{"account": account, "until": until}], unless_there=True)


def has_ended(store: Store, account: str, began: int) -> bool:
    later = select(SignOutRow.until).where(SignOutRow.account == account, SignOutRow.until >= began)
    with store.reading() as session:
        return session.exec(later.limit(1)).first() is not None
