"""Reading the score spreadsheet that a family already keeps. Nothing here touches the database.

Bytes become rows of text (`files`), rows become tables under their headings (`blocks`), each
column gets a meaning (`meanings`), columns are shared out among sides (`pairing`), their figures
say which add up (`adding_up`), rows become lines of scores (`lines`, `scores`), and lines become
games (`games`, `drafts`). `derived` knows the columns and rows that only look like scores.
`reading` runs those steps.
"""
