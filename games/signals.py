"""How the apps above hear from a table, without this app knowing them."""

from django.dispatch import Signal

help_asked = Signal()  # player_id; sent inside a transaction
