"""Find what the last run added, for the top of the index."""

from dataclasses import dataclass

from vouched.schemas.results import Application, Batch


@dataclass(frozen=True)
class News:
    """The pairs that the last run saw first, or wrote for."""

    is_first: bool
    """Nothing in the batch is older than this run, so nothing stands out as new."""
    arrived: tuple[Application, ...]
    written: tuple[Application, ...]

    @property
    def marked(self) -> frozenset[str]:
        """The ids of the pairs to mark as new."""
        return frozenset(() if self.is_first else (pair.application_id for pair in self.arrived + self.written))


def news_of(batch: Batch) -> News:
    """A written result keeps the id of the run that wrote it, whatever later runs change around it."""
    run_id = batch.run.run_id
    arrived = tuple(pair for pair in batch.applications if pair.arrived_in == run_id)
    written = tuple(pair for pair in batch.applications if pair.drafts and pair.run_id == run_id)
    return News(is_first=len(arrived) == len(batch.applications), arrived=arrived, written=written)
