"""Known headings, which tell the readers where a flow of text begins."""

from vouched.tasks.language.lists import label_of


def is_heading(text: str) -> bool:
    text = text.strip(" :")
    return len(text) < 50 and any(label_of(name, text, whole=True) for name in ("cv_sections", "brief_sections"))
