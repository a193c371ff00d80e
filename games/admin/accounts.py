"""Moderators' accounts, with three tick boxes in place of Django's groups and permissions."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group as Group
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest

from games.admin.blind import user_of
from games.messages.admin import AccountChange, AuditAccount
from games.services.accounts.people import clean_email
from games.services.moderation.moderators import GROUP, GUEST, LOOK, OWNER, permissions, record
from games.services.refused import Refused
from games.wording import words_for


class Powers(forms.ModelForm):  # type: ignore[type-arg]
    moderator = forms.BooleanField(
        required=False, initial=True, help_text="Is mailed about disputes, rules on them, and applies remedies."
    )
    may_look = forms.BooleanField(
        label="May look at secrets",
        required=False,
        help_text="Never in a game of their own. Every look is recorded, and the table is told.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "email" in self.fields:
            self.fields["email"].required = True
            self.fields["email"].help_text = "The one that they play with: it tells which tables they sit at."
        if "is_superuser" in self.fields:
            self.fields["is_superuser"].help_text = "Can do all of the above, and add moderators."
        self.fields["first_name"].label, self.fields["first_name"].help_text = "Name", "As players will see it."
        if self.instance.pk:
            self.initial.update(moderator=_is_moderator(self.instance), may_look=_may_look(self.instance))

    def clean_email(self) -> str:
        try:
            return clean_email(self.cleaned_data["email"])
        except Refused as refused:
            raise forms.ValidationError(words_for(None)(refused.reason)) from None


class NewModerator(Powers, AdminUserCreationForm):  # type: ignore[type-arg]
    pass


class ExistingModerator(Powers, UserChangeForm):  # type: ignore[type-arg]
    pass


def _is_moderator(user: User) -> bool:
    return any(group.name == GROUP for group in user.groups.all())


def _may_look(user: User) -> bool:
    return any(permission.codename == LOOK for permission in user.user_permissions.all())


class ModeratorAdmin(UserAdmin):  # type: ignore[type-arg]
    form, add_form = ExistingModerator, NewModerator
    actions = None
    fieldsets = (
        (None, {"fields": ("username", "password", "first_name", "email")}),
        ("What they may do", {"fields": ("moderator", "may_look", "is_superuser", "is_active")}),
    )
    add_fieldsets = (
        (None, {"fields": ("username", "first_name", "email", "password1", "password2")}),
        ("What they may do", {"fields": ("moderator", "may_look", "is_superuser")}),
    )
    list_display = ("username", "email", "moderates", "looks", "is_superuser", "is_active")
    list_filter = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        users = super().get_queryset(request).exclude(username__in=(OWNER, GUEST))
        return users.prefetch_related("groups", "user_permissions")

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return super().changelist_view(request, {"title": "Moderators"})

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        return super().add_view(request, form_url, {"title": "Add a moderator"})

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        """The audit log knows people by username; and a new address would be a way to leave one's table."""
        if not obj:
            return ()
        own = ("is_superuser", "is_active", *(("email",) if obj.email else ()))
        return ("username", *(own if obj == request.user else ()))

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return obj != request.user and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = True
        super().save_model(request, obj, form, change)
        obj.groups.set(Group.objects.filter(name=GROUP) if form.cleaned_data["moderator"] else ())
        obj.user_permissions.set(permissions(LOOK) if form.cleaned_data["may_look"] else ())

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        record_account(request, "Added", obj)
        return super().log_addition(request, obj, message)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        record_account(request, "Changed the password of" if request.path.endswith("/password/") else "Changed", obj)
        return super().log_change(request, obj, message)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        record_account(request, "Deleted", obj)
        super().delete_model(request, obj)

    @admin.display(description="moderator", boolean=True)
    def moderates(self, user: User) -> bool:
        return _is_moderator(user)

    @admin.display(description="may look at secrets", boolean=True)
    def looks(self, user: User) -> bool:
        return user.is_superuser or _may_look(user)


def record_account(request: HttpRequest, change: AccountChange, user: User) -> None:
    user = User.objects.get(id=user.id)
    marks = {
        "moderator": _is_moderator(user),
        "may look at secrets": _may_look(user),
        "superuser": user.is_superuser,
        "switched off": not user.is_active,
    }
    held = (user.email, *(mark for mark, holds in marks.items() if holds))
    record(user_of(request), "account", AuditAccount(change, user.username, held))
