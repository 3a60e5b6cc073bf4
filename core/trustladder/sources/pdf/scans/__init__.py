"""Pages that are pictures: `picture` cuts one into pieces, `tesseract` reads them, `words` weighs that."""
