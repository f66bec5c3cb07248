-- What queries can rely on. Replacing a view erases its comments, so they follow it.

CREATE OR REPLACE VIEW derived_order AS
SELECT *,
    min(stream) OVER (PARTITION BY game, date, "table") AS begun,
    -- A hand with no number stays after the numbered hands that were logged before it.
    coalesce(number, max(number) OVER (PARTITION BY game, date, "table" ORDER BY stream), 0) AS place
FROM derived_hands
WHERE NOT voided;
COMMENT ON VIEW derived_order IS 'Internal: see the view hands';

CREATE OR REPLACE VIEW hands AS
SELECT hand, stream, game, date, label,
    row_number() OVER (ORDER BY date NULLS FIRST, begun, place, stream) AS ordinal,
    players, dealer, currency, venue, source, rules, tags, extras, steps, pot,
    CASE WHEN hand IN (SELECT hand FROM derived_open_debts WHERE amount = 0) THEN 'settled'
        ELSE verdict END AS verdict,
    winners, proven,
    "table" AS table_name, concat_ws('/', game, date, "table") AS evening, carried_in, carried_out,
    partial, money_known, doubt, money
FROM derived_order WHERE kind = 'hand';
COMMENT ON VIEW hands IS 'A hand, as corrected. A voided hand is left out, and so are lines outside play';
COMMENT ON COLUMN hands.hand IS 'Its id, which replay, audit and export take';
COMMENT ON COLUMN hands.stream IS 'Its events'' stream, which never changes';
COMMENT ON COLUMN hands.game IS 'The club or occasion';
COMMENT ON COLUMN hands.date IS 'The day it was played';
COMMENT ON COLUMN hands.table_name IS 'Its Table: header, where a club has several';
COMMENT ON COLUMN hands.evening IS 'The id of its evening: its game, date and table';
COMMENT ON COLUMN hands.carried_in IS 'The coins that lay on the table at its start';
COMMENT ON COLUMN hands.carried_out IS 'The coins that it left on the table; null if the record does not settle that';
COMMENT ON COLUMN hands.label IS 'Its Hand: header, or its number in the evening';
COMMENT ON COLUMN hands.ordinal IS 'Its place in the order played: by date, then evening, then number';
COMMENT ON COLUMN hands.players IS 'The players, in seating order';
COMMENT ON COLUMN hands.dealer IS 'Who dealt';
COMMENT ON COLUMN hands.currency IS 'What its amounts are counted in';
COMMENT ON COLUMN hands.venue IS 'Where it was played';
COMMENT ON COLUMN hands.source IS 'Where the record comes from';
COMMENT ON COLUMN hands.rules IS 'The house rules that differ from the default, or default';
COMMENT ON COLUMN hands.tags IS 'Its tags';
COMMENT ON COLUMN hands.extras IS 'Its X- headers, as a JSON object';
COMMENT ON COLUMN hands.steps IS 'How many steps it has';
COMMENT ON COLUMN hands.pot IS 'All that was paid in, with any carried coins';
COMMENT ON COLUMN hands.verdict IS 'clean, settled, disputed, unfinished or undetermined';
COMMENT ON COLUMN hands.winners IS 'Who won, in seating order; empty if nobody did, and null if that is not known';
COMMENT ON COLUMN hands.proven IS 'Whether the winners are the same whatever the unknown cards';
COMMENT ON COLUMN hands.partial IS 'Whether some of its play was missed';
COMMENT ON COLUMN hands.money_known IS 'Whether its winners, and what each player put in, are known';
COMMENT ON COLUMN hands.doubt IS 'Why its debts are not firm; null if they are';
COMMENT ON COLUMN hands.money IS 'counters or coins; null if the record does not say';

CREATE OR REPLACE VIEW seats AS
SELECT hand, seat, player, string_split(cards, ' ') AS cards, type, points, known_type, folded,
    paid, due, collected, entitled, net, owed, won
