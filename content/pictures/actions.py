"""The only code that changes a school's picture packs."""

import secrets
from collections.abc import Iterable
from typing import Any

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils.translation import gettext

from content import texts
from content.lib import transactions
from content.lib.errors import NotPossible
from content.models import Library, Pack, Picture
from content.pictures import uploads
from content.selection import playable_pictures
from content.signals import announce_playable_changed


def new_slug() -> str:
    return secrets.token_hex(8)


def create_pack(library: Library, name: str) -> Pack:
    return Pack.objects.create(library=library, slug=new_slug(), name=name)


def rename_pack(pack: Pack, name: str) -> None:
    pack.name = name
    pack.save(update_fields=["name"])


@transaction.atomic
def delete_pack(pack: Pack) -> None:
    if pack.pictures.exists():
        raise NotPossible(gettext("Only an empty pack can be deleted."))
    pack.delete()


def add_picture(pack: Pack, jpeg: bytes, description: str = "") -> Picture:
    """`jpeg` comes from `uploads.prepared`. No game gets it until it has a description."""
    slug = new_slug()
    upload = ContentFile(jpeg, name=f"{slug}.jpg")
    return Picture.objects.create(
        pack=pack, slug=slug, description=description, upload=upload, is_retired=not description
    )


def add_files(pack: Pack, files: Iterable["File[Any]"]) -> list[str]:
    """Adds each that is a usable picture. Returns what is wrong with the others."""
    refusals = []
    for file in files:
        try:
            add_picture(pack, uploads.prepared(file))
        except NotPossible as error:
            refusals.append(f"{file.name}: {error}")
    return refusals


def lock_picture(picture: Picture) -> Picture:
    """Within a transaction, the picture as it is now."""
    if found := Picture.objects.select_for_update().filter(pk=picture.pk).first():
        return found
    raise NotPossible(gettext("Someone else has just deleted it."))


def describe(picture: Picture, description: str) -> None:
    if description in ("", picture.description):
        return
    if not picture.description:
        picture.is_retired = False
    picture.description = description
    picture.save(update_fields=["description", "is_retired"])
    transaction.on_commit(texts.forget)


@transaction.atomic
def remove(picture: Picture) -> bool:
    """Returns whether it is deleted. One that a game holds is retired instead."""
    transactions.lock(picture.pack.library)  # its new version outdates a deal that is being made
    row = Picture.objects.filter(pk=picture.pk)
    if row.select_for_update().filter(was_dealt=False).first():
        row.delete()
        return True
    row.update(is_retired=True)
    announce_playable_changed(picture.pack.library)
    return False


def restore(picture: Picture) -> None:
    Picture.objects.filter(pk=picture.pk).exclude(description="").update(is_retired=False)


def deal(library: Library, pack_ids: Iterable[int]) -> list[Picture]:
    """The pictures for a new game. From now on they can be retired, but not deleted."""
    pictures = playable_pictures(library, pack_ids)
    pictures.filter(was_dealt=False).exclude(upload="").update(was_dealt=True)
    return list(pictures)
