"""The process that keeps the rules loaded between hooks. Every hook process imports this, so it imports nothing."""