FROM derived_seats JOIN derived_hands USING (stream);
COMMENT ON VIEW seats IS 'A player in a hand';
COMMENT ON COLUMN seats.hand IS 'The hand''s id';
COMMENT ON COLUMN seats.seat IS 'The place in Players:, from 1';
COMMENT ON COLUMN seats.player IS 'The player''s name';
COMMENT ON COLUMN seats.cards IS 'The last holding, as far as it is known';
COMMENT ON COLUMN seats.type IS 'Its type, if all four cards are known';
COMMENT ON COLUMN seats.points IS 'Its points, if all four cards are known';
COMMENT ON COLUMN seats.known_type IS 'Its type, if the cards or a statement settle that';
COMMENT ON COLUMN seats.folded IS 'Whether the player folded';
COMMENT ON COLUMN seats.paid IS 'The ante and all that the player put in';
COMMENT ON COLUMN seats.due IS 'What the rules required the player to put in';
COMMENT ON COLUMN seats.collected IS 'What the player took from the pot; null if the hand has no collects line';
COMMENT ON COLUMN seats.entitled IS 'The player''s share of all that was due; null while the money is not known';
COMMENT ON COLUMN seats.net IS 'What the player gained, or lost if negative; null while the money is not known';
COMMENT ON COLUMN seats.owed IS 'What the player is still owed, or owes if negative; null while the money is not known';
COMMENT ON COLUMN seats.won IS 'Whether the player won; null while the winners are not known';

CREATE OR REPLACE VIEW actions AS
SELECT hand, step, player, action, amount, claim_type, claim_points,
    string_split(cards, ' ') AS cards, string_split(discards, ' ') AS discards,
    string_split(draws, ' ') AS draws, coalesce(forced, false) AS forced,
    understated, a.pot, text, overstated
FROM derived_actions AS a JOIN derived_hands USING (stream);
COMMENT ON VIEW actions IS 'A step of a hand, as corrected';
COMMENT ON COLUMN actions.hand IS 'The hand''s id';
COMMENT ON COLUMN actions.step IS 'Its number, from 1';
COMMENT ON COLUMN actions.player IS 'Who took it; null for a remark';
-- The comment on actions.action lists the verbs, so it is made from their descriptions.
COMMENT ON COLUMN actions.amount IS 'The coins that moved, or that were counted';
COMMENT ON COLUMN actions.claim_type IS 'The type that the line names';
COMMENT ON COLUMN actions.claim_points IS 'The points that the line names';
COMMENT ON COLUMN actions.cards IS 'The cards dealt, proved or shown';
COMMENT ON COLUMN actions.discards IS 'The cards discarded, with ?? for each unknown one';
COMMENT ON COLUMN actions.draws IS 'The cards drawn, with ?? for each unknown one';
COMMENT ON COLUMN actions.forced IS 'Whether the rules made this a forced stake, however it was written';
COMMENT ON COLUMN actions.understated IS 'For a claim: whether the hand was higher; null if the record does not settle that';
COMMENT ON COLUMN actions.overstated IS 'For a claim or a declaration: whether the hand was lower; null if the record does not settle that';
COMMENT ON COLUMN actions.pot IS 'All that had been paid in after this step';
COMMENT ON COLUMN actions.text IS 'The step as a line of the notation';

CREATE OR REPLACE VIEW findings AS
SELECT hand, step, code, severity, player, message
FROM derived_findings JOIN derived_hands USING (stream);
COMMENT ON VIEW findings IS 'A breach of the rules';
COMMENT ON COLUMN findings.hand IS 'The hand''s id';
COMMENT ON COLUMN findings.step IS 'The step at which it is reported';
COMMENT ON COLUMN findings.code IS 'The rule, such as wrong-stake';
COMMENT ON COLUMN findings.severity IS 'error or note';
COMMENT ON COLUMN findings.player IS 'Against whom; null for a miscounted or wrongly carried pot';
COMMENT ON COLUMN findings.message IS 'What was recorded, and what the rules required';

CREATE OR REPLACE VIEW transfers AS
SELECT hand, payer, payee, amount, doubt IS NULL AS firm
FROM derived_transfers JOIN derived_hands USING (stream) ANTI JOIN derived_open_debts USING (hand)
UNION ALL SELECT hand, payer, payee, amount, true FROM derived_open_debts WHERE amount > 0;
COMMENT ON VIEW transfers IS 'What is still open of a hand''s debts. With counters, it is part of the evening''s results';
COMMENT ON COLUMN transfers.hand IS 'The hand''s id';
COMMENT ON COLUMN transfers.payer IS 'Who pays; null is the table';
COMMENT ON COLUMN transfers.payee IS 'Who is paid; null is the table';
COMMENT ON COLUMN transfers.amount IS 'How much, in the hand''s currency';
COMMENT ON COLUMN transfers.firm IS 'Whether the debt stands even if the record is not complete';

