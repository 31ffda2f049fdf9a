// Stat cards, all in one type scale. What does not fit runs on to a further card, and room that is left takes a picture.
#import "look.typ": display, emblem, named, photo, plate, trim, whole-photo
#import "parts.typ": drawn, safe, setup, smallest

#let data = json(bytes(sys.inputs.data))
#let (width, height, size) = (poker: (63mm, 88mm, 6.8pt), tarot: (70mm, 120mm, 7.6pt)).at(data.size)
#let paper = (a4: (210mm, 297mm), letter: (8.5in, 11in), card: (width, height)).at(data.paper)
#let inked = data.ink == "colour"
#let accent = if inked { rgb(data.colour) } else { black }
#let on-accent = if inked { white } else { black }
#let edge = 2.8mm
#let inner = width - 2 * edge
#let ink = (look: data, accent: accent, tint: if inked { accent.lighten(89%) }, width: inner)
#let (least-picture, most-picture) = (11mm, width * 0.68)
#let least-fill = 0.3 // Of a last card, below which the others share with it.

#set document(title: data.title)
#set page(width: paper.at(0), height: paper.at(1), margin: 0pt)
#show: setup.with(size: size)

#let banner(card, continued, badge: none) = {
  let letters = card.title.clusters()
  let title = if continued and letters.len() > 30 { letters.slice(0, 30).join() + "…" } else { card.title }
  let (figure, ..currency) = card.cost.replace(" / ", "/").split(" ")
  block(width: width, fill: if inked { accent }, inset: (x: edge, top: edge - 0.6mm, bottom: 1.2mm), {
    set text(fill: on-accent, size: smallest)
    grid(
      columns: (auto, 1fr, auto), column-gutter: 1.6mm, align: (horizon, horizon, horizon + center),
      if badge != none { badge } else { emblem(data, if continued { 5mm } else { 7.5mm }, on-accent) },
      {
        let longest = calc.max(..title.split(" ").map(word => word.clusters().len()))
        let size = if continued or letters.len() > 36 or longest > 15 { 8.5pt } else if longest > 12 { 9.5pt } else { 11pt }
        block(named(data, size, safe(title, longest: 11)))
        if not continued and card.subtitle != "" { block(above: 0.3mm, safe(card.subtitle)) }
      },
      if continued [continued] else if figure != "" {
        block(display(if data.style in ("stencil", "rugged") { (style: "plain") } else { data }, if figure.len() > 5 { 8.5pt } else { 11pt }, figure))
        block(above: 0.3mm, currency.join(" "))
      },
    )
  })
  if inked { trim(data, width, accent) } else { block(height: 1mm, line(length: width, stroke: 0.8pt)) }
}

#let picture(card, tall) = block(width: inner, height: tall, {
  let jpeg = data.photos.at(card.photo, default: none)
  let fill = if inked { gradient.radial(accent.darken(15%), accent.darken(68%), radius: 75%) }
  place(plate(data, inner, tall, cut: 2.5mm, fill: fill))
  if jpeg == none {
    place(center + horizon, emblem(data, tall * 0.76, if inked { accent.lighten(82%) } else { luma(225) }))
  } else {
    let side = calc.min((inner - tall) / 2 - 3mm, tall / 2)
    for x in if side > 4mm { (-1, 1) } else { () } {
      place(center + horizon, dx: x * (inner + tall) / 4, emblem(data, side, accent.lighten(35%)))
    }
    place(center + horizon, photo(jpeg, tall - if data.style == "rugged" { 3mm } else { 0mm }))
  }
})

// The height that must fit after a part: a heading keeps all that is under it, and a lead-in its next part.
#let kept-with(parts, i) = {
  if not parts.at(i).sticky or i + 1 == parts.len() { return 0pt }
  let later = parts.slice(i + 1, calc.min(i + 7, parts.len()))
  let end = if parts.at(i).kind == "heading" { later.position(part => part.kind in ("heading", "weapon")) } else { 1 }
  later.slice(0, if end == none { later.len() } else { calc.max(end, 1) }).map(part => part.headed-height).sum()
}

// Fills each card up to `share` of its room. Every card with weapons has their column heads.
#let paginated(parts, rooms, share) = {
  let pages = ((bodies: (), used: 0pt, has-heads: false),)
  for (i, part) in parts.enumerate() {
    let wanted(page) = if part.is-weapon and not page.has-heads { part.headed-height } else { part.height }
    let next = calc.min(kept-with(parts, i), rooms.first() / 2)
    let room = rooms.at(calc.min(pages.len() - 1, 1)) * share
    if pages.last().bodies != () and pages.last().used + wanted(pages.last()) + next > room {
      pages.push((bodies: (), used: 0pt, has-heads: false))
    }
    let page = pages.last()
    page.used += wanted(page)
    page.bodies.push(if part.is-weapon and not page.has-heads { part.headed } else { part.body })
    page.has-heads = page.has-heads or part.is-weapon
    pages.last() = page
  }
  pages
}

#let balanced(parts, rooms) = {
  let pages = paginated(parts, rooms, 1)
  if pages.len() == 1 or pages.last().used > rooms.last() * least-fill { return pages }
  for share in (0.95, 0.9, 0.85, 0.8, 0.7, 0.6) {
    let evener = paginated(parts, rooms, share)
    if evener.len() > pages.len() { break }
    pages = evener
    if pages.last().used > rooms.last() * least-fill { break }
  }
  pages
}

#let writing-lines(tall) = range(int(tall / 5mm)).map(_ => {
  block(width: 100%, height: 5mm, stroke: (bottom: 0.3pt + luma(190)))
}).join()

