"""Exact similarity search under any distance."""
