"""The stock twins of Feelroom's own parts. A function here swaps one in for a `with` block."""

from contextlib import contextmanager, suppress
from functools import partial
from unittest.mock import patch

from channels.consumer import AsyncConsumer
from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.layers import InMemoryChannelLayer, channel_layers
from channels.utils import await_many_dispatch
from django.db import connection
from django.db.models import Exists, F, OuterRef, Q
from django.template import engines
from jinja2.runtime import Context

from classrooms.sessions.roll.entries import Entry
from content.lib.text import fold
from games import jinja
from games.kits import KITS
from games.models import Device, Move, Player, Seat, Table
from games.realtime import batching, threads
from games.realtime.consumer import LiveConsumer
from games.tables import store
from games.tables.actions import devices
from games.tables.context import Occupant, TableContext, UnseatedPlayer

# The same HTML as the `aside` macro in play/every_game.jinja, for a pupil alone on a device.
ASIDE = engines["django"].from_string(
    """{% load i18n %}
<button name="aside" value="pass {{ passes.0.0 }}">{% translate "Pass" %}</button>
<button type="button" id="ask-to-talk" hx-get="{% url 'talk' %}?reader={{ reader_id }}"
hx-target="#talk">
{% translate "I’d like to talk to an adult" %}</button>
<details id="more" data-closes><summary>{% translate "More" %}</summary><div>
{% for code, name in languages %}<button name="aside" value="language {{ reader_id }} {{ code }}"
lang="{{ code }}" dir="auto" translate="no"
aria-pressed="{% if code == language %}true{% else %}false{% endif %}">{{ name }}</button>
{% endfor %}
<a href="{% url 'join-share' %}">{% translate "Add someone to this device" %}</a>
</div></details>"""
)


@contextmanager
def uncached_macros():
    def forget():
        jinja._macros.cache_clear()
        jinja._environment_for.cache_clear()

    with patch.dict(engines["jinja2"].env.globals, cached=lambda macro, results=0: macro):
        forget()
        yield
    forget()


def inspected_calls():
    return patch.object(jinja.DirectCalls, "call", Context.call)


def unprepared():
    return patch.dict(connection.settings_dict, DISABLE_SERVER_SIDE_CURSORS=True)


def load_table(table_id):
    tables = Table.objects.select_for_update(of=["self"], no_key=True).select_related("room")
    table = tables.get(pk=table_id)
    seats = Seat.objects.filter(table=table_id).order_by("pk")
    rows = seats.values(
        *("number", "last_round", "move_number", "holding", "blind_step", "player_id"),
        seat_id=F("pk"),
        name=F("player__name"),
        language=F("player__language"),
        display=F("player__display"),
        device_id=F("player__device"),
        briefed=F("player__device__briefed"),
    )
    occupants = [Occupant(**row) for row in rows]
    others = Player.objects.filter(device__in=[each.device_id for each in occupants])
    others = others.exclude(pk__in=[each.player_id for each in occupants]).order_by("pk")
    return TableContext(
        table_id=table_id,
        room_id=table.room_id,
        number=table.number,
        kit=KITS[table.game],
        state=KITS[table.game].rules.load(table.snapshot),
        version=table.version,
        paused=table.paused,
        is_practice=table.room.is_practice,
        language=table.room.language,
        library_id=table.room.library_id,
        occupants=occupants,
        unseated_players=[
            UnseatedPlayer(*row) for row in others.values_list("pk", "name", "device")
        ],
    )


def save_table(context, mover):
    Table.objects.filter(pk=context.table_id).update(
        snapshot=context.kit.rules.dump(context.state),
        version=context.version,
        paused=context.paused,
        over=context.state.over,
    )
    Seat.objects.filter(pk=mover.seat_id).update(move_number=mover.move_number)
    Move.objects.bulk_create(
        Move(table_id=context.table_id, seat=move.seat, kind=move.kind, args=" ".join(move.args))
        for move in context.new_moves
    )


def device_with(token_hash):
    return Device.objects.select_related("room").get(token_hash=token_hash)


def table_of_device(device_id):
    seats = Seat.objects.filter(player__device=device_id, last_round=None)
    return seats.values_list("table", flat=True).first()


def waiting_players(device_id):
    rows = Player.objects.filter(device=device_id).order_by("pk")
    rows = rows.values(
        *("pk", "name", "language", "display", "is_removed", "device_id"),
        is_resting=F("room__is_resting"),
        question=F("room__question"),
        briefed=F("device__briefed"),
        game=F("room__game"),
        room_language=F("room__language"),
        library_id=F("room__library"),
        has_started=Exists(Table.objects.filter(room=OuterRef("room"))),
    )
    return [store.WaitingPlayer(**row) for row in rows]


def entries(session):
    rows = session.attendances.order_by("pk").values(
        *("pk", "player_id", "status", "is_released"),
        name=F("player__name"),
        device_id=F("player__device"),
        is_offline=Q(player__device__seen_at__lt=devices.offline_before()),
        has_had_seat=Exists(Seat.objects.filter(player=OuterRef("player"))),
    )
    return sorted((Entry(**row) for row in rows), key=lambda each: fold(each.name))


def socket_thread():
    async def run(work, *args):
        return await database_sync_to_async(work)(*args)

    return patch.multiple(threads, read=run, write=run)


def consumer_loop():
    async def follow_browser(self, receive):
        await self.dispatch(await receive())  # connects, and so has a channel
        from_layer = partial(self.channel_layer.receive, self.channel_name)
        with suppress(StopConsumer):
            await await_many_dispatch([receive, from_layer], self.dispatch)

    async def follow_layer(self):
        pass

    return patch.multiple(
        LiveConsumer,
        follow_browser=follow_browser,
        follow_layer=follow_layer,
        dispatch=AsyncConsumer.dispatch,
    )


class Layer(InMemoryChannelLayer):
    async def send_all(self, messages):
        for group, message in messages:
            await self.group_send(group, message)


def layer():
    return patch.dict(channel_layers.backends, default=Layer())


def no_batching():
    async def play(one):
        return False

    return patch.object(batching, "play", play)
