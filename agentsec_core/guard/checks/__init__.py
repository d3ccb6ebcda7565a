"""The checks on a call that need a session or a policy. Each takes a `Step` and yields `Hit`s."""
