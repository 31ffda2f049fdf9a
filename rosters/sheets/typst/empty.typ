// Typeset only to push earlier documents out of Typst's memory.
