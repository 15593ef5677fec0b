"""The working, as frozen data from the same functions that do the job. `show` writes it out."""
