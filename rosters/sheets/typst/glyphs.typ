// Each character of a text, to learn whether the fonts have them all.
#set text(font: "Muster Cards")
#sys.inputs.text.codepoints().join(" ")
