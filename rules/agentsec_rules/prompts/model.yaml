# Written by benchmarks/training/train.py.
assets:
  prompt_classifier:
    file: prompts/classifier.bin
    digest: blake3:bad577e497dfce79dcd8bf3e526d579edf103375fd3f634b512714c826a7a537
