from tests.ranked import pair
from tests.samples import POSTING, brief_from
from vouched.schemas.documents import DocumentWarning, Line
from vouched.tasks.store.posting_texts import forget_posting_texts, keep_posting_texts, read_posting_text
from vouched.tasks.store.record import Record


def text_of(results, brief_id):
    return " ".join(paragraph.text for paragraph in read_posting_text(results, brief_id).paragraphs)


def test_a_text_follows_its_posting_but_outlasts_a_page_that_says_it_has_gone(tmp_path):
    brief = brief_from(tmp_path, POSTING)
    gone = brief.having(lines=(Line(text="Gone."),), warnings=(DocumentWarning(code="closed", document="job.md"),))

    for version in (brief.having(lines=(Line(text="A first version."),)), brief, gone):
        keep_posting_texts(tmp_path, {"../job": version})

    assert "Terraform" in text_of(tmp_path, "../job")
    [file] = tmp_path.glob("postings/*")
    file.write_bytes(b"\xff torn")
    assert text_of(tmp_path, "../job") == text_of(tmp_path, None) == ""


def test_forgetting_keeps_only_the_texts_that_others_applied_to_and_that_do_not_name_the_person(tmp_path):
    brief = brief_from(tmp_path, POSTING)
    naming = brief.having(lines=(Line(text="Dear Ada Quill, we have a job."),))
    keep_posting_texts(tmp_path, {"Shared": brief, "Hers": brief, "Naming": naming})
    Record(tmp_path).add_applications([pair("Bo", "Shared", 60), pair("Bo", "Naming", 60)])

    forget_posting_texts(tmp_path, lambda text: "Ada Quill" in text)

    assert [key for key in ("Shared", "Hers", "Naming") if text_of(tmp_path, key)] == ["Shared"]
