# Written by benchmarks/training/train.py.
assets:
  prompt_classifier:
    file: prompts/classifier.bin
    digest: blake3:4ff65d039b09ccc162d42be06bbfd2795dcd044720f1701169ac3b53af4a4c14
