// A lesson's note for families, four to a page.
#import "base.typ": *
#import "pack/cutting.typ": fitted, sheets
#show: house-style
#set document(title: data.title)
#set page(paper: data.paper, margin: (x: 12mm, y: 15mm))

#let note(words) = block(width: 100%, height: 100%, inset: 8mm, fitted({
  set text(dir: if words.rtl { rtl } else { ltr }, lang: words.language.split("-").first())
  block(width: 100%, text(10pt, accent, weight: "bold", words.heading))
  block(width: 100%, above: 3mm, text(17pt, weight: "bold", words.title))
  line(length: 100%, stroke: 0.5pt + line-strong)
  block(width: 100%, text(13pt, words.text))
}))

#sheets(data.notes.map(note), across: 2, down: 2)
