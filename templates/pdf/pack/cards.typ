// The three kinds of card. They are mostly white, to spare a school's ink.
#import "../base.typ": *
#import "cutting.typ": fitted

#let star(size, fill: gold) = box(baseline: 12%, width: size, height: size, polygon(
  fill: fill,
  stroke: 0.5pt + ink,
  ..range(10).map(corner => {
    let reach = if calc.even(corner) { size / 2 } else { size / 4.4 }
    (size / 2 + reach * calc.sin(corner * 36deg), size / 2 - reach * calc.cos(corner * 36deg))
  }),
))

#let numbered(number, size: 5.5mm) = box(
  width: size, height: size, radius: 50%, fill: accent-wash, stroke: 0.6pt + accent,
  align(center + horizon, text(size * 0.62, accent, weight: "bold", str(number))),
)

#let situation(each) = {
  set text(dir: if each.rtl { rtl } else { ltr })
  set par(leading: 0.45em)
  grid(
    columns: (5.5mm, 1fr),
    column-gutter: 2.2mm,
    move(dy: -1.2mm, numbered(each.position)),
    {
      block(below: 1.7mm, text(12pt, weight: "semibold", each.text))
      text(9.5pt, ink-soft, style: "italic", each.question)
    },
  )
}

#let situation-card(card) = block(width: 100%, height: 100%, inset: 4.5mm, grid(
  columns: 100%,
  rows: (6mm, 1fr),
  row-gutter: 4mm,
  grid.cell(stroke: (bottom: 1.2pt + gold), grid(
    columns: (1fr, auto),
    rows: 5mm,
    column-gutter: 3mm,
    fitted(text(10pt, accent, weight: "bold", card.group)),
    text(10pt, ink-soft)[#card.age #h(2mm) *#card.number*],
  )),
  fitted(stack(spacing: 4mm, ..card.situations.map(situation))),
))

#let deck-mark(deck) = box(width: 4mm, height: 4mm, if deck == "circle" {
  circle(radius: 2mm, stroke: 1.6pt + accent)
} else {
  set line(stroke: (paint: accent, thickness: 1.6pt, cap: "round"))
  place(line(start: (0mm, 0mm), end: (4mm, 4mm)))
  place(line(start: (4mm, 0mm), end: (0mm, 4mm)))
})

#let emotion-card(emotion) = block(width: 100%, height: 100%, inset: 4mm, {
  place(top + left, deck-mark(emotion.deck))
  set par(leading: 0.45em)
  grid(
    columns: 100%,
    rows: (44mm, 1fr),
    row-gutter: 2.5mm,
    align(center, drawing(emotion.drawing, height: 44mm, alt: emotion.name)),
    fitted(align(center, {
      block(below: 3mm, text(17pt, weight: "bold", emotion.name))
      text(10.5pt, emotion.meaning)
    })),
  )
})

#let player-colours = (
  "#c0392b", "#1f62b5", "#2c7a39", "#9a6b00", "#7a3fa0", "#c2560f", "#0f7c84", "#b83280",
).map(rgb)

// The number is drawn in outline, so that it does not show through the paper.
#let vote-card(player, name, number) = block(width: 100%, height: 100%, inset: 2.5mm, {
  let colour = player-colours.at(player)
  block(width: 100%, height: 100%, radius: 3mm, stroke: 2pt + colour, inset: (y: 4mm), {
    place(center + horizon, text(54pt, white, weight: "bold", stroke: 1.1pt + colour, str(number)))
    place(center + bottom, text(10pt, colour, weight: "bold", name))
  })
})
