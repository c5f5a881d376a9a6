"""Playing a started session's rounds through the real table actions."""

from random import Random

from games.rules.protocol import PASS, Move
from games.tables import actions


def play_until(table, is_done, chance):
    with actions.changing(table.pk) as scene:
        rules = scene.kit.rules
        while not (scene.state.over or is_done(scene.state)):
            moves = rules.moves(scene.state, rules.waiting(scene.state)[0])
            actions.apply(scene, chance.choice([m for m in moves if m.kind == "choose"] or moves))


def play_out(session):
    chance = Random(1)
    for table in session.room.tables.all():
        play_until(table, lambda state: False, chance)


def play_round(table, votes, guesses=()):
    """`votes` gives each seat an index into the emotions on show, or None to pass.
    `guesses` are (about, index). Returns the emotions."""
    play_until(table, lambda state: state.phase == "vote", Random(1))
    with actions.changing(table.pk) as scene:
        shown = scene.state.emotions()
        for seat, vote in enumerate(votes):
            move = Move(PASS, (), seat) if vote is None else Move("vote", (shown[vote],), seat)
            actions.apply(scene, move)
        for about, named in guesses:
            by = scene.state.current.guesser
            actions.apply(scene, Move("guess", (shown[named], str(about)), by))
    return shown