// It is turned if that shows it larger.
#let photographed(part) = block(width: width, height: height, {
  let jpeg = data.photos.at(part.photo)
  let (w, h) = (width - 2mm, height - 2mm)
  place(center + horizon, if part.is_wide { rotate(-90deg, reflow: true, whole-photo(jpeg, h, w)) } else { whole-photo(jpeg, w, h) })
  if data.paper != "card" { place(top + left, rect(width: width, height: height, stroke: 0.25pt + luma(160))) }
})

#let typed-faces(card) = {
  let tall(body) = measure(body, width: inner).height
  let parts = drawn(card.parts, ink).map(part => {
    let height = tall(part.body)
    part + (height: height, headed-height: if part.is-weapon { tall(part.head) + height } else { height })
  })
  let rooms = (false, true).map(continued => height - measure(banner(card, continued)).height - 0.6mm - edge)
  let pages = balanced(parts, rooms)
  let jpeg = data.photos.at(card.photo, default: none)
  // A photo takes room from the text, as long as that makes no further card.
  for wanted in if jpeg != none and pages.len() > 1 { (31mm, 22mm, 15mm) } else { () } {
    let lower = paginated(parts, (rooms.first() - wanted, rooms.last()), 1)
    if lower.len() == pages.len() { pages = lower; break }
  }
  let is-blank = card.parts.any(part => part.kind == "weapon" and part.name == "")
  let has-code = card.parts.any(part => part.kind in ("qr", "maps"))
  pages.enumerate().map(((i, page)) => block(width: width, height: height, {
    let spare = rooms.at(calc.min(i, 1)) - page.used
    let art = if i == 0 and not has-code and (pages.len() == 1 or jpeg != none) and spare > least-picture + 1mm { calc.min(spare - 1mm, if is-blank { least-picture } else { most-picture }) } else { 0pt }
    banner(card, i > 0, badge: if i == 0 and art == 0pt and jpeg != none { photo(jpeg, 7.5mm) })
    pad(x: edge, top: 0.6mm, {
      if art > 0pt { picture(card, art); v(1mm) }
      let air = if art > 0pt { 0pt } else { calc.max(0pt, calc.min(spare / calc.max(1, page.bodies.len()), 1.4pt)) }
      page.bodies.join(v(air))
      let spare = spare - air * page.bodies.len()
      if art > 0pt { writing-lines(spare - art - 1mm) } else if spare > least-picture + 3mm {
        block(width: 100%, height: spare, align(center + horizon, emblem(data, calc.min(spare - 4mm, 28mm), if inked { ink.tint } else { luma(232) })))
      }
    })
    if pages.len() > 1 {
      place(bottom + right, dx: -0.9mm, dy: -1.2mm, text(size: smallest, fill: accent)[#(i + 1)/#pages.len()])
    }
    if data.paper != "card" { place(top + left, rect(width: width, height: height, stroke: 0.25pt + luma(160))) }
  }))
}

// Beside its photo, a card needs no empty rows to write weapons in.
#let faces(card) = {
  let photos = card.parts.filter(part => part.kind == "photo")
  let is-blank(part) = part.kind == "weapon" and part.name == ""
  let rest = card.parts.filter(part => part.kind != "photo" and not (photos != () and is-blank(part)))
  typed-faces(card + (parts: rest)) + photos.map(photographed)
}

#let back = block(width: width, height: height, fill: if inked { accent }, {
  let line = if inked { accent.lighten(55%) } else { luma(150) }
  set text(fill: on-accent)
  place(center + horizon, box(plate(data, width - 10mm, height - 10mm, cut: 4mm, stroke: 0.8pt + line, fill: if inked { accent.darken(25%) })))
  place(center + horizon, block(width: width - 16mm, align(center, {
    emblem(data, 34mm, if inked { white } else { luma(150) })
    v(4mm)
    display(data, 11pt, safe(data.faction, longest: 18))
  })))
})

#let on-paper(all) = {
  let across = calc.floor((paper.at(0) - 12mm) / width)
  let down = calc.floor((paper.at(1) - 12mm) / height)
  let (x0, y0) = ((paper.at(0) - across * width) / 2, (paper.at(1) - down * height) / 2)
  let mark(x, y, angle) = place(dx: x, dy: y, line(length: 4mm, angle: angle, stroke: 0.3pt))
  let at(column, row, body, by: 0mm) = place(dx: x0 + column * width + by, dy: y0 + row * height + by, body)
  for (number, some) in all.chunks(across * down).enumerate() {
    if number > 0 { pagebreak() }
    for (i, face) in some.enumerate() { at(calc.rem(i, across), calc.quo(i, across), face) }
    for x in range(across + 1).map(i => x0 + i * width) {
      mark(x, y0 - 5mm, 90deg)
      mark(x, y0 + down * height + 1mm, 90deg)
    }
    for y in range(down + 1).map(i => y0 + i * height) {
      mark(x0 - 5mm, y, 0deg)
      mark(x0 + across * width + 1mm, y, 0deg)
    }
    // Turned over its long edge, the page has its columns mirrored. The colour runs past the cuts, as printers drift.
    if data.backs == "yes" {
      pagebreak()
      let places = range(some.len()).map(i => (across - 1 - calc.rem(i, across), calc.quo(i, across)))
      for spot in if inked { places } else { () } { at(..spot, by: -2mm, rect(width: width + 4mm, height: height + 4mm, fill: accent)) }
      for spot in places { at(..spot, back) }
    }
  }
}

#context {
  let all = data.cards.map(faces).sum(default: ())
  if data.paper != "card" { on-paper(all) } else { (all + if data.backs != "no" { (back,) } else { () }).join(pagebreak()) }
}
