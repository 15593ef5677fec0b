"""Trees, tables and the working, as text, pictures and pages. Nothing here decides anything."""
