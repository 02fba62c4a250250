import os
import shlex
import subprocess
import sys

# The shipped scorers have seen these novels, so the floors catch breakage and say nothing of other books.
NOVELS = "AlicesAdventuresInWonderland", "TheAwakening"
FLOORS = "aliases=0.9", "top_cast=0.95", "speakers=0.91", "pronouns=0.78"


def test_whole_novels_keep_their_accuracy(shared):
    command = [sys.executable, shared / "score.py", "novels", shared / "data/pdnc", *NOVELS]
    done = subprocess.run(
        [*command, *(f"--at-least={floor}" for floor in FLOORS)],
        env=os.environ | {"TALEGRAPH": shlex.join([sys.executable, "-m", "talegraph"])},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
