"""Measuring what a method learns."""
