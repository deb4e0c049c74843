"""The versions of the code that shapes a file's rows. A file records those that made it.

tests/formats/test_versions.py fails when a word list changes and its version does not.
"""

# The analyser, in parts. A file made by another is derived again before it answers.
WORDS = 1  # tokens, lemmas, stop words and markers, on which every count depends
PHRASES = 3  # how a link's phrase becomes a concept, and concepts become groups
FIELDS = 1  # how fields get their types
# The extractor: cleaning, sentences and links. Only `upgrade` reads a file's text again.
EXTRACTOR = 3

ANALYSER = {"words": WORDS, "phrases": PHRASES, "fields": FIELDS}
