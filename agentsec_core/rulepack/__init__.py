"""Rule packs: load, verify, compile and cache."""
