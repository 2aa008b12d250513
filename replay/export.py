"""The match file that a viewer may have."""

from domain.match.match import Match
from domain.match.proof import Signer
from domain.match.record import Record, pack
from domain.table.seats import JUDGE, OFFICIAL, PUBLIC, VIEWERS
from domain.views.perspective import Perspective
from replay.matchfile import write


def export(match: Match, viewer: str, signer: Signer) -> bytes:
    """`viewer` is p1, p2, public, or judge for a judge who has looked.

    The file is whole if the match is disclosed, or is over and the viewer is the judge. Otherwise it
    holds every header, and of each body only what the viewer saw, which is never the seed.
    A call's annex, with its message, is only in its caller's file and the judge's.
    """
    viewer = PUBLIC if viewer == OFFICIAL else viewer
    if viewer not in VIEWERS:
        raise ValueError(f"no viewer is called {viewer!r}")
    over = match.state.result is not None
    if match.state.disclosed or (over and viewer == JUDGE):
        records = [r if viewer in (JUDGE, r.header.actor) else r.without_annex() for r in match.records]
        return write(records, None, over, signer)
    seen = Perspective(viewer)
    shares = [Record(r.header, r.packed_header, pack(seen.witness(r))) for r in match.records]
    return write(shares, viewer, over, signer)