CREATE OR REPLACE VIEW players AS
SELECT player, currency, hands, wins, net, owed FROM derived_league WHERE hands > 0;
COMMENT ON VIEW players IS 'A player''s totals in one currency';
COMMENT ON COLUMN players.player IS 'The player''s name';
COMMENT ON COLUMN players.currency IS 'The currency; null for hands that name none';
COMMENT ON COLUMN players.hands IS 'Hands played';
COMMENT ON COLUMN players.wins IS 'Hands won or shared';
COMMENT ON COLUMN players.net IS 'Gained, or lost if negative, in the hands whose money is known';
COMMENT ON COLUMN players.owed IS 'Still owed to the player, or by the player if negative';

CREATE OR REPLACE VIEW evenings AS
SELECT evening, game, date, table_name, currency, count(*) AS hands,
    count(*) FILTER (NOT money_known) AS left_out, count(*) FILTER (verdict = 'disputed') AS disputed,
    max(pot) AS largest_pot, last(carried_out ORDER BY ordinal) AS carried
FROM hands
GROUP BY evening, game, date, table_name, currency;
COMMENT ON VIEW evenings IS 'An evening, in one currency';
COMMENT ON COLUMN evenings.evening IS 'The id of the evening, which `primero evening` and `stats` take';
COMMENT ON COLUMN evenings.game IS 'The club or occasion';
COMMENT ON COLUMN evenings.date IS 'The day it was played';
COMMENT ON COLUMN evenings.table_name IS 'Its Table: header';
COMMENT ON COLUMN evenings.currency IS 'What its amounts are counted in';
COMMENT ON COLUMN evenings.hands IS 'Hands played';
COMMENT ON COLUMN evenings.left_out IS 'How many of them are in no result, since their money is not known';
COMMENT ON COLUMN evenings.disputed IS 'How many of them are disputed';
COMMENT ON COLUMN evenings.largest_pot IS 'The largest pot';
COMMENT ON COLUMN evenings.carried IS 'What the last hand left on the table';

CREATE OR REPLACE VIEW results AS
SELECT concat_ws('/', game, date, "table") AS evening, game, date, "table" AS table_name, currency,
    player, hands, net, owed, result, bought, cashed, purse, unrecorded, wins, by_counts,
    questioned
FROM derived_results;
COMMENT ON VIEW results IS 'A player in an evening';
COMMENT ON COLUMN results.evening IS 'The id of the evening, which `primero evening` and `stats` take';
COMMENT ON COLUMN results.game IS 'The club or occasion';
COMMENT ON COLUMN results.date IS 'The day it was played';
COMMENT ON COLUMN results.table_name IS 'Its Table: header';
COMMENT ON COLUMN results.currency IS 'What its amounts are counted in';
COMMENT ON COLUMN results.player IS 'The name of the player';
COMMENT ON COLUMN results.hands IS 'Hands played';
COMMENT ON COLUMN results.net IS 'Gained, or lost if negative, in the hands whose money is known';
COMMENT ON COLUMN results.owed IS 'Still owed to the player, or by the player if negative';
COMMENT ON COLUMN results.result IS 'net plus owed plus unrecorded, less questioned';
COMMENT ON COLUMN results.questioned IS 'The part of owed that is a question';
COMMENT ON COLUMN results.bought IS 'The sum of the buy-ins';
COMMENT ON COLUMN results.cashed IS 'The sum that was cashed out';
COMMENT ON COLUMN results.purse IS 'The purse at the end; null if it is not known';
COMMENT ON COLUMN results.unrecorded IS 'What the counts of the purses add to the hands';
COMMENT ON COLUMN results.wins IS 'Hands won or shared';
COMMENT ON COLUMN results.by_counts IS 'Whether the counts, and not the hands, gave the results';

CREATE OR REPLACE VIEW league AS
SELECT player, currency, place, evenings, hands, wins, net, owed, unrecorded, result, questioned
FROM derived_league
ORDER BY currency NULLS FIRST, place, player;
COMMENT ON VIEW league IS 'The league table, best result first';
COMMENT ON COLUMN league.player IS 'The name of the player';
COMMENT ON COLUMN league.currency IS 'What its amounts are counted in';
COMMENT ON COLUMN league.place IS 'The place by result, from 1';
COMMENT ON COLUMN league.evenings IS 'The days on which the player came';
COMMENT ON COLUMN league.hands IS 'Hands played';
COMMENT ON COLUMN league.wins IS 'Hands won or shared';
COMMENT ON COLUMN league.net IS 'Gained, or lost if negative, in the hands whose money is known';
COMMENT ON COLUMN league.owed IS 'Still owed to the player, or by the player if negative';
COMMENT ON COLUMN league.unrecorded IS 'What the counts of the purses add to the hands';
COMMENT ON COLUMN league.result IS 'net plus owed plus unrecorded, less questioned';
COMMENT ON COLUMN league.questioned IS 'The part of owed that is a question';

