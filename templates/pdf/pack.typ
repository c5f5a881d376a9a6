// Print and play. Every piece has the same size on A4 and on Letter.
#import "base.typ": *
#import "pack/cards.typ": emotion-card, situation-card, vote-card
#import "pack/cutting.typ": sheets
#import "pack/table.typ": rules-page, score-page, track-page

#show: house-style
#set document(title: data.title)
#set page(
  paper: data.paper,
  margin: (x: (100% - 186mm) / 2, top: 14mm, bottom: 18mm),
  footer: context text(8pt, ink-soft)[#data.footer #h(1fr) #counter(page).display()],
)

#if data.pieces != none {
  let pieces = data.pieces
  rules-page(pieces.rules, pieces.emotions)
  pagebreak()
  track-page(pieces.board)
  pagebreak()
  score-page(pieces.board, pieces.pawn)
  sheets(pieces.emotions.map(emotion-card), across: 3, down: 3)
  let hands = pieces.players.enumerate().map(((player, name)) => {
    range(1, 7).map(number => vote-card(player, name, number))
  })
  sheets(hands.flatten(), across: 6, down: 4)
}
#sheets(data.cards.map(situation-card), across: 2, down: 3)
