"""Put the stages into an `index.html` that is already rendered, which is far quicker than rendering it again."""

import json
import re
from collections.abc import Iterable

from vouched.schemas.tracking import Tracked

# Text from documents cannot look like this, since the page escapes every `<` in it.
STAGES = re.compile(rb'(<script type="application/json" id="stages">)[^<]*')


def with_stages(index: bytes, applications: Iterable[Tracked]) -> bytes:
    stages = {item.application_id: item.stage for item in applications if item.stage}
    text = json.dumps(stages).replace("<", "\\u003c").encode()
    return STAGES.sub(lambda found: found[1] + text, index, count=1)
