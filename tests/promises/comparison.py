"""Whether today's answer holds all of a release's. Fields may be added, and English reworded."""

WORDING = "<any wording>"
_ENGLISH = {"label", "prompt", "summary", "why", "problems", "effects", "lines", "story", "notes"}


def without_wording(value):
    """Puts `WORDING` in place of Judgecall's own English. What a user or a card said stays."""
    if isinstance(value, list):
        return [without_wording(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        name: WORDING if item and _is_english(name, value) else without_wording(item)
        for name, item in value.items()
    }


def _is_english(name, holder):
    if name == "text":
        return "stats" not in holder and "unread" not in holder
    if name == "reason":
        return "winner" in holder and "ruling" not in holder
    if name == "detail":
        return "code" in holder or holder.get("verb") in ("wins", "draw")
    if name == "by_hand":
        return "verdict" in holder
    if name == "source":
        return "stats" in holder
    return name in _ENGLISH


def differences(old, new, where=""):
    """Each place in which `new` lacks something that `old` had."""
    if isinstance(old, dict) and isinstance(new, dict):
        lost = [f"{where}/{name} is gone" for name in old if name not in new]
        kept = [name for name in old if name in new]
        return lost + [each for name in kept for each in differences(old[name], new[name], f"{where}/{name}")]
    if isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            return [f"{where} had {len(old)} items, and has {len(new)}"]
        return [each for n, item in enumerate(old) for each in differences(item, new[n], f"{where}/{n}")]
    same = bool(new) and isinstance(new, str | list) if old == WORDING else old == new
    return [] if same else [f"{where} was {old!r:.200}, and is {new!r:.200}"]
