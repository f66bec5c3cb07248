-- The log itself. Rows are only ever added to `events`; docs/log.md gives the hash.

CREATE TABLE events (
    position BIGINT NOT NULL,
    stream BIGINT NOT NULL,
    kind VARCHAR NOT NULL,
    payload VARCHAR NOT NULL,
    recorded_at TIMESTAMP NOT NULL,
    hash VARCHAR
);
COMMENT ON TABLE events IS 'An event as logged, corrections included';
COMMENT ON COLUMN events.position IS 'Its place in the log, from 1, with no gaps';
COMMENT ON COLUMN events.stream IS 'The hand that it belongs to: the position of that hand''s first event';
COMMENT ON COLUMN events.kind IS 'An action or remark, or opened, undone, amended, merged, renamed or voided';
COMMENT ON COLUMN events.payload IS 'The event as JSON';
COMMENT ON COLUMN events.recorded_at IS 'When it was written, in UTC';
COMMENT ON COLUMN events.hash IS 'On the last of the events written together for one hand: SHA-256 of the log up to here';

CREATE TABLE log_info (
    format INTEGER NOT NULL,
    events BIGINT NOT NULL,
    head VARCHAR NOT NULL,
    referee INTEGER NOT NULL
);
COMMENT ON TABLE log_info IS 'One row about the log as a whole';
COMMENT ON COLUMN log_info.format IS 'The format version of the log';
COMMENT ON COLUMN log_info.events IS 'How many events have been written';
COMMENT ON COLUMN log_info.head IS 'The hash of the last of them';
COMMENT ON COLUMN log_info.referee IS 'The version of the referee that made the derived tables';
