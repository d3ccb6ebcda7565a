"""Machines that take their policy from one service, and forward their records to it.

`registry.Registry` is the service's side, `member.Member` a machine's, and `protocol` what passes between them.
"""
