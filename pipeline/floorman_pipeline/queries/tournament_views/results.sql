-- Each tournament's result. What the user entered comes first, then the room's summary,
-- then what the hands say.
WITH played AS (
    SELECT site, tournament_id, sum(hands)::BIGINT AS hands, min(first_hand) AS started_at,
        max(last_hand) AS last_hand_at, min(game) AS game, min(betting) AS betting,
        max(table_size) AS table_size, sum(net) AS chips_won, sum(adjusted_net) AS chip_ev,
        sum(adjusted_net_bb) AS adjusted_net_bb, sum(knockouts)::BIGINT AS knockouts,
        min(first_turn) AS first_turn, max(last_turn) AS last_turn
    FROM ({own_tables})
    GROUP BY ALL
), headers AS (
    SELECT site, tournament_id, min(name) AS name, min(currency) AS currency,
        max(buy_in) AS buy_in, max(buy_in_fee) AS fee, bool_or(is_knockout) AS is_knockout,
        min(speed) AS speed
    FROM stored_tournament_hands
    GROUP BY ALL
), outcomes AS (
    SELECT site, tournament_id, min(started_at) AS started_at,
        count(*) FILTER (finished) AS exits,
        coalesce(max(started_at) > max(started_at) FILTER (finished), false) AS came_back,
        arg_max_null(place, coalesce(epoch(started_at), 0)) FILTER (finished) AS place,
        sum(prize) AS prize, min(ticket) AS ticket, sum(bounties) AS bounties,
        sum(rebuy_cost) AS rebuy_cost
    FROM stored_tournament_hands
    WHERE {is_hero} AND tournament_id IS NOT NULL
    GROUP BY ALL
), own_summaries AS (
    -- A summary that does not say whose it is lists every player. It is the user's if it lists
    -- them, or if they played in it.
    SELECT * EXCLUDE (own) REPLACE (
        coalesce(place, own.place) AS place, coalesce(prize, own.prize) AS prize,
        coalesce(prize_currency, own.currency) AS prize_currency,
        coalesce(ticket, own.ticket) AS ticket, greatest(entries, own.entries) AS entries,
        coalesce(rebuy_cost, own.rebuy_cost) AS rebuy_cost
    )
    FROM (
        SELECT *, list_filter(standings, lambda entry: {is_heros_entry})[1] AS own
        FROM stored_summaries
    )
    WHERE {is_hero} OR player IS NULL AND (
        own IS NOT NULL OR coalesce(len(standings), 0) = 0
        OR (site, tournament_id) IN (SELECT (site, tournament_id) FROM outcomes)
    )
), summaries AS (
    -- A summary can be written twice, the first time while the player is still in or before they
    -- re-enter. Places move down as more players register.
    SELECT DISTINCT ON (site, tournament_id) *
    FROM own_summaries
    ORDER BY entries DESC, prize DESC NULLS LAST, place IS NULL, bounties DESC NULLS LAST,
        entrants DESC NULLS LAST, place
), joined AS (
    SELECT site, tournament_id,
        coalesce(s.name, h.name) AS name,
        coalesce(s.started_at, p.started_at, o.started_at) AS started_at,
        p.last_hand_at, coalesce(p.game, s.game) AS game,
        coalesce(p.betting, s.betting) AS betting, p.table_size, s.entrants,
        coalesce(s.buy_in, h.buy_in) AS buy_in,
        CASE WHEN s.buy_in IS NULL THEN h.fee ELSE s.buy_in_fee END AS fee,
        greatest(s.entries, o.exits + o.came_back::INTEGER, 1) AS entries,
        coalesce(s.rebuy_cost, o.rebuy_cost, 0) AS rebuy_cost,
        coalesce(s.currency, h.currency) AS buy_in_currency,
        s.prize_currency,
        coalesce(e.place, s.place, CASE WHEN NOT o.came_back THEN o.place END) AS place,
        -- A hand that gives a place gives its prize too, if there is one. A ticket's worth
        -- and a winner's missing prize stay unknown.
        coalesce(s.prize, CASE WHEN NOT o.came_back THEN coalesce(o.prize,
            CASE WHEN o.place > 1 AND coalesce(s.ticket, o.ticket) IS NULL THEN 0 END) END
        ) AS stated_prize,
        coalesce(s.prize_includes_bounties AND e.prize IS NULL, false) AS prize_includes_bounties,
        -- That a knockout paid no bounty takes hands that print them, and that reach its end.
        coalesce(s.bounties, nullif(o.bounties, 0), CASE
            WHEN e.prize IS NOT NULL THEN 0
            WHEN s.is_knockout IS NOT TRUE AND h.is_knockout IS NOT TRUE THEN 0
            WHEN s.place IS NOT NULL OR o.exits > 0 AND NOT o.came_back THEN o.bounties
        END) AS stated_bounties,
        coalesce(s.ticket, o.ticket) AS ticket,
        e.prize AS entered_prize, e.bounties AS entered_bounties, e.cost AS entered_cost,
        e.currency AS entered_currency,
        CASE WHEN e.site IS NOT NULL THEN 'entered' WHEN s.site IS NOT NULL THEN 'summary'
            ELSE 'hands' END AS source,
        coalesce(p.hands, 0) AS hands, p.chips_won, p.chip_ev, p.adjusted_net_bb,
        coalesce(s.is_knockout OR h.is_knockout, s.is_knockout, h.is_knockout) AS is_knockout,
        coalesce(s.knockouts, p.knockouts) AS knockouts, coalesce(s.speed, h.speed) AS speed,
        s.is_satellite, s.is_sit_and_go, s.prize_pool, s.payouts, s.payout_currency,
        p.first_turn, p.last_turn
    FROM played p
    FULL JOIN outcomes o USING (site, tournament_id)
    FULL JOIN summaries s USING (site, tournament_id)
    FULL JOIN entered_results e USING (site, tournament_id)
    LEFT JOIN headers h USING (site, tournament_id)
), labelled AS (
    SELECT *, buy_in * entries + rebuy_cost AS stated_cost,
        coalesce(entered_currency,
            CASE WHEN coalesce(entered_cost, stated_cost) = 0 THEN prize_currency END,
            buy_in_currency, prize_currency) AS currency,
        coalesce(prize_currency, buy_in_currency, currency) AS won_in,
        -- The files' amounts are in their own currency, whichever the user has entered.
        coalesce(buy_in_currency = currency, true) AS is_as_stated
    FROM joined
), priced AS (
    SELECT j.*,
        coalesce(entered_cost, CASE WHEN is_as_stated OR stated_cost = 0 THEN stated_cost END
        )::DECIMAL(38, 8) AS cost,
        coalesce(entered_prize, CASE
            WHEN won_in IS NOT DISTINCT FROM j.currency OR stated_prize = 0 THEN stated_prize
            ELSE round(stated_prize * won.rate / paid.rate, 2)::DECIMAL(38, 8)
        END)::DECIMAL(38, 8) AS prize,
        coalesce(entered_bounties,
            CASE WHEN is_as_stated OR stated_bounties = 0 THEN stated_bounties END
        )::DECIMAL(38, 8) AS bounties
    FROM labelled j
    LEFT JOIN exchange_rates won ON won.currency = j.won_in
    LEFT JOIN exchange_rates paid ON paid.currency = j.currency
)
SELECT site, tournament_id, name, started_at, last_hand_at, game, betting, table_size, currency,
    CASE WHEN is_as_stated OR buy_in = 0 THEN buy_in END AS buy_in, entries, cost, entrants, place,
    prize, bounties, ticket, (prize + bounties - cost)::DECIMAL(38, 8) AS profit,
    CASE WHEN prize > 0 AND prize_includes_bounties AND place IS DISTINCT FROM 1 THEN NULL
        WHEN prize > 0 OR ticket IS NOT NULL THEN true WHEN prize = 0 THEN false END AS in_the_money,
    source, hands, chips_won, chip_ev, adjusted_net_bb,
    CASE WHEN stated_cost > 0 THEN buy_in_currency END AS buy_in_currency,
    CASE WHEN is_as_stated THEN nullif(fee, 0) END AS fee,
    CASE WHEN is_as_stated THEN prize_pool END AS prize_pool,
    prize_includes_bounties, is_knockout, knockouts, speed, is_satellite, is_sit_and_go,
    payouts, payout_currency,
    first_turn.key AS first_hand, first_turn.stack AS first_stack,
    last_turn.key AS last_hand, last_turn.stack AS last_stack
FROM priced
