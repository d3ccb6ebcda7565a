"""Scans an agent skill: its instructions, scripts and everything else in its folder."""
