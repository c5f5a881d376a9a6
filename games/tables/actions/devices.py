"""Devices and the players on them. Identity is a cookie, never a socket or a name."""

import hashlib
import secrets
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Device, Player, Room
from games.signals import devices_changed, players_changed
from games.tables import sql, store
from games.tables.actions import tables

COOKIE_AGE = timedelta(hours=16)
LANGUAGE_KEPT_SECONDS = 3600
OFFLINE_AFTER = timedelta(seconds=20)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def find(cookies: Mapping[str, str]) -> Device | None:
    token = cookies.get(settings.DEVICE_COOKIE_NAME)
    return with_token(token) if token else None


def with_token(token: str) -> Device | None:
    return store.device_with(_hash(token))


def new_token(secret: str = "") -> str:
    """A token for a device's cookie: random, or always the same for the same `secret`."""
    if secret:
        return salted_hmac("games.tables.actions.devices", secret, algorithm="sha256").hexdigest()
    return secrets.token_urlsafe(24)


def create(room_id: int) -> tuple[Device, str]:
    token = new_token()
    return Device.objects.create(room_id=room_id, token_hash=_hash(token)), token


def find_or_create(room_id: int, token: str) -> tuple[Device, bool]:
    """The device with this token, and whether it is new. Callers must take turns, by a lock."""
    if device := with_token(token):
        return device, False
    return Device.objects.create(room_id=room_id, token_hash=_hash(token)), True


def set_cookie(response: HttpResponseBase, token: str, age: timedelta | None = COOKIE_AGE) -> None:
    """Sets the device's cookie. With no `age`, it lasts until the browser is closed."""
    response.set_cookie(
        settings.DEVICE_COOKIE_NAME,
        token,
        max_age=age,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )


def offline_before() -> datetime:
    """A device that was last seen before this counts as offline."""
    return timezone.now() - OFFLINE_AFTER


def mark_seen(device_ids: Collection[int]) -> None:
    store.save_seen(device_ids, timezone.now(), OFFLINE_AFTER / 4)


def mark_polled(device: Device) -> None:
    """Never waits for a lock, which would hold up other pupils' pages. The next poll will do."""
    if device.seen_at < timezone.now() - OFFLINE_AFTER / 4:
        with suppress(DatabaseError), sql.without_waiting():  # a full disk can still be read
            mark_seen([device.pk])


def last_readers(cookies: Mapping[str, str]) -> list[tuple[str, str, int | None]]:
    """For each player who lately left this browser: their language, the room's, and its library."""
    token = cookies.get(settings.DEVICE_COOKIE_NAME)
    return list(cache.get(f"readers:{_hash(token)}", ())) if token else []


def _keep_languages(leaving: QuerySet[Player]) -> None:
    """In the cache, since a device's closing screen is drawn after its row has gone."""
    found: dict[str, list[tuple[object, ...]]] = {}
    fields = ("device__token_hash", "language", "room__language", "room__library")
    for token_hash, *reader in leaving.exclude(device=None).order_by("pk").values_list(*fields):
        found.setdefault(f"readers:{token_hash}", []).append(tuple(reader))
    cache.set_many(found, LANGUAGE_KEPT_SECONDS)


@transaction.atomic
def hand_over(player: Player, device: Device | None, *, was_mistaken: bool = False) -> None:
    """Put a player on a device, or on none. The seat and its vote stay as they are.

    The device that they leave keeps their language, unless it took their name by mistake.
    """
    if player.device_id and not was_mistaken:
        _keep_languages(Player.objects.filter(pk=player.pk))
    device_ids = [pk for pk in (player.device_id, device and device.pk) if pk]
    seats = store.move_player(player.pk, player.device_id, device.pk if device else None)
    player.device = device
    for table_id in sorted({table_id for table_id, _ in seats}):
        tables.hide_choices(table_id, [player_id for _, player_id in seats])
    devices_changed.send(None, device_ids=device_ids)
    players_changed.send(None, room_id=player.room_id)


def redraw(device_id: int | None) -> None:
    if device_id and (table_id := store.table_of_device(device_id)):
        tables.redraw(table_id)
    elif device_id:
        devices_changed.send(None, device_ids=[device_id])


@transaction.atomic
def rename(player: Player, name: str) -> None:
    player.name = name
    player.save(update_fields=["name"])
    if seat := player.seats.filter(last_round=None).first():
        tables.redraw(seat.table_id)
    else:
        redraw(player.device_id)
    players_changed.send(None, room_id=player.room_id)


def mark_briefed(device_id: int) -> None:
    Device.objects.filter(pk=device_id).update(briefed=True)
    redraw(device_id)


def set_language(player: Player, language: str) -> None:
    Player.objects.filter(pk=player.pk).update(language=language)
    redraw(player.device_id)


def set_given(player: Player, language: str, display: str) -> None:
    """A language that the player has chosen since stands, until another is given."""
    if (player.given_language, player.display) == (language, display):
        return
    if language != player.given_language:
        player.language = language or player.room.language
    player.given_language, player.display = language, display
    player.save(update_fields=["language", "given_language", "display"])
    redraw(player.device_id)


def set_removed(player: Player, is_removed: bool) -> None:
    player.is_removed = is_removed
    player.save(update_fields=["is_removed"])
    redraw(player.device_id)


@transaction.atomic
def sign_out_all(room: Room) -> None:
    _keep_languages(room.players.all())
    devices_changed.send(None, device_ids=list(room.devices.values_list("pk", flat=True)))
    room.devices.all().delete()


def on_user_logged_out(sender: Any, request: HttpRequest, **kwargs: Any) -> None:
    """A practice game bears its teacher's name, so it ends with her sign-in."""
    if (device := find(request.COOKIES)) and device.room.is_practice:
        sign_out_all(device.room)
