"""Keys for programs."""

from datetime import UTC

from pbem.club.accounts import keys
from pbem.club.clocks.local_time import iso, moment, zone_of
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Prose, Verbatim, table
from pbem.errors import Code, Refusal, Remedy


@command(
    "key new USERID PASSWORD KEY-NAME",
    "Shows a new key once, with which a program can play for you. Not by mail.",
    "key new alice secret1 my-bot",
    writes=True,
)
def key_new(call: Call, key_name: str) -> Reply:
    if call.club.sender:
        raise Refusal(
            Code.NOT_ALLOWED,
            "A key is never mailed. Make one in Settings on the web site, or with pbem login.",
        )
    if key_name == (call.command.password or "").lower():
        raise Refusal(Code.BAD_NAME, "A key's name cannot be your password.", "key_name")
    secret = keys.issue(call.club, call.player, key_name)
    return say(
        "new key",
        Prose(f"This is the key {key_name}. Keep it secret. It will not be shown again."),
        Verbatim(f"    {secret}"),
        data={"name": key_name, "key": secret},
    )


@command("key list USERID PASSWORD", "Names your keys.", "key list alice secret1")
def key_list(call: Call) -> Reply:
    held, zone = call.club.store.keys.of(call.player.id), zone_of(call.club, call.player)
    rows = [(key.name, moment(key.created_at, zone)) for key in held]
    return say(
        f"keys of {call.player.userid}",
        table([("Key", "Made"), *rows], 0) if held else Prose("You have no keys."),
        data={"keys": [{"name": key.name, "made": iso(key.created_at, UTC)} for key in held]},
    )


@command(
    "key revoke USERID PASSWORD KEY-NAME",
    "Ends a key.",
    "key revoke alice secret1 laptop",
    writes=True,
)
def key_revoke(call: Call, key_name: str) -> Reply:
    if not call.club.store.keys.revoke(call.player.id, key_name):
        remedy = Remedy("For their names", f"key list {call.player.userid} PASSWORD")
        raise Refusal(Code.UNKNOWN_KEY, "You have no key of that name.", remedy=remedy)
    return say("key revoked", Prose(f"The key {key_name} no longer works."))
