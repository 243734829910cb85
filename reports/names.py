"""Choose the name under which the index shows each applicant."""

from collections import Counter

from vouched.schemas.results import Batch


def applicant_names(batch: Batch) -> dict[str, str]:
    """By path. Two CVs of one person are told apart by their paths."""
    names = {
        path: next((pair.applicant_name for pair in pairs if pair.applicant_name), path)
        for path, pairs in batch.by_applicant.items()
    }
    uses = Counter(names.values())
    return {path: name if uses[name] == 1 else f"{name} ({path})" for path, name in names.items()}
