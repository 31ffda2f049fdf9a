// Templates and counters to cut out. Every length is in inches, and nothing is scaled.
#import "look.typ": display

#let data = json(bytes(sys.inputs.data))
#let ink = rgb(data.colour)
#set document(title: data.title + " templates and counters")
#set text(font: "Muster Cards", size: 8pt)
#set par(leading: 0.35em)
#set page(
  paper: if data.paper == "letter" { "us-letter" } else { "a4" },
  margin: (x: 0.4in, top: 0.35in, bottom: 0.6in),
  footer-descent: 0.08in,
  footer: grid(
    columns: (auto, 1fr), column-gutter: 3mm, align: horizon,
    rect(width: 1in, height: 2mm, fill: black),
    text(size: 7pt)[Print at 100%, and this bar is one inch long. #data.title, from Muster, which is unofficial. The
      size of the small counters and markers is Muster's own.],
  ),
)

#let label(one) = {
  set align(center)
  set par(leading: 0.35em)
  if one.width < 2 {
    text(size: if one.name.len() > 14 { 6.5pt } else { 8pt }, weight: "bold", one.name)
  } else {
    display(data, 12pt, text(fill: ink, one.name))
    linebreak()
    one.text
  }
}

#let cut-out(one) = {
  let (width, height) = (one.width * 1in, if one.length > 0 { one.length } else { one.width } * 1in)
  let paint = (stroke: 0.8pt + ink, fill: ink.lighten(92%))
  box(width: width, height: height, {
    place(if one.length > 0 { rect(width: width, height: height, ..paint) } else { circle(width: width, ..paint) })
    let has-centre = one.width >= 2 and one.length == 0
    if has-centre { place(center + horizon, circle(radius: 1.2mm, stroke: 0.6pt + ink, fill: white)) }
    place(center + horizon, dy: if has-centre { -0.4in } else { 0pt }, block(width: width * 0.82, label(one)))
  })
}

#par(leading: 1.5mm, data.cut_outs.map(cut-out).join([ ]))
