# Only `build --extractor patterns` needs this: spaCy's model from conda-forge, for machines that
# cannot reach spaCy's own download. Install whybase into it by path: pip install ".[patterns]"
name: whybase
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - spacy-model-en_core_web_sm=3.8
