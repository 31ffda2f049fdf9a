// Draws the parts that rosters/sheets/parts.py writes. Cards and sheets share it.
#import "look.typ": display, emblem, plate

#let smallest = 6.5pt
#let faint = luma(85)

#let setup(body, size: 7pt) = {
  set text(font: "Muster Cards", size: size, ligatures: false, hyphenate: false, top-edge: 0.78em, bottom-edge: -0.22em)
  set par(leading: 0.1em, spacing: 0pt)
  set block(spacing: 0pt)
  body
}

// A long word moves to the next line whole. Only one that is too long for a line breaks, rather than run off the card.
#let safe(words, longest: 15) = if words.len() > longest and words.split(" ").any(w => w.len() > longest) {
  words.split(" ").map(w => if w.clusters().len() > longest { if w.clusters().len() > 60 { w.clusters().map(box).join() } else { box(w.clusters().map(box).join()) } } else { w }).join(" ")
} else { words }

#let tick = box(width: 0.95em, height: 0.95em, stroke: 0.5pt, baseline: 0.1em, fill: white)
#let boxes(count, size: 0.95em) = range(count).map(i => {
  box(width: size, height: size, stroke: 0.5pt + luma(50), radius: 0.8pt, baseline: 0.1em)
  if i + 1 < count { h(if calc.rem(i + 1, 5) == 0 { 0.5em } else { 0.2em }); sym.zws }
}).join()

#let dagger(cell) = if cell.at(2) { text(font: "Muster Cards", size: smallest, weight: "regular", baseline: -0.15em)[†] }
#let value(cell) = { if cell.at(1) == "" { box(height: 1.5em) }; safe(cell.at(1)); dagger(cell) }

// Columns are as wide as their longest value needs, and the same for all weapons of one unit.
#let weapon-columns(parts) = {
  let rows = parts.filter(part => part.kind == "weapon")
  if rows == () { return () }
  let widths = range(rows.first().cells.len()).map(i => {
    let longest = calc.max(rows.first().cells.at(i).at(0).len(), ..rows.map(row => row.cells.at(i).at(1).clusters().len()))
    calc.min(longest, 8) * 0.45 + 1
  })
  let scale = calc.min(1, 15.5 / widths.sum())
  (1fr, ..widths.map(width => width * scale * 1em))
}

#let name-then-figures(x, _) = if x == 0 { left } else { center }

#let weapon-head(labels, columns, ink) = block(width: 100%, inset: (top: 2pt), grid(
  columns: columns, align: name-then-figures, inset: (y: 1pt), stroke: (bottom: 0.6pt + ink.accent),
  ..("Weapon", ..labels).map(label => text(size: smallest, weight: "bold", fill: ink.accent, label)),
))

// A card's own stats are large, on the game's plates. Any further line of stats is a plain strip.
#let main-stats(part, ink) = {
  let weights = part.cells.map(cell => calc.max(3, calc.min(cell.at(1).clusters().len(), 9)) + if cell.at(2) { 0.5 } else { 0 })
  let room = ink.width - 0.7mm * (weights.len() - 1)
  let size = calc.min(15pt, room / weights.sum() * 1.85)
  grid(columns: weights.len(), column-gutter: 0.7mm, ..part.cells.zip(weights).map(((cell, weight)) => {
    let width = room * weight / weights.sum()
    let is-long = cell.at(1).clusters().len() > 9 or size < 8pt
    let body = block(width: width, inset: (top: 0.7mm, bottom: 1.2mm), align(center, {
      block(text(size: smallest, weight: "bold", fill: ink.accent, cell.at(0)))
      block(height: if cell.at(1).clusters().len() < 18 { 15pt } else { auto }, align(horizon, text(size: if is-long { 1em } else { size }, weight: "bold", value(cell))))
    }))
    let on-plate(height) = place(plate(ink.look, width, height, fill: ink.tint, stroke: if ink.tint == none { 0.4pt })) + body
    // Measuring is slow, and only a plate with long words can be taller than the rest.
    let is-plain = cell.at(0).len() <= 3 and cell.at(1).len() < 18
    if is-plain { on-plate(1.9mm + smallest + 15pt) } else { context on-plate(measure(body).height) }
  }))
}

#let stat-strip(part, ink) = grid(
  columns: part.cells.map(cell => calc.max(4, calc.min(cell.at(1).len(), 10)) * 1fr),
  align: center + horizon, inset: (y: 0.8pt), fill: ink.tint,
  stroke: if ink.tint == none { (x, y) => (x: 0.3pt, top: if y == 0 { 0.3pt }, bottom: if y == 1 { 0.3pt }) },
  ..part.cells.map(cell => text(size: smallest, fill: ink.accent, cell.at(0))),
  ..part.cells.map(cell => text(size: 1.2em, weight: "bold", value(cell))),
)

