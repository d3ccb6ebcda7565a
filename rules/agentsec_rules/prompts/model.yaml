# Written by benchmarks/training/train.py.
assets:
  prompt_classifier:
    file: prompts/classifier.bin
    digest: blake3:b6e0753583a3d4c7667c4d291ac78c9fe8b1d43f1d642fb3ff6a9a8b89762180
