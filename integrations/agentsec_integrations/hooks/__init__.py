"""Puts agent hosts under guard. Every hook process imports this, so it imports nothing."""
