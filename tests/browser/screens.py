"""Each of a game's screens at its fullest, drawn on the server, to be shown in turn on one page."""

from dataclasses import replace

from content.lib.languages import speaking
from content.models import Voice
from games.rules.protocol import Move
from games.screens.devices import TableScreens
from games.tables import store

SHOW = """async (parts) => {
  for (const [id, html] of Object.entries(parts)) document.getElementById(id).innerHTML = html;
  const { lang, dir } = document.getElementById("turn").firstElementChild;
  Object.assign(document.documentElement, { lang, dir });
  scrollTo(0, 0);
  await document.fonts.ready;
}"""


def draw(context, seats, language="en", **changes):
    """The screen of a device that holds these seats."""
    device = {"device_id": 1, "language": language, **changes}
    mine = [replace(each, **device) for each in context.seated() if each.number in seats]
    others = [replace(each, device_id=2) for each in context.seated() if each.number not in seats]
    with speaking(language):
        parts, _language = TableScreens(replace(context, occupants=mine + others)).of(mine)
    return parts


def viewers(context):
    """The kinds of device at a table, each with its seats and how they are held."""
    seats = {each.number for each in context.seated()}
    due = context.kit.rules.waiting(context.state)
    if due:
        yield "asked", {due[0]}, {}
        yield "shared", seats, {}
        if context.kit.has_hands and context.kit.rules.is_secret(context.state):
            yield "held", seats, {"holding": True}
    if waiting := seats - set(due):
        yield "waiting", {min(waiting)}, {}


def moments(table):
    """Plays the game through, and yields the table as it stands after each move."""
    while not (context := store.load(table.id)).state.over:
        yield context
        table.play()
    yield context


def fullest(contexts):
    """For each phase and kind of device, the context, seats and changes that `draw` most from."""
    found = {}
    for context in contexts:
        for kind, seats, changes in viewers(context):
            parts = draw(context, seats, **changes)
            is_cover = kind == "shared" and 'name="tap"' not in parts["stage"]
            name = "cover-shared" if is_cover else f"{context.state.phase}-{kind}"
            size = len(parts["say"] + parts["stage"])
            if name not in found or size > found[name][0]:
                found[name] = size, (context, seats, changes)
    return {name: screen for name, (_size, screen) in found.items()}


def interruptions(screens):
    """What can take the place of a game's screen, or come above it."""
    context, seats, _changes = first = next(iter(screens.values()))
    everyone = set(context.state.seats)
    yield "how-to-play", (context, seats, {"briefed": False})
    yield "paused", (replace(context, paused=True), *first[1:])
    yield "resting", (replace(context, is_resting=True), *first[1:])
    yield "voice", (replace(context, is_resting=True, question=Voice.LISTENED), everyone, {})
    if approval := screens.get("approve-waiting"):
        yield "practice", (replace(approval[0], is_practice=True), *approval[1:])
    if context.kit.can_void:
        state = context.kit.rules.apply(screens["vote-asked"][0].state, Move("void"))
        yield "restarted", (replace(context, state=state), context.kit.rules.waiting(state)[:1], {})
