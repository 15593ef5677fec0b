"""Plumbing that every folder uses. Nothing here is about decision trees."""
