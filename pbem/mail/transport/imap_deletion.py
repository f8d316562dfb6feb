"""Deletes one mail from a mailbox for good, and no other."""

from contextlib import suppress

from imap_tools.errors import MailboxCopyError
from imap_tools.mailbox import BaseMailBox


def capabilities(box: BaseMailBox) -> set[bytes]:
    """Servers announce more after the login than imaplib saw before it."""
    return set(box.client.capability()[1][0].upper().split())


def delete(box: BaseMailBox, uid: int) -> bool:
    """Returns whether the server allowed it."""
    offered, folder = capabilities(box), box.folder.get()
    in_trash = _copy_to_trash(box, uid) if b"X-GM-EXT-1" in offered else None
    is_allowed = _expunge(box, str(uid), offered)
    if in_trash and folder:
        box.folder.set(in_trash[0])
        _expunge(box, in_trash[1], offered)
        box.folder.set(folder)
    return is_allowed


def _copy_to_trash(box: BaseMailBox, uid: int) -> tuple[str, str] | None:
    """At Gmail a folder is a label, and to expunge from any but the trash only archives."""
    trash = next((folder.name for folder in box.folder.list() if "\\Trash" in folder.flags), None)
    if not trash:
        return None
    with suppress(MailboxCopyError):  # then it is archived, and holds up no other mail
        box.copy(str(uid), trash)
    copied = box.client.response("COPYUID")[1][-1]
    return (trash, copied.split()[-1].decode()) if copied else None


def _expunge(box: BaseMailBox, uid: str, offered: set[bytes]) -> bool:
    """A bare EXPUNGE would also erase what someone else has flagged, and may want back."""
    status, _ = box.client.uid("STORE", uid, "+FLAGS.SILENT", "(\\Seen \\Deleted)")
    if status != "OK":
        return False
    if b"UIDPLUS" in offered:
        status, _ = box.client.uid("EXPUNGE", uid)
    elif box.uids("DELETED") == [uid]:
        status, _ = box.client.expunge()
    return bool(status == "OK")