CREATE OR REPLACE VIEW settlements AS
SELECT id, game, date, currency, payer, payee, amount, pays_for, note FROM derived_payments;
COMMENT ON VIEW settlements IS 'Real money that was handed over, outside any hand';
COMMENT ON COLUMN settlements.id IS 'What void takes, to take it back';
COMMENT ON COLUMN settlements.game IS 'The game of the hand beside which it was written, if any';
COMMENT ON COLUMN settlements.date IS 'The day it was paid';
COMMENT ON COLUMN settlements.currency IS 'What its amount is counted in';
COMMENT ON COLUMN settlements.payer IS 'Who paid; null is the table';
COMMENT ON COLUMN settlements.payee IS 'Who was paid; null is the table';
COMMENT ON COLUMN settlements.amount IS 'How much';
COMMENT ON COLUMN settlements.pays_for IS 'The id of the hand or evening that it is for, if any';
COMMENT ON COLUMN settlements.note IS 'The words that were kept with it';

CREATE OR REPLACE VIEW balances AS
SELECT name AS player, currency, due, paid, received, balance FROM derived_balances;
COMMENT ON VIEW balances IS 'A player''s balance in one currency, over the whole log';
COMMENT ON COLUMN balances.player IS 'The name of the player';
COMMENT ON COLUMN balances.currency IS 'What its amounts are counted in';
COMMENT ON COLUMN balances.due IS 'The results of evenings with counters, and the firm debts of the others';
COMMENT ON COLUMN balances.paid IS 'What the player has paid';
COMMENT ON COLUMN balances.received IS 'What the player has been paid';
COMMENT ON COLUMN balances.balance IS 'What the player is still to receive, or to pay if negative';

CREATE OR REPLACE VIEW to_pay AS
SELECT payer, payee, amount, currency FROM derived_to_pay;
COMMENT ON VIEW to_pay IS 'One of the payments that would square the accounts';
COMMENT ON COLUMN to_pay.payer IS 'Who pays; null is the table';
COMMENT ON COLUMN to_pay.payee IS 'Who is paid; null is the table';
COMMENT ON COLUMN to_pay.amount IS 'How much';
COMMENT ON COLUMN to_pay.currency IS 'What its amount is counted in';

CREATE OR REPLACE VIEW questions AS
SELECT id AS hand, kind, currency, doubt, answer FROM derived_questions;
COMMENT ON VIEW questions IS 'Money that is in no balance yet';
COMMENT ON COLUMN questions.hand IS 'The id of the hand, evening or payment';
COMMENT ON COLUMN questions.kind IS 'not-firm, objection, unknown-money, counts, mixed-money, paid-twice or undeclared';
COMMENT ON COLUMN questions.currency IS 'What its amounts are counted in';
COMMENT ON COLUMN questions.doubt IS 'Why it is a question, with its figures';
COMMENT ON COLUMN questions.answer IS 'What would decide it';

CREATE OR REPLACE VIEW ledger AS
SELECT hand, evening, game, date, table_name, currency, ordinal, verdict, pot, seat, player, paid,
    collected, net, owed, result, won
FROM derived_seats JOIN hands USING (stream);
COMMENT ON VIEW ledger IS 'A player in a hand, with its occasion: one table for a spreadsheet';
COMMENT ON COLUMN ledger.hand IS 'The id of the hand';
COMMENT ON COLUMN ledger.evening IS 'The id of the evening, which `primero evening` and `stats` take';
COMMENT ON COLUMN ledger.game IS 'The club or occasion';
COMMENT ON COLUMN ledger.date IS 'The day it was played';
COMMENT ON COLUMN ledger.table_name IS 'Its Table: header';
COMMENT ON COLUMN ledger.currency IS 'What its amounts are counted in';
COMMENT ON COLUMN ledger.ordinal IS 'The place of the hand in the order played';
COMMENT ON COLUMN ledger.verdict IS 'The verdict of the hand';
COMMENT ON COLUMN ledger.pot IS 'The pot of the hand';
COMMENT ON COLUMN ledger.seat IS 'The place in Players:, from 1';
COMMENT ON COLUMN ledger.player IS 'The name of the player';
COMMENT ON COLUMN ledger.paid IS 'The ante and all that the player put in';
COMMENT ON COLUMN ledger.collected IS 'What the player took from the pot';
COMMENT ON COLUMN ledger.net IS 'What the player gained, or lost if negative';
COMMENT ON COLUMN ledger.owed IS 'What the player is still owed, or owes if negative';
COMMENT ON COLUMN ledger.result IS 'net, plus owed if that is firm';
COMMENT ON COLUMN ledger.won IS 'Whether the player won';

