"""The rules of every game, as pure Python: no Django, no I/O and no clock."""
