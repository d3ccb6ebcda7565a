"""Destinations for audit records. Each is registered under the entry point `agentsec.exporters`."""
