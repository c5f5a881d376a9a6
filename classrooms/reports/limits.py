"""How much must stand behind something before a report shows it."""

SMALLEST_GROUP = 5  # pupils, for a reviewer
FEWEST_VOTES = 5  # for a spread of feelings, whoever reads it
FEWEST_PUPIL_GUESSES = 24  # for one pupil's accuracy
