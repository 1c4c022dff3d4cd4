"""Renders results for a notebook, from plain values. The HTML has no script, since a shared notebook runs none."""
