# Written by benchmarks/training/train.py.
assets:
  prompt_classifier:
    file: prompts/classifier.bin
    digest: blake3:ea9de4eeef06d06a4a89635ce12733a5f8bc7016c8db5f02c5c4a2f055b9714f
