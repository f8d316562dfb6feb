"""`pbem logout`"""

import click

from pbem.cli.flags import Flags, login_file
from pbem.cli.output import print_reply
from pbem.cli.saved_login import read_login
from pbem.dispatch.reply import say
from pbem.drawing import Prose
from pbem.errors import Code, Refusal


@click.command()
@click.pass_obj
def logout(flags: Flags, /) -> None:
    """Revoke the key that pbem login kept, and forget it."""
    if not (login := read_login()):
        print_reply(say("", Prose("You are not logged in.")), flags)
        return
    login_file().unlink()
    try:
        login.revoke()
    except Refusal as error:
        if error.code != Code.WRONG_KEY:
            raise Refusal(
                error.code,
                f"The key is forgotten here, but not revoked. {error.message} To revoke it, send:"
                f" key revoke {login.userid} PASSWORD {login.key_name}",
            ) from None
    print_reply(say("", Prose(f"{login.userid} is logged out.")), flags)
