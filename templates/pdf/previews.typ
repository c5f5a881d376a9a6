// A lesson's situations, a page for each pupil who reads them beforehand.
#import "base.typ": *
#show: house-style
#set document(title: data.sheets.first().title.text)
#set page(paper: data.paper, margin: 18mm)

#let passage(words, ..style) = block(width: 100%, {
  set text(dir: if words.rtl { rtl } else { ltr }, ..style)
  par(words.text)
})

#for sheet in data.sheets {
  pagebreak(weak: true)
  passage(sheet.name + (rtl: sheet.title.rtl), size: 14pt, fill: accent, weight: "bold")
  passage(sheet.title, size: 24pt, weight: "bold")
  for words in sheet.lines { passage(words, size: 14pt) }
  for (situation, question) in sheet.situations {
    block(width: 100%, above: 6mm, inset: 6mm, radius: 3mm, stroke: line-strong, breakable: false, {
      passage(situation, size: 18pt)
      passage(question, size: 14pt, fill: ink-soft)
    })
  }
}
