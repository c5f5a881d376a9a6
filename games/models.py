"""Who sits where, and what has been played. Snapshots and moves hold seat numbers, never names."""

from django.db import models
from django.utils import timezone


class Room(models.Model):
    """Tables that play at the same time, and the players waiting for them."""

    game = models.CharField(max_length=20)
    language = models.CharField(max_length=12, default="en")
    # Whose added card languages its players may choose.
    library = models.ForeignKey("content.Library", models.SET_NULL, null=True, related_name="+")
    is_practice = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    last_round_at = models.DateTimeField(null=True)  # the round that a table is then in is its last
    is_resting = models.BooleanField(default=False)  # screens show no game: the projector leads
    question = models.CharField(max_length=12, blank=True)  # a Voice, that resting screens ask

    def __str__(self) -> str:
        return f"room {self.pk}"


class Device(models.Model):
    """A browser, known by its cookie. It may hold several players, all at one table."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="devices")
    token_hash = models.CharField(max_length=64, unique=True)
    briefed = models.BooleanField(default=False)  # has been shown how to play
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"device {self.pk}"


class Player(models.Model):
    """Someone in a room. The name is only for the screens, and is wiped when the room closes."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="players")
    name = models.CharField(max_length=80, blank=True)
    language = models.CharField(max_length=12, default="en")
    # These two are set for the player, on whatever device, and are wiped with the name.
    given_language = models.CharField(max_length=12, blank=True)  # a device's own gives way to it
    display = models.CharField(max_length=40, blank=True)  # such as "large-text read-aloud"
    device = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="players")
    is_removed = models.BooleanField(default=False)  # by the teacher; it stays on its device
    has_answered = models.BooleanField(default=False)  # the room's question; never what they said

    def __str__(self) -> str:
        return f"player {self.pk}"


class Table(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    game = models.CharField(max_length=20)
    # JSON as text: the rules depend on key order, which PostgreSQL's jsonb does not keep.
    setup = models.TextField()
    snapshot = models.TextField()
    version = models.PositiveIntegerField(default=0)  # counts every change to any of its screens
    paused = models.BooleanField(default=False)
    over = models.BooleanField(default=False)
    opened_at = models.DateTimeField(null=True)
    round_seconds = models.PositiveIntegerField(null=True)  # on average, once it is played out

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="unique_table")]

    def __str__(self) -> str:
        return f"table {self.number}"


class Seat(models.Model):
    """One player at one table for a span of rounds. Computer players need no row."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    first_round = models.PositiveSmallIntegerField(default=1)
    last_round = models.PositiveSmallIntegerField(null=True)  # None: still here
    move_number = models.PositiveIntegerField(default=0)  # the highest that has been applied
    holding = models.BooleanField(default=False)  # has a shared device in their hands
    # The round (by its first step) whose secret choice was made on another device.
    blind_step = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(last_round=None), name="one_seat_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"seat {self.number}"


class Move(models.Model):
    """Append-only. Replayed in order over the table's setup, the moves give its snapshot."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="moves")
    seat = models.PositiveSmallIntegerField(null=True)  # None: the teacher
    kind = models.CharField(max_length=20)
    args = models.CharField(max_length=200, blank=True)  # separated by spaces

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.kind


class Clue(models.Model):
    """Text that a player typed. The rules hold its id, so the words can be erased."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="clues")
    player = models.ForeignKey(Player, models.CASCADE, related_name="clues")
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"clue {self.pk}"
