"""Random histories of a coach's folder. HISTORIES=40 plays that many, in place of one."""

import os
import random
import shutil

import pytest

from tests import scripted_agents
from tests.samples import POSTING, cv_of, write_files
from tests.traces import files_with

PEOPLE = {"ada": "Ada Quill", "bo": "Bo Marsh", "cy": "Cy Rowe"}
EMPLOYERS = {"harbor": "Harbor Freightways", "pier": "Pier Parcels"}
STEPS = ("rename", "move", "revise", "edit", "replace", "delete", "restore", "forget", "hand_over")
COST_NOTHING = ("rename", "move", "edit", "delete", "hand_over")


class Coach:
    """Everything of a person's holds their marker word, such as `adamarker`."""

    def __init__(self, vouched, model, seed):
        self.vouched, self.model, self.random, self.folder = vouched, model, random.Random(seed), vouched.folder
        shutil.rmtree(self.folder)
        self.cvs = {key: cv_of(name) for key, name in PEOPLE.items()}
        self.present, self.edits, self.ids, self.count = {}, {}, {}, 0
        self.postings = {key: self.folder / "jobs" / key for key in EMPLOYERS}
        for key, home in self.postings.items():
            notes = {f"notes/{who}.md": f"I would like a {who}marker desk at {key}." for who in PEOPLE}
            shared = {"notes/everyone.md": "I would like a sharedmarker lunch.\n\nPrivate: secretmarker."}
            write_files(home, {"job.md": POSTING.replace("Harbor Freightways", EMPLOYERS[key])} | notes | shared)
        for who in ("ada", "bo"):
            self.restore(who)

    def fresh(self, stem):
        self.count += 1
        return f"{stem} {self.count}"

    def someone(self):
        return self.random.choice(sorted(self.present))

    def someone_absent(self):
        return self.random.choice([who for who in PEOPLE if who not in self.present] or [None])

    def rename(self):
        old = self.present[who := self.someone()]
        home = old.parent.rename(old.parent.with_name(self.fresh("client")))
        self.present[who] = (home / old.name).rename(home / f"{self.fresh('CV')}.md")

    def move(self):
        key = self.random.choice(sorted(EMPLOYERS))
        new = self.folder / self.random.choice(["jobs", "jobs/applied"]) / self.fresh("posting")
        os.renames(self.postings[key], new)
        self.postings[key] = new

    def revise(self):
        who = self.someone()
        self.cvs[who] += f"- {self.fresh('Prize number')}\n"
        self.present[who].write_text(self.cvs[who], encoding="utf-8")

    def edit(self):
        who, key = self.someone(), self.random.choice(sorted(EMPLOYERS))
        letter = self.vouched.results / "applications" / self.ids[who, key] / "letter.md"
        self.edits[who, key] = f"{who}marker {self.fresh('edit')}."
        letter.write_text(f"{letter.read_text(encoding='utf-8')}\n{self.edits[who, key]}\n", encoding="utf-8")

    def replace(self):
        """The notes and sources of the one who leaves stay beside the newcomer's CV."""
        if newcomer := self.someone_absent():
            self.present[newcomer] = self.present.pop(self.someone())
            self.present[newcomer].write_text(self.cvs[newcomer], encoding="utf-8")

    def delete(self):
        if len(self.present) > 1:
            shutil.rmtree(self.present.pop(self.someone()).parent)

    def restore(self, who=None):
        if who := who or self.someone_absent():
            own = {
                "notes/voice.md": f"I would like a {who}marker chair.",
                "sources/a.md": f"Ran {who}marker Terraform.",
            }
            home = write_files(self.folder / "cvs" / self.fresh("client"), {"cv.md": self.cvs[who]} | own)
            self.present[who] = home / "cv.md"

    def forget(self):
        gone = sorted({who for who, _ in self.ids} - set(self.present))
        if gone:
            who = self.random.choice(gone)
            result = self.vouched.command("forget", PEOPLE[who], "--out", self.vouched.results, "--yes")
            assert result.exit_code == 0, result.output
            assert files_with(self.vouched.results, f"{who}marker") == set()
            self.ids, self.edits = (
                {key: kept[key] for key in kept if key[0] != who} for kept in (self.ids, self.edits)
            )

    def hand_over(self):
        who, target = self.someone(), self.folder.parent / self.fresh("pack")
        result = self.vouched.command("report", "--out", self.vouched.results, "--for", PEOPLE[who], "--to", target)
        assert result.exit_code == 0, result.output
        assert {word for word in (*PEOPLE, "shared", "secret") if files_with(target, f"{word}marker")} == {who}
        assert all(files_with(target, edit) for (whose, _), edit in self.edits.items() if whose == who)

    def run_and_check(self):
        self.model.requests.clear()
        self.vouched.run_with_model("--rounds", 1, "--write-attempts", 1)
        for request in self.model.requests:
            assert sum(f"{who}marker" in request.prompt for who in PEOPLE) <= 1
            assert "secretmarker" not in request.prompt
        rows = self.vouched.sql("select applicant_name, brief, application_id from applications where not stale")
        current = {(name, self.folder / brief): application_id for name, brief, application_id in rows}
        assert len(current) == len(self.present) * len(EMPLOYERS)
        for who, key in ((who, key) for who in self.present for key in EMPLOYERS):
            application_id = current[PEOPLE[who], self.postings[key]]
            assert self.ids.setdefault((who, key), application_id) == application_id
            home = self.vouched.results / "applications" / application_id
            assert [other for other in PEOPLE if files_with(home, f"{other}marker")] == [who]
            if edit := self.edits.get((who, key)):
                assert {"letter.md", "report.html"} <= files_with(home, edit)
        assert len(set(self.ids.values())) == len(self.ids)
        return len(self.model.requests)


@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORIES", 1))))
def test_nothing_reaches_another_person_no_edit_is_lost_and_a_rename_is_free(vouched, model, seed):
    model.agents["writer"] = scripted_agents.writer_echoing_notes
    coach = Coach(vouched, model, seed)
    coach.run_and_check()
    # Each kind of step is taken once. The first history has them in an order in which every one has an effect.
    for step in coach.random.sample(STEPS, len(STEPS)) + coach.random.choices(STEPS, k=5) if seed else FIRST:
        getattr(coach, step)()
        assert coach.run_and_check() == 0 or step not in COST_NOTHING, step


FIRST = ("edit", "rename", "revise", "replace", "move", "forget", "hand_over", "delete", "restore")
