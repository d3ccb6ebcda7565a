"""Work on plain text that the scanners share."""
