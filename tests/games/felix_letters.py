"""Clues with their letters counted by eye, for the server's counter and the browser's."""

FAMILY = "👩\u200d👩\u200d👧\u200d👦"

COUNTS = {
    "far from home": 11,
    "  a\u00a0b\u3000c  ": 3,
    "e\u0301te\u0301": 3,
    "¡Uy!": 4,
    FAMILY * 20: 20,
    "👍🏽❤️": 2,
    "🇫🇷🇪🇸": 2,
    "1️⃣": 1,
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f": 1,
    "\u1112\u1161\u11ab글": 2,
    "بَيْت": 3,
    "नमस्ते": 3,
    "\u200b\u202e\u3164\u2800 \u200d": 0,
}
