"""The model layer: a second opinion on the calls that the static layers leave open. It can only tighten."""
