"""Felix's pictures: the built-in pack, a school's own packs, and what a picture is about."""
