"""Answers `user.has_perm("content.…", library)`, because content knows nothing of schools."""

from typing import Any

from django.contrib.auth.backends import BaseBackend

from classrooms.models import Membership, User
from content.curation.access import BROWSE, CURATE
from content.models import Library


class LibraryRights(BaseBackend):
    def get_user_permissions(self, user_obj: Any, obj: Any = None) -> set[str]:
        if not (isinstance(obj, Library) and isinstance(user_obj, User) and user_obj.is_active):
            return set()
        if obj.is_builtin:
            return {BROWSE, CURATE} if user_obj.is_operator or user_obj.curates_builtin else set()
        membership = Membership.objects.filter(user=user_obj, school__library=obj).first()
        if membership and membership.is_curator:
            return {BROWSE, CURATE}
        return {BROWSE} if membership and membership.is_teacher else set()
