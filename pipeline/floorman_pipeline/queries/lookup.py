"""Finds a stored hand by its key or its number."""

from typing import Final

from floorman_parsers.errors import FloormanError
from floorman_parsers.wording import listed
from floorman_pipeline.engine.codes import Code
from floorman_pipeline.engine.outcome import Finding
from floorman_pipeline.engine.rules import ACROSS_HANDS
from floorman_pipeline.queries.connection import Row
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.rake_limits import OVERCHARGES, rake_findings
from floorman_pipeline.queries.sqltext import literal, one_of

_FINDING: Final = "seq, code, severity, line, message"
_ACROSS_HANDS: Final = sorted(code.value for code in ACROSS_HANDS)


def look_up(db: Database, key_or_id: str) -> list[Row]:
    """The `hand_key` and `site` of each hand that has it, the oldest first."""
    wanted = literal(key_or_id.strip().removeprefix("#"))
    query = "SELECT hand_key, site FROM hands WHERE {} ORDER BY started_at, hand_key"
    by_key, by_id = f"hand_key = {wanted}", f"lower(hand_id) = lower({wanted})"
    return db.rows(query.format(by_key)) or db.rows(query.format(by_id))


def find_hands(db: Database, hand_id: str, site: str | None) -> list[str]:
    """The keys of one room's hands with this number or key. Few rooms reuse a number."""
    if not db.store.version():
        raise FloormanError(f"There is no store at {db.store.folder}. Run `floorman import` first.")
    found = [row for row in look_up(db, hand_id) if site is None or row["site"] == site.lower()]
    sites = sorted({row["site"] for row in found})
    if not found:
        raise FloormanError(f"The store has no hand {hand_id}{f' from {site}' if site else ''}.")
    if sites[1:]:
        raise FloormanError(f"{listed(sites)} each have a hand {hand_id}. Choose with --site.")
    return [row["hand_key"] for row in found]


def findings_across_hands(db: Database, key: str) -> list[Finding]:
    """What only a comparison with the store's other hands can show of this one."""
    across = f"FROM stored_findings WHERE {one_of('code', _ACROSS_HANDS)}"
    queries = across, rake_findings(db.side_table(OVERCHARGES))
    found = [f"SELECT {_FINDING} FROM ({q}) WHERE hand_key = {literal(key)}" for q in queries]
    rows = db.rows(f"{' UNION ALL '.join(found)} ORDER BY ALL")
    return [Finding(Code(r["code"]), r["severity"], r["line"], r["message"]) for r in rows]
