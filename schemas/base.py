"""The base of every value that moves through the pipeline."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class FrozenModel(BaseModel):
    """A value that cannot be changed, so that one CV or brief can be shared by all of its pairs."""

    model_config = ConfigDict(frozen=True)

    def having(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)
