-- One row for each transaction, by which a .wal file is known to belong to this file.

CREATE TABLE log_writes (number BIGINT NOT NULL, stamp BIGINT NOT NULL, follows BIGINT NOT NULL);
COMMENT ON TABLE log_writes IS 'Internal: a random stamp for each write, and the stamp before it';
