"""Supports hosting on a home computer: database copies, restoring, autostart and networking.

See docs/hosting.md.
"""
