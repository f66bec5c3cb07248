-- The league table
SELECT place, player, currency, evenings, hands, wins, result FROM league;

-- The ten largest pots
SELECT hand, pot, currency, winners FROM hands ORDER BY pot DESC LIMIT 10;

-- Who owes whom
SELECT payer, payee, currency, amount FROM to_pay ORDER BY amount DESC;

-- The open disputes, and why
SELECT hand, step, message FROM findings JOIN hands USING (hand)
WHERE verdict = 'disputed' AND severity = 'error' ORDER BY ordinal, step;

-- Who makes which mistake
SELECT player, code, count(*) AS times FROM findings GROUP BY ALL ORDER BY times DESC;

-- Each evening's result
SELECT date, player, currency, sum(result) AS result
FROM results GROUP BY ALL ORDER BY date, result DESC;

-- Each evening's winner
SELECT evening, arg_max(player, result) AS winner, max(result) AS result FROM results GROUP BY ALL;

-- One player's running balance: --param who=Anna
SELECT hand, currency, sum(result) OVER (PARTITION BY currency ORDER BY ordinal) AS balance
FROM ledger WHERE player = $who ORDER BY ordinal;

-- Which types win
SELECT coalesce(known_type, 'not shown') AS type, count(*) AS wins
FROM seats WHERE won GROUP BY ALL ORDER BY wins DESC;

-- The best hands that lost
SELECT hand, player, cards, type, points FROM seats WHERE NOT won AND type <> 'numerus'
ORDER BY list_position(['chorus', 'fluxus', 'maximus', 'primero'], type), points DESC LIMIT 10;

-- Who pays most in forced stakes
SELECT player, currency, count(*) AS times, sum(amount) AS coins
FROM actions JOIN hands USING (hand) WHERE forced GROUP BY ALL ORDER BY coins DESC;

-- Does it pay to sit first after the dealer?
SELECT (seat - list_position(players, dealer) + len(players) - 1) % len(players) + 1 AS place,
       round(avg(won::INT), 2) AS share_won
FROM seats JOIN hands USING (hand) GROUP BY place ORDER BY place;

-- Head to head
SELECT a.player, b.player AS rival, count(*) AS hands, count(*) FILTER (a.won) AS wins
FROM seats a JOIN seats b ON a.hand = b.hand AND a.player <> b.player GROUP BY ALL ORDER BY 1, 2;

-- What has been corrected, why, and what it did to the money
SELECT hand, recorded_at, kind, reason, money FROM corrections ORDER BY position;

-- Who bluffs
SELECT player, count(*) FILTER (overstated) AS bluffs, count(overstated) AS known_claims
FROM actions GROUP BY ALL HAVING known_claims > 0 ORDER BY bluffs DESC;

-- Does a bluff win?
SELECT overstated AS bluff, count(*) AS claims, round(avg(won::INT), 2) AS share_won
FROM actions JOIN seats USING (hand, player) WHERE overstated NOTNULL GROUP BY ALL;

-- What people held when they folded
SELECT type, count(*) AS folds, round(avg(states.pot), 1) AS usual_pot
FROM (SELECT hand, step, player FROM actions WHERE action = 'fold') JOIN states USING (hand, step, player)
GROUP BY ALL ORDER BY folds DESC;
