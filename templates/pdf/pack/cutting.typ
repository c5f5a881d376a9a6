// Pages of cards, and keeping text of any length inside its card.
#import "../base.typ": *

#let cut-line = (paint: line-strong, thickness: 0.5pt, dash: "dashed")

// Neighbours share an edge, so that one cut parts two cards.
#let sheets(cards, across: 2, down: 3) = for batch in cards.chunks(across * down) {
  pagebreak(weak: true)
  block(below: 2mm, text(8pt, ink-soft, data.cut))
  grid(
    columns: (186mm / across,) * across,
    rows: 237mm / down,
    ..batch.map(card => grid.cell(stroke: cut-line, card)),
  )
}

// Shrinks `body` until it is no taller than the room that it is given.
#let fitted(body) = layout(room => {
  let at(zoom) = block(width: room.width / zoom, {
    set align(start) // or it would take the left from `place`
    // A very long word may break anywhere.
    show regex("\S{20,}"): word => word.text.clusters().chunks(4).map(array.join).join(sym.zws)
    body
  })
  let zoom = 1
  while measure(at(zoom)).height * zoom > room.height { zoom *= 0.93 }
  place(top + left, scale(zoom * 100%, origin: top + left, reflow: true, box(
    width: room.width / zoom,
    height: room.height / zoom,
    at(zoom),
  )))
})
