# Written by benchmarks/training/train.py.
assets:
  prompt_classifier:
    file: prompts/classifier.bin
    digest: blake3:025bb76f9516579cfe2e0e9f7adc4116a66846ea2044209d8fa04a3f0bc011d2
