"""Reading tables, and saving and loading what was learned.

Each format (delimited, workbook, arff, names, frames) yields a `Sheet` of raw columns.
`layout` finds the table among loose rows, `kinds` decides what each column holds, and
`assembling` puts the training set together. `reading` is the door to all of these.
"""
