// Stat cards. Parts are measured, and what does not fit runs on to a further card.
#import "parts.typ": drawn, safe, setup, smallest

#let data = json(bytes(sys.inputs.data))
#let (width, height, size) = (poker: (63mm, 88mm, 6.8pt), tarot: (70mm, 120mm, 7.4pt)).at(data.size)
#let paper = (a4: (210mm, 297mm), letter: (8.5in, 11in), card: (width, height)).at(data.paper)
#let inked = data.ink == "colour"
#let accent = if inked { rgb(data.colour) } else { black }
#let edge = 2.8mm

#set document(title: data.title)
#set page(width: paper.at(0), height: paper.at(1), margin: 0pt)
#show: setup.with(size: size)

#let banner(card, continued) = block(
  width: width, fill: if inked { accent }, stroke: if not inked { (bottom: 0.8pt) },
  inset: (x: edge, top: edge - 0.5mm, bottom: 1.2mm),
  {
    set text(fill: if inked { white } else { black })
    let letters = card.title.clusters()
    let title = if continued and letters.len() > 40 { letters.slice(0, 40).join() + "…" } else { card.title }
    pad(right: 6mm, text(size: if continued or letters.len() > 40 { 8pt } else { 11pt }, weight: "bold", safe(title)))
    grid(
      columns: (1fr, auto), column-gutter: 1mm,
      if continued [continued] else { safe(card.subtitle) }, if not continued { text(weight: "bold", card.cost) },
    )
  },
)

// A card with little to say says it larger. This is only a guess at its length; `faces` does the measuring.
#let first-size(card) = {
  let lines = card.parts.map(part => {
    let letters = (part.at("head", default: "") + part.at("body", default: "") + repr(part.at("items", default: ""))).len()
    (stats: 3, weapon: 2, qr: 8).at(part.kind, default: 1) + letters / 55
  }).sum(default: 0) * 88mm / height
  if lines < 19 { size * 1.25 } else if lines < 25 { size * 1.1 } else if lines < 31 or data.size == "tarot" { size } else { smallest }
}

#let paginated(card, type-size) = {
  let sized = text.with(size: type-size)
  let tall(body) = measure(sized(body), width: width - 2 * edge).height
  let room(continued) = height - measure(banner(card, continued)).height - 1mm - edge
  let parts = drawn(card.parts, accent: accent, tint: if inked { accent.lighten(88%) })
  let heights = parts.map(part => tall(part.body))
  let pages = ((),)
  let left = room(false)
  for (i, part) in parts.enumerate() {
    if heights.at(i) + if part.sticky { heights.at(i + 1, default: 0pt) } else { 0pt } > left {
      pages.push((sized(part.leading),))
      left = room(true) - tall(part.leading)
    } else {
      pages.last().push(sized(part.body))
      left -= heights.at(i)
    }
  }
  pages
}

#let faces(card) = {
  let pages = paginated(card, first-size(card))
  if pages.len() > 1 and first-size(card) > smallest {
    let tighter = paginated(card, smallest)
    if tighter.len() < pages.len() { pages = tighter }
  }
  pages.enumerate().map(((i, bodies)) => block(width: width, height: height, {
    banner(card, i > 0)
    pad(x: edge, top: 1mm, bodies.join())
    if pages.len() > 1 {
      let count = text(size: smallest, fill: if inked { white } else { black })[#(i + 1)/#pages.len()]
      place(top + right, dx: -edge, dy: edge, count)
    }
    place(top + left, rect(width: width, height: height, stroke: 0.25pt + luma(160)))
  }))
}

#context {
  let all = data.cards.map(faces).join()
  let across = calc.max(1, calc.floor((paper.at(0) - 12mm) / width))
  let down = calc.max(1, calc.floor((paper.at(1) - 12mm) / height))
  let (x0, y0) = ((paper.at(0) - across * width) / 2, (paper.at(1) - down * height) / 2)
  let mark(x, y, angle) = place(dx: x, dy: y, line(length: 4mm, angle: angle, stroke: 0.3pt))
  for (number, some) in all.chunks(across * down).enumerate() {
    if number > 0 { pagebreak() }
    for (i, face) in some.enumerate() {
      place(dx: x0 + calc.rem(i, across) * width, dy: y0 + calc.quo(i, across) * height, face)
    }
    if data.paper != "card" {
      for x in range(across + 1).map(i => x0 + i * width) {
        mark(x, y0 - 5mm, 90deg)
        mark(x, y0 + down * height + 1mm, 90deg)
      }
      for y in range(down + 1).map(i => y0 + i * height) {
        mark(x0 - 5mm, y, 0deg)
        mark(x0 + across * width + 1mm, y, 0deg)
      }
    }
  }
}
