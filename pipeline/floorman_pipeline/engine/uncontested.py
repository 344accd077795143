"""Most hands end with one player left, who is paid the one pot. That takes little checking."""

from floorman_pipeline.engine.outcome import Replay, Share
from floorman_pipeline.engine.play import Play
from floorman_pipeline.engine.pots import build_pots
from floorman_pipeline.engine.rake import settle_rake


def settle_uncontested(play: Play, replay: Replay) -> bool:
    """Sets the pot and the nets if every figure agrees exactly. If not, a `Settlement` must."""
    table, stated = play.table, replay.hand.stated
    if table.players_left > 1 or len(play.payments) != 1 or table.went_all_in or play.judge.damaged:
        return False
    [award], [winner] = play.payments, table.live
    [pot], refunds = build_pots(table, cash_drop=0)
    taken = (stated.rake or 0) + sum(stated.fees.values())
    agrees = (
        award.kind == "award"
        and award.player == winner
        and award.amount == pot.amount - taken > 0
        and refunds == table.refunded
        and stated.pot == pot.amount
        and (not stated.won or stated.won == {winner: award.amount})
        and (not taken or settle_rake(table, replay, pot.amount, taken) == taken)
    )
    if agrees:
        pot.deducted, pot.shares = taken, [Share(winner, award.amount)]
        replay.pots = [pot]
        replay.results[winner].awarded = award.amount
        for result in replay.results:
            result.net, result.owed = result.awarded - result.invested, 0
    return agrees
