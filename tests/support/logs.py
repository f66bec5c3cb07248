import duckdb


def tamper(log, sql):
    with duckdb.connect(log) as connection:
        connection.execute(sql)


def events_of(log):
    with duckdb.connect(log, read_only=True) as connection:
        return connection.execute("FROM events ORDER BY position").fetchall()
