"""What components keep between runs: tables in `database`, and the user's keys in `keys`."""
