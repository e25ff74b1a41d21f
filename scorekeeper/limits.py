"""Every limit on what people can type, send or upload. A test compares docs/limits.md with it."""

KB = 1024
MB = 1024 * KB

MAX_COUNT = 999
MAX_POINTS = 999_999
MAX_NAME = 60
MAX_NOTE = 2_000
MAX_ROUNDS = 50
MIN_SIDES = 2
MAX_SIDES = 6
MAX_SEATS = 8
MAX_SUM_LENGTH = 100
FIRST_YEAR = 1900
MAX_OPERATION = 100
MAX_REQUEST_BYTES = 256 * KB

MAX_LINES = 30
MAX_RULES_BYTES = 64 * KB
MAX_RULE_SETS = 100
# The editor's form sends the largest rules twice: as a draft, and in its boxes.
MAX_EDITOR_BYTES = MB
MAX_GAME_BYTES = 1 * MB
MAX_DEPTH = 20

MAX_KEPT_GAMES = 500
MAX_HAND_OVER_BYTES = 4 * MB

MAX_SPREADSHEET_BYTES = 20 * MB
MAX_SPREADSHEET_ROWS = 200_000
MAX_COLUMNS = 200
MAX_CELLS = 5_000_000
MAX_SPREADSHEET_PLAYERS = 2_000
MAX_UNPACKED_BYTES = 200 * MB
MAX_WORKBOOK_PARTS = 5_000
# openpyxl holds a whole row, and the whole of any part but a tab or its texts, in memory.
MAX_WORKBOOK_PIECE_BYTES = 4 * MB
MAX_OLD_WORKBOOK_MEMORY = 1024 * MB
MAX_OLD_WORKBOOK_SECONDS = 60
MAX_SHEET_ANSWERS_LENGTH = 100_000
MAX_OTHER_NAMES = 20
MAX_UPLOADS_WAITING = 3
UPLOAD_HOURS = 24

MAX_BACKUP_BYTES = 100 * MB
# For `scorekeeper restore`. Its user owns the computer, so this is far above a page's limit.
MAX_RESTORE_BYTES = 2_000 * MB
MAX_BACKUP_GAMES = 2_000_000
# Counts every record that isn't a game: players, nights, rule sets and so on.
MAX_BACKUP_RECORDS = 20_000
MAX_BACKUP_RECORD_LENGTH = 8 * MB
MAX_MERGES_IN_A_ROW = 100
# How many times its own size a backup may take up once restored. Each game gets its own copy of its
# rules, so a small file could otherwise fill a disk.
MAX_BACKUP_GROWTH = 5
DATABASE_COPY_SECONDS = 120
# “Send a copy” is offered once this many games are in no copy, or one is after so many days.
COPY_DUE_GAMES = 4
COPY_DUE_DAYS = 30

MIN_NIGHT_PLAYERS = 4
MAX_NIGHT_PLAYERS = 200
MAX_NIGHT_GAMES = 30
MAX_TALLY_GAMES = 12

MAX_DEMO_GAMES = 100_000
MAX_ARENA_GAMES = 1_000_000
MAX_DECKS_IN_PLAY = 20
MAX_RENDER_SECONDS = 60
MAX_PDFS_QUEUED = 100
PDF_KEPT_SECONDS = 120
MAX_IMPORT_SECONDS = 3_600
MAX_REPLAY_SECONDS = 900
MAX_REVIEW_SECONDS = 60

# Requests that wait for slow work. The server has a thread for each, besides its usual ones.
MAX_WRITES_WAITING = 10
MAX_STATISTICS_WAITING = 10
MAX_PDFS_IN_HAND = 16
MAX_REVIEWS_WAITING = 6

MAX_OPEN_TABLES = 40
MAX_PRACTICE_GAMES = 20
MAX_DEAL_LINK = 8_000
MAX_TABLE_MOVES = 20_000
IDLE_TABLE_DAYS = 90

CODE_DIGITS = 8
CODE_MINUTES = 15

# Rates for each IP address, loose enough for a club of sixty that shares one.
RATES = {
    "groups": "200 per hour",
    "pdfs": "600 per 10 minutes",
    "tables": "200 per hour",
    "uploads": "200 per hour",
    "wrong codes": "300 per 15 minutes",
}
