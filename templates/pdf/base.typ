// What every PDF shares. Start with `#import "base.typ": *` and `#show: house-style`.

#let data = json(bytes(sys.inputs.data))

#let ink = rgb("#33283f")
#let ink-soft = rgb("#62566e")
#let accent = rgb("#176b6d")
#let accent-wash = rgb("#e0f1ee")
#let gold = rgb("#f4bf4f")
#let felt = rgb("#fbeed7")
#let line-colour = rgb("#ddd5c8")
#let line-strong = rgb("#857a8f")

// Noto Sans for what Source Sans lacks. The largest is last, so that it is read least often.
#let scripts = (
  "arabic", "hebrew", "devanagari", "bengali", "gurmukhi", "gujarati", "oriya", "tamil", "telugu",
  "kannada", "malayalam", "sinhala", "thai", "lao", "khmer", "myanmar", "ethiopic", "armenian",
  "georgian", "symbols", "cjk jp",
)

#let house-style(body) = {
  set text(
    font: ("Source Sans Pro", "Noto Sans", ..scripts.map(each => "Noto Sans " + each)),
    size: 11pt,
    fill: ink,
    lang: sys.inputs.language.split("-").first(),
  )
  body
}

// An SVG given as a string.
#let drawing(source, ..options) = image(bytes(source), format: "svg", ..options)
