"""Signing up, signing in and choosing a password."""

from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from characters.forms.people import validate_visible
from characters.models import names
from characters.services import accounts


class NewPasswordField(forms.CharField):
    def __init__(self, label: StrOrPromise) -> None:
        super().__init__(
            label=label,
            strip=False,
            max_length=accounts.MAX_PASSWORD,
            help_text=_("At least 8 characters. A few unrelated words make a good one."),
            widget=forms.PasswordInput({"autocomplete": "new-password"}),
        )


class GmNameForm(forms.Form):
    username = UsernameField(
        label=_("Your name"),
        max_length=accounts.MAX_GM_NAME,
        validators=[validate_visible],
        help_text=_("You sign in with it, and your players see it."),
    )


class SignUpForm(GmNameForm):
    password = NewPasswordField(_("Password"))

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        newcomer = User(username=self.cleaned_data.get("username", ""))
        password_validation.validate_password(password, newcomer)
        return password


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not match an account."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Your name")

    def clean_username(self) -> str:
        """The stored spelling, so that every spelling counts towards the same lock-out."""
        name: str = self.cleaned_data["username"]
        found = accounts.named(name)
        return found[0].username if found else names.plain(name)[: accounts.MAX_GM_NAME]


class NewPasswordForm(forms.Form):
    password = NewPasswordField(_("New password"))

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password, self.user)
        return password


class ChangePasswordForm(NewPasswordForm):
    """A GM who has no password yet is not asked for it."""

    field_order = ("current", "password")
    current = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, user: User, *args: object) -> None:
        super().__init__(user, *args)
        self.request = request
        if not user.has_usable_password():
            del self.fields["current"]

    def clean_current(self) -> str:
        # Through `authenticate`, so that wrong guesses here are throttled like those at sign-in.
        current: str = self.cleaned_data["current"]
        if authenticate(self.request, username=self.user.username, password=current) is None:
            raise forms.ValidationError(_("That is not your current password."))
        return current


class GmChoiceForm(forms.Form):
    def __init__(self, gms: QuerySet[User], posted: QueryDict | None) -> None:
        super().__init__(posted)
        self.fields["gm"] = forms.ModelChoiceField(gms)
