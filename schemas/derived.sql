-- Made from the events, and made again whenever the referee's version changes.
-- Queries should use the views in views.sql: these tables can change shape.

CREATE OR REPLACE TABLE derived_versions (stream BIGINT, fingerprint VARCHAR);
COMMENT ON TABLE derived_versions IS 'Internal: a hash of each version of each hand, by which import knows it';

CREATE OR REPLACE TABLE derived_hands (
    stream BIGINT, hand VARCHAR, voided BOOLEAN, game VARCHAR, date DATE, "table" VARCHAR,
    label VARCHAR, number BIGINT, players VARCHAR[], dealer VARCHAR, currency VARCHAR, venue VARCHAR,
    source VARCHAR, rules VARCHAR, tags VARCHAR[], extras VARCHAR, steps INTEGER, pot BIGINT,
    verdict VARCHAR, winners VARCHAR[], proven BOOLEAN, carried_in BIGINT, carried_out BIGINT,
    counts BOOLEAN, partial BOOLEAN, money_known BOOLEAN, doubt VARCHAR,
    kind VARCHAR, money VARCHAR, ante BIGINT, first_to_act TINYINT
);
COMMENT ON TABLE derived_hands IS 'Internal: see the view hands';

CREATE OR REPLACE TABLE derived_seats (
    stream BIGINT, seat INTEGER, player VARCHAR, cards VARCHAR, type VARCHAR, points INTEGER,
    known_type VARCHAR, folded BOOLEAN, paid BIGINT, due BIGINT, collected BIGINT,
    entitled BIGINT, net BIGINT, owed BIGINT, won BOOLEAN, result BIGINT
);
COMMENT ON TABLE derived_seats IS 'Internal: see the view seats';

CREATE OR REPLACE TABLE derived_actions (
    stream BIGINT, step INTEGER, player VARCHAR, action VARCHAR, amount BIGINT,
    claim_type VARCHAR, claim_points INTEGER, cards VARCHAR, discards VARCHAR, draws VARCHAR,
    forced BOOLEAN, understated BOOLEAN, pot BIGINT, text VARCHAR, overstated BOOLEAN, to_act TINYINT,
    holding VARCHAR, type VARCHAR, points INTEGER, paid BIGINT, folded BOOLEAN, all_in BOOLEAN
);
COMMENT ON TABLE derived_actions IS 'Internal: see the view actions';

CREATE OR REPLACE TABLE derived_findings (
    stream BIGINT, step INTEGER, code VARCHAR, severity VARCHAR, player VARCHAR, message VARCHAR
);
COMMENT ON TABLE derived_findings IS 'Internal: see the view findings';

CREATE OR REPLACE TABLE derived_transfers (stream BIGINT, payer VARCHAR, payee VARCHAR, amount BIGINT);
COMMENT ON TABLE derived_transfers IS 'Internal: see the view transfers';

-- Logs of earlier formats have these.
DROP TABLE IF EXISTS derived_purses;
DROP TABLE IF EXISTS derived_settlements;

CREATE OR REPLACE TABLE derived_reckoned AS SELECT 0::BIGINT AS position;
COMMENT ON TABLE derived_reckoned IS 'Internal: the last event that the books take into account';

CREATE OR REPLACE TABLE derived_evenings (stream BIGINT, kept VARCHAR);
COMMENT ON TABLE derived_evenings IS 'Internal: the result of each evening, as JSON';

CREATE OR REPLACE TABLE derived_results (
    stream BIGINT, game VARCHAR, date DATE, "table" VARCHAR, currency VARCHAR, player VARCHAR,
    hands BIGINT, wins BIGINT, net BIGINT, owed BIGINT, unrecorded BIGINT, result BIGINT,
    bought BIGINT, cashed BIGINT, purse BIGINT, by_counts BOOLEAN, questioned BIGINT
);
COMMENT ON TABLE derived_results IS 'Internal: see the view results';

CREATE OR REPLACE TABLE derived_league (
    player VARCHAR, currency VARCHAR, evenings BIGINT, hands BIGINT, wins BIGINT, net BIGINT,
    owed BIGINT, unrecorded BIGINT, result BIGINT, place BIGINT, questioned BIGINT
);
COMMENT ON TABLE derived_league IS 'Internal: see the view league';

CREATE OR REPLACE TABLE derived_balances (
    name VARCHAR, currency VARCHAR, due BIGINT, paid BIGINT, received BIGINT, balance BIGINT
);
COMMENT ON TABLE derived_balances IS 'Internal: see the view balances';

CREATE OR REPLACE TABLE derived_to_pay (
    hand VARCHAR, payer VARCHAR, payee VARCHAR, amount BIGINT, currency VARCHAR
);
COMMENT ON TABLE derived_to_pay IS 'Internal: see the view to_pay';

CREATE OR REPLACE TABLE derived_open_debts AS FROM derived_to_pay;
COMMENT ON TABLE derived_open_debts IS 'Internal: what is left of the hands that payments have lessened';

CREATE OR REPLACE TABLE derived_questions (
    id VARCHAR, kind VARCHAR, currency VARCHAR, doubt VARCHAR, answer VARCHAR
);
COMMENT ON TABLE derived_questions IS 'Internal: see the view questions';

CREATE OR REPLACE TABLE derived_payments (
    id VARCHAR, game VARCHAR, date DATE, currency VARCHAR, payer VARCHAR, payee VARCHAR,
    amount BIGINT, pays_for VARCHAR, note VARCHAR
);
COMMENT ON TABLE derived_payments IS 'Internal: see the view settlements';

CREATE OR REPLACE TABLE derived_states (
    stream BIGINT, step INTEGER, player VARCHAR, holding VARCHAR, type VARCHAR, points INTEGER,
    paid BIGINT, folded BOOLEAN, all_in BOOLEAN
);
COMMENT ON TABLE derived_states IS 'Internal: see the view states';

CREATE OR REPLACE TABLE derived_corrections (
    stream BIGINT, position BIGINT, kind VARCHAR, reason VARCHAR, players VARCHAR[], nets BIGINT[],
    owed BIGINT[]
);
COMMENT ON TABLE derived_corrections IS 'Internal: see the view corrections';