CREATE OR REPLACE VIEW states AS
SELECT hand, step, player, string_split(coalesce(held.holding, '?? ?? ?? ??'), ' ') AS cards,
    held.type, held.points, paid, folded, all_in, to_act, pot
FROM (
    -- Only what a step changed is stored, and the windows carry it forward.
    SELECT hand, a.step, seated AS player, a.pot, players[a.to_act] AS to_act,
        last_value(CASE
            WHEN a.player = seated AND a.holding NOTNULL
                THEN {'holding': a.holding, 'type': a.type, 'points': a.points}
            WHEN o.holding NOTNULL THEN {'holding': o.holding, 'type': o.type, 'points': o.points}
        END IGNORE NULLS) OVER so_far AS held,
        coalesce(last_value(CASE WHEN a.player = seated THEN a.paid ELSE o.paid END IGNORE NULLS) OVER so_far, ante) AS paid,
        coalesce(last_value(CASE WHEN a.player = seated THEN a.folded ELSE o.folded END IGNORE NULLS) OVER so_far, false) AS folded,
        coalesce(last_value(CASE WHEN a.player = seated THEN a.all_in ELSE o.all_in END IGNORE NULLS) OVER so_far, false) AS all_in
    FROM (
        SELECT stream, hand, players, ante, unnest(players) AS seated FROM derived_hands
        WHERE NOT voided AND kind = 'hand'
    ) AS h
    JOIN (
        SELECT stream, step, player, pot, to_act, holding, type, points, paid, folded, all_in
        FROM derived_actions
        UNION ALL BY NAME
        SELECT stream, 0 AS step, carried_in + ante * len(players) AS pot, first_to_act AS to_act
        FROM derived_hands
    ) AS a ON a.stream = h.stream
    LEFT JOIN derived_states AS o ON (o.stream = a.stream AND o.step = a.step AND o.player = seated)
    WINDOW so_far AS (PARTITION BY hand, seated ORDER BY a.step)
);
COMMENT ON VIEW states IS 'A player after a step, from step 0, by the lines so far';
COMMENT ON COLUMN states.hand IS 'The id of the hand';
COMMENT ON COLUMN states.step IS 'The number of the step; 0 is before the first';
COMMENT ON COLUMN states.player IS 'The name of the player';
COMMENT ON COLUMN states.cards IS 'The holding, as far as it is known';
COMMENT ON COLUMN states.type IS 'Its type, if all four cards are known';
COMMENT ON COLUMN states.points IS 'Its points, if all four cards are known';
COMMENT ON COLUMN states.paid IS 'The ante and all that the player has put in';
COMMENT ON COLUMN states.folded IS 'Whether the player has folded';
COMMENT ON COLUMN states.all_in IS 'Whether the player is all in';
COMMENT ON COLUMN states.to_act IS 'Whose turn is next; null if it is nobody''s';
COMMENT ON COLUMN states.pot IS 'All that has been paid in';

CREATE OR REPLACE VIEW corrections AS
SELECT hand, c.position, recorded_at, c.kind, reason,
    [{'player': one[1], 'net': one[2], 'owed': one[3]} FOR one IN list_zip(c.players, nets, owed)] AS money
FROM derived_corrections AS c JOIN derived_hands USING (stream) JOIN events ON events.position = c.position;
COMMENT ON VIEW corrections IS 'A correction of a logged hand, voided or not';
COMMENT ON COLUMN corrections.hand IS 'The id that the hand has now';
COMMENT ON COLUMN corrections.position IS 'Its place in the log, as in a receipt';
COMMENT ON COLUMN corrections.recorded_at IS 'When it was made, in UTC';
COMMENT ON COLUMN corrections.kind IS 'amended, merged, renamed or voided';
COMMENT ON COLUMN corrections.reason IS 'Why, if that was given';
COMMENT ON COLUMN corrections.money IS 'What it added to the net and owed of each player whose money it changed';
