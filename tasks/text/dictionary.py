"""What an English dictionary knows of a word, so that a capital letter need not be taken for a name."""

from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY


def is_common_word(word: str) -> bool:
    """Whether English has it in lower case, as "readiness" and "amazon", and unlike "tesco"."""
    return word.lower() in DEFAULT_DICTIONARY_FACTORY.get_dictionary("en")


def is_plain_verb(word: str) -> bool:
    """Whether it can be a verb with no ending, as "inspect" and "plan", and unlike "inspects" and "vehicle"."""
    word, known = word.lower(), DEFAULT_DICTIONARY_FACTORY.get_dictionary("en")
    stems = (word, word.removesuffix("e"), word + word[-1:])
    return word in known and not word.endswith("ing") and any(f"{stem}ing" in known for stem in stems)


def is_proper_noun(word: str) -> bool:
    """Whether English has it with a capital, as "Amazon" and "Spanish", and unlike "Readiness"."""
    return word.title() in DEFAULT_DICTIONARY_FACTORY.get_dictionary("en")
