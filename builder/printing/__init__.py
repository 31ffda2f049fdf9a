"""The sheet and the cards, as pages that preview them and as PDFs."""
