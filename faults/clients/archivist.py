"""Archives matches as they end, and restores some."""

from random import Random

from faults.clients.venue import Venue
from faults.ledger import Played, Sent

_PAUSE = 0.5


def keep_archiving(venue: Venue, seed: int) -> None:
    luck, taken = Random(f"{seed} archivist"), set[str]()
    client = venue.client(luck)

    def move(played: Played, route: str, key: str) -> None:
        with venue.sending(Sent(played.id, "admin", route, {}, key)):
            played.archived = client.post(f"{played.path}/{route}", venue.admin, {}, key)["archived"]
        played.moves += 1

    while not venue.closing.is_set():
        client.pause(luck.uniform(0, 2 * _PAUSE))
        ended = [each for each in venue.ledger.matches if each.over and not each.has_call]
        if ended := [each for each in ended if each.id not in taken]:
            taken.add((played := luck.choice(ended)).id)
            for number, route in enumerate(("archive", "restore", "archive")[: luck.randint(1, 3)]):
                move(played, route, f"{played.id}-{number}")
                # Its first try may still be in a worker's hands, and would undo the next step.
                if client.was_retried:
                    break
