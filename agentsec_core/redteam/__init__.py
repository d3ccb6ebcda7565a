"""The evaluation range: measures what each defence of a `Guard` is worth."""
