"""`muster admin`: who may open /admin/."""

import sys
from argparse import Namespace
from getpass import getpass

from django.http import HttpRequest

from builder.commands import whereabouts
from builder.commands.data import site


def ask_for_password() -> dict[str, str]:
    if sys.stdin.isatty():
        return {"password1": getpass("Password: "), "password2": getpass("The same password again: ")}
    return dict.fromkeys(["password1", "password2"], sys.stdin.readline().rstrip("\r\n"))


def admin(options: Namespace) -> int:
    whereabouts.check_site_exists("there is no site to run. Start it once with `muster serve`")
    with site():
        from builder.accounts.forms import SignUpForm
        from rosters.owners import accounts

        user = accounts.named(options.name).first()
        if options.existing or options.revoke:
            if user is None:
                raise OSError(f"no account is named {options.name}.")
        elif user:  # Anyone can sign up under any name.
            raise OSError(f"a player has the name {user.username}. If that is your own account, add --existing.")
        else:
            form = SignUpForm(HttpRequest(), data={"username": options.name} | ask_for_password())
            if not form.is_valid():
                raise OSError(" ".join(str(error) for errors in form.errors.values() for error in errors))
            user = form.get_user()
        accounts.set_staff(user, not options.revoke)
    if options.revoke:
        print(f"{user.username} can no longer open /admin/ in {whereabouts.in_words()}.")
    else:
        print(f"{user.username} can now open /admin/ in {whereabouts.in_words()}.")
    return 0
