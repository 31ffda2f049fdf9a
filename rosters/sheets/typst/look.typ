// What sets a game and a faction apart. Cards, sheets and the link's picture share it.

#let display-fonts = (plain: "Barlow", sleek: "Oxanium", stencil: "Big Shoulders Stencil", rugged: "Grenze")
// Each font's letters fill its size differently.
#let display-scale = (plain: 1.1, sleek: 0.92, stencil: 1.15, rugged: 1.14)

#let display(look, size, body) = text(
  font: (display-fonts.at(look.style), "Muster Cards"), size: size * display-scale.at(look.style), weight: "bold",
  tracking: if look.style == "stencil" { 0.03em } else { 0em },
  top-edge: size * 0.76, bottom-edge: -size * 0.22, body,
)

#let emblem(look, size, colour) = image(
  bytes(
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 48 48'><path fill-rule='evenodd' fill='"
      + rgb(colour).to-hex() + "' d='" + look.emblem + "'/></svg>",
  ),
  format: "svg", width: size, height: size,
)

#let whole-photo(jpeg, width, height) = {
  let (w, h) = (str(width.pt()), str(height.pt()))
  image(
    bytes(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + w + " " + h + "'><image width='" + w + "' height='" + h
        + "' href='data:image/jpeg;base64," + jpeg + "'/></svg>",
    ),
    format: "svg", width: width, height: height,
  )
}

#let photo(jpeg, size) = whole-photo(jpeg, size, size)

// Stencilled letters are hard to read in the name of a unit.
#let named(look, size, body) = display(if look.style == "stencil" { (style: "plain") } else { look }, size, body)

// A game's own shape, to stand behind a stat or a picture.
#let plate(look, width, height, cut: 1.5mm, ..paint) = {
  let (w, h, c) = (width, height, cut)
  if look.style == "sleek" {
    polygon(..paint, (c, 0pt), (w, 0pt), (w, h - c), (w - c, h), (0pt, h), (0pt, c))
  } else if look.style == "rugged" {
    polygon(..paint, (0pt, 0pt), (w, 0pt), (w, h - c), (w / 2, h), (0pt, h - c))
  } else {
    rect(width: w, height: h, radius: if look.style == "plain" { c } else { 0pt }, ..paint)
  }
}

// The lower edge of a band of colour, a millimetre high.
#let trim(look, width, colour) = block(width: width, height: 1mm, clip: true, {
  let steps = calc.ceil(width / 3mm)
  if look.style == "rugged" {
    polygon(fill: colour, ..range(2 * steps + 1).map(i => (i * 1.5mm, if calc.odd(i) { 1mm } else { -0.1mm })))
  } else if look.style == "stencil" {
    let bar(x) = ((x, -0.1mm), (x - 0.8mm, 1mm), (x + 0.7mm, 1mm), (x + 1.5mm, -0.1mm))
    polygon(fill: colour, ..range(steps + 1).map(i => bar(i * 3mm)).join())
  } else if look.style == "sleek" {
    polygon(fill: colour, (0pt, -0.1mm), (width * 0.62, -0.1mm), (width * 0.62 - 1mm, 1mm), (0pt, 1mm))
  }
})
