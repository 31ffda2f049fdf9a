// What a chat shows of a link: 1200 by 630 pixels.
#import "look.typ": display, emblem
#import "parts.typ": safe, setup

#let data = json(bytes(sys.inputs.data))
#let accent = rgb(data.colour)
#set page(width: 1200pt, height: 630pt, margin: 0pt, fill: accent.darken(62%))
#show: setup.with(size: 33pt)
#set text(fill: white)

#let cut(words, most) = if words.clusters().len() > most { words.clusters().slice(0, most).join() + "…" } else { words }
#let one-line(body) = block(width: 100%, height: 1.15em, clip: true, box(width: 2000pt, body))

#place(right + bottom, dx: 50pt, dy: 60pt, emblem(data, 470pt, accent.darken(48%)))
#block(width: 100%, height: 190pt, fill: accent, inset: (x: 50pt), align(horizon, grid(
  columns: (auto, 1fr, auto), column-gutter: 30pt, align: horizon,
  emblem(data, 120pt, white),
  {
    block(display(data, if data.title.clusters().len() > 22 { 40pt } else { 58pt }, safe(cut(data.title, 48))))
    block(above: 10pt, one-line(text(size: 28pt, cut(data.subtitle, 64))))
  },
  align(right, {
    block(text(size: 38pt, weight: "bold", data.spent))
    block(above: 12pt, fill: white, radius: 30pt, inset: (x: 18pt, y: 7pt), text(size: 26pt, weight: "bold", fill: accent, upper(data.verdict)))
  }),
)))
#let rows = data.rows + if data.more > 0 { (("and " + str(data.more) + " more", ""),) }
#pad(x: 50pt, top: 22pt, grid(
  columns: (1fr, 1fr), column-gutter: 56pt,
  ..rows.chunks(7).map(some => grid(
    columns: (1fr, 100pt), align: (left, right), inset: (top: 9pt, bottom: 5pt), stroke: (bottom: 1pt + accent.lighten(10%)),
    ..some.map(((name, cost)) => (one-line(cut(name, 32)), text(weight: "bold", cost))).flatten(),
  )),
))
#place(bottom + left, dx: 50pt, dy: -16pt, text(size: 22pt, fill: accent.lighten(70%))[Made with Muster])
