// Roster sheets, in black and white. Each numbers its own pages.
#import "look.typ": display, emblem, named
#import "parts.typ": drawn, faint, safe, setup

#let data = json(bytes(sys.inputs.data))
#set document(title: data.sheets.first().title)
#show: setup.with(size: 8.5pt)

#let ink = (accent: black, tint: none)
#let flow(parts) = {
  let all = drawn(parts, ink)
  let first = all.position(part => part.is-weapon)
  all.enumerate().map(((i, part)) => block(breakable: false, sticky: part.sticky, if i == first { part.headed } else { part.body })).join()
}

#let profile(look, unit) = {
  let title = grid(
    columns: (1fr, auto), column-gutter: 2mm,
    { named(look, 10.5pt, safe(unit.title)); "  "; text(fill: faint, unit.role) },
    text(weight: "bold", unit.cost),
  )
  if unit.group {
    return block(width: 100%, below: 2mm, inset: (y: 1mm), stroke: (bottom: 1.5pt), sticky: true, title + flow(unit.parts))
  }
  // A model stays whole, unless it is taller than a page. A squad may run on, but only from one heading to the next.
  let pieces = ((),)
  for part in unit.parts {
    if part.kind == "heading" { pieces.push(()) }
    pieces.last().push(part)
  }
  let is-squad = pieces.len() > 2
  let rest = pieces.enumerate().filter(((i, piece)) => piece != ()).map(((i, piece)) => {
    block(breakable: not is-squad or piece.len() > 40, sticky: is-squad and i == 0, flow(piece))
  }).join()
  let body = block(sticky: true, inset: (bottom: 1mm), title) + rest
  context block(
    width: 100%, below: 2.5mm, inset: 2mm, stroke: 0.6pt, radius: 1mm,
    breakable: is-squad or unit.parts.len() > 15 and measure(body, width: 85mm).height > 200mm, body,
  )
}

#for (number, sheet) in data.sheets.enumerate() {
  let last = label("end-" + str(number))
  set page(
    paper: if data.paper == "a4" { "a4" } else { "us-letter" }, margin: (x: 12mm, top: 12mm, bottom: 19mm), columns: 2, footer-descent: 1.5mm,
    footer: context text(size: 7.5pt, fill: faint, grid(
      columns: (1fr, auto), column-gutter: 4mm, row-gutter: 0.6mm, safe(sheet.title),
      [Page #counter(page).display() of #counter(page).at(last).first()],
      // In the footer it can never have a page to itself.
      grid.cell(colspan: 2, if counter(page).get() == counter(page).at(last) { text(size: 6.5pt)[#sheet.credit Made with Muster, which is unofficial.] }),
    )),
  )
  set columns(gutter: 5mm)
  counter(page).update(1)
  place(top, float: true, scope: "parent", clearance: 3mm, block(width: 100%, stroke: (bottom: 1.5pt), inset: (bottom: 1.5mm), grid(
    columns: (auto, 1fr, auto), column-gutter: 3mm, align: horizon,
    emblem(sheet, 15mm, black),
    { display(sheet, 20pt, safe(sheet.title)); linebreak(); text(size: 10.5pt, safe(sheet.subtitle)) },
    if sheet.qr != "" { image(bytes(sheet.qr), format: "svg", width: 22mm, alt: "QR code of the roster's link") },
  )))
  block(below: 2.5mm, flow(sheet.summary))
  sheet.blocks.map(profile.with(sheet)).join()
  if sheet.rules != () {
    block(width: 100%, above: 2mm, below: 1mm, inset: (y: 1mm), stroke: (bottom: 1.5pt), sticky: true, display(sheet, 10.5pt)[Rules in use])
    flow(sheet.rules)
  }
  [#metadata(none)#last]
}
