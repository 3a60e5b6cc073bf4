"""Reading a number with its sign, scale, unit and rate: "-$1.5 billion a year", "1tr2", "hai triệu"."""