#let lead(words, ink) = if words != "" { text(weight: "bold", fill: ink.accent, safe(words)); " " }

#let draw(part, columns, ink, is-main) = block(width: 100%, inset: (y: 0.9pt), {
  if part.kind == "text" {
    if part.tick { tick; " " }
    lead(part.head, ink)
    if part.boxes > 0 { boxes(part.boxes); " " }
    safe(part.body)
  } else if part.kind == "aside" {
    text(size: smallest, fill: faint, safe(part.body))
  } else if part.kind == "names" {
    lead(part.head, ink)
    part.items.map(((name, uses)) => { safe(name); if uses > 0 { " "; boxes(uses) } }).join(", ")
    if part.more [,]
  } else if part.kind == "heading" {
    v(1.5pt)
    block(width: 100%, stroke: (top: 0.6pt + ink.accent), inset: (top: 1.8pt), grid(
      columns: (1fr, auto), align: horizon, text(weight: "bold", size: 1.2em, safe(part.title)),
      { text(fill: faint, part.aside); if part.boxes > 0 { h(1mm); boxes(part.boxes, size: 1.15em) } },
    ))
  } else if part.kind == "stats" {
    if is-main { main-stats(part, ink) } else { stat-strip(part, ink) }
  } else if part.kind == "health" {
    set par(leading: 0.7em)
    let bracket = if part.rows.len() > 1 and part.rows.first() > 1 { (stroke: (bottom: 0.8pt + ink.accent), outset: (bottom: 1.8pt)) } else { (:) }
    let runs = part.rows.map(count => box(..bracket, boxes(count, size: 1.15em))).join([#h(0.9em) ])
    pad(top: 1pt, bottom: 2pt, if part.head == "" { align(if "width" in ink { center } else { left }, runs) } else { lead(part.head, ink) + runs })
  } else if part.kind == "weapon" {
    v(0.6pt)
    grid(
      columns: columns, align: name-then-figures, stroke: if part.name == "" { 0.3pt + faint },
      { text(weight: "bold", safe(part.name)); if part.boxes > 0 { " "; boxes(part.boxes) } },
      ..part.cells.map(value),
    )
    if part.note != "" { text(size: smallest, fill: faint, safe(part.note)) }
  } else if part.kind == "table" {
    show grid.cell: cell => if cell.x == 0 or cell.y == 0 { strong(cell) } else { cell }
    grid(columns: (1fr,) * part.rows.first().len(), inset: 1.5pt, stroke: 0.3pt + faint, ..part.rows.flatten().map(safe))
  } else if part.kind == "maps" {
    let side = calc.min(30mm, ink.width / part.maps.len() - 1mm)
    align(center, grid(
      columns: part.maps.len(), column-gutter: 1mm, row-gutter: 0.5mm,
      ..part.maps.map(((svg, _)) => image(bytes(svg), format: "svg", width: side, alt: "Deployment map")),
      ..part.maps.map(((_, name)) => text(size: smallest, safe(name))),
    ))
  } else if part.kind == "qr" {
    block(width: 100%, fill: ink.tint, inset: 1mm, grid(
      columns: (1fr, auto), align: center + horizon, emblem(ink.look, 17mm, if ink.tint == none { luma(170) } else { ink.accent }),
      image(bytes(part.svg), format: "svg", width: 21mm, alt: "QR code of the roster's link"),
    ))
  }
})

// Each part as content. `headed` is for the first weapon of a table, which has the column heads above it.
#let drawn(parts, ink) = {
  let columns = weapon-columns(parts)
  // A squad of one kind of model has its stats as large as a lone model's.
  let main = if parts.filter(part => part.kind == "heading").len() <= 1 { parts.position(part => part.kind == "stats") } else { 0 }
  parts.enumerate().map(((i, part)) => {
    let body = draw(part, columns, ink, i == main and "width" in ink)
    let is-weapon = part.kind == "weapon"
    let head = if is-weapon { weapon-head(part.cells.map(cell => cell.at(0)), columns, ink) }
    // Stats never start a card or a column, as they would have no name above them.
    let is-before-stats = i + 1 < parts.len() and parts.at(i + 1).kind == "stats"
    let leads-in = part.kind == "heading" or is-before-stats or part.at("head", default: "") != "" and part.at("body", default: none) == ""
    (kind: part.kind, body: body, is-weapon: is-weapon, head: head, headed: if is-weapon { head + body }, sticky: leads-in)
  })
}
