"""Each language's knowledge: sentences, names, numerals, speech marks and word lists."""
