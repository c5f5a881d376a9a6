// The pages that stay whole: the rules, the track and the score sheet.
#import "../base.typ": *
#import "cards.typ": numbered, star
#import "cutting.typ": cut-line, fitted

#let titled(words, size: 16pt) = {
  show heading: set text(size, accent, weight: "bold")
  show heading: set block(above: 9mm, below: 4.5mm)
  heading(words)
}

#let rules-page(rules, emotions) = block(width: 100%, height: 100%, fitted({
  set text(13.5pt)
  set par(leading: 0.5em)
  grid(
    columns: (1fr, 28mm),
    align: horizon,
    {
      titled(rules.title, size: 26pt)
      block(below: 3mm, text(14pt, weight: "semibold", data.title))
      text(ink-soft, rules.about.join(" · "))
    },
    drawing(emotions.first().drawing, width: 28mm),
  )
  block(width: 100%, inset: 4mm, radius: 3mm, stroke: 1.5pt + gold, strong(rules.aim))
  for section in rules.sections {
    titled(section.title)
    grid(
      columns: (6mm, 1fr),
      gutter: 4.5mm,
      ..section.steps.enumerate().map(((index, step)) => (
        if section.numbered { move(dy: -1.3mm, numbered(index + 1)) } else { align(center)[•] },
        step,
      )).flatten(),
    )
  }
}))

// The track winds from side to side.
#let track(length) = {
  let (across, step, radius) = (8, 23.25mm, 9.3mm)
  let centre(score) = {
    let (row, column) = (calc.quo(score, across), calc.rem(score, across))
    (step * (0.5 + if calc.even(row) { column } else { across - 1 - column }), step * (0.5 + row))
  }
  block(width: 100%, height: step * (calc.quo(length, across) + 1), {
    place(curve(
      stroke: (paint: gold, thickness: 3mm, join: "round"),
      curve.move(centre(0)),
      ..range(1, length + 1).map(score => curve.line(centre(score))),
    ))
    for score in range(length + 1) {
      let (x, y) = centre(score)
      place(dx: x - radius, dy: y - radius, circle(
        radius: radius,
        fill: if calc.rem(score, 10) == 0 { felt } else { white },
        stroke: 1.2pt + ink,
        align(center + horizon, text(18pt, weight: "bold", str(score))),
      ))
    }
  })
}

#let track-page(board) = {
  titled(board.track, size: 26pt)
  track(board.length)
}

#let stars(count) = range(count).map(_ => star(4.5mm)).join(h(0.5mm))

#let stars-table(board) = table(
  columns: (auto, ..(1fr,) * board.messages.len()),
  align: center + horizon,
  inset: 2.3mm,
  stroke: 0.5pt + line-strong,
  table.header(strong(board.players), ..range(board.messages.len()).map(each => stars(each + 1))),
  ..board.bands.flatten(),
  [],
  ..board.messages.map(message => table.cell(align: center + top, text(9.5pt, message))),
)

#let score-slip(board) = {
  let blank = box(width: 1fr, stroke: (bottom: 0.5pt + line-strong))
  block(above: 10mm)[#board.table #box(width: 15mm, blank) #h(4mm) #board.names #blank]
  block(above: 8mm, below: 5mm, blank)
  table(
    columns: (auto, ..(1fr,) * board.rounds, 20mm),
    rows: (8mm, 14mm, 14mm),
    align: (x, _) => horizon + if x == 0 { start } else { center },
    stroke: 0.5pt + line-strong,
    board.rows.first(), ..range(1, board.rounds + 1).map(str), strong(board.total),
    ..board.rows.slice(1).map(label => (label, ..([],) * (board.rounds + 1))).flatten(),
  )
}

#let score-page(board, pawn) = {
  block(width: 100%, height: 100% - 42mm, below: 0mm, fitted({
    titled(board.stars, size: 26pt)
    stars-table(board)
    text(10pt, ink-soft, board.shorter)
    titled(board.slip)
    score-slip(board)
  }))
  place(bottom, {
    block(below: 2mm, text(8pt, ink-soft)[#data.cut #board.places])
    grid(
      columns: (1fr,) * 7,
      rows: 30mm,
      align: center + horizon,
      stroke: cut-line,
      ..range(1, 7).map(number => numbered(number, size: 20mm)),
      drawing(pawn, height: 21mm),
    )
  })
}
