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

#let house-style(body) = {
  set text(
    font: ("Source Sans Pro", "Noto Sans", "DejaVu Sans", "Segoe UI", "Arial"),
    size: 11pt,
    fill: ink,
    lang: sys.inputs.language.split("-").first(),
  )
  body
}

// An SVG given as a string.
#let drawing(source, ..options) = image(bytes(source), format: "svg", ..options)
