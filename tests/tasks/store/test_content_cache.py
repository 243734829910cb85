from vouched.schemas.documents import Link
from vouched.tasks.store.content_cache import cached_together


def test_a_value_is_made_only_if_its_key_is_new_or_unknown(tmp_path):
    def night(name, **keys):
        values = cached_together(tmp_path, "links", Link, keys, lambda path: Link(anchor=name, url=path))
        return {path: link.anchor for path, link in values.items()}

    night("first", same="1", edited="2", unknown=None)
    assert night("second", same="1", edited="3", unknown=None) == {
        "same": "first",
        "edited": "second",
        "unknown": "second",
    }
    assert night("third", edited="2") == {"edited": "third"}
