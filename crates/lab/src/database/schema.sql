CREATE TABLE kinds (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    kind INTEGER NOT NULL REFERENCES kinds,
    digest BLOB NOT NULL UNIQUE,
    spec TEXT NOT NULL,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    result TEXT,
    plies INTEGER NOT NULL,
    start TEXT,
    moves TEXT NOT NULL,
    tags TEXT,
    notes TEXT,
    record TEXT,
    match_id TEXT
);
CREATE INDEX matches ON games (match_id) WHERE match_id IS NOT NULL;
CREATE TABLE moves (
    id INTEGER PRIMARY KEY,
    last_key BLOB NOT NULL UNIQUE,
    block BLOB NOT NULL
);
CREATE TABLE progress (
    last_indexed INTEGER NOT NULL
);
INSERT INTO progress VALUES (0);
