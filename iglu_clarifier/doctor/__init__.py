"""Checks an installation and a running system, and gives the fix for each fault."""
