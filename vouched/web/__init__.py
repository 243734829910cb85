"""The local page: the reports, served on loopback with controls.

- `serving.py` listens, and `app.py` lists the routes. Every request passes `guard.py` first.
- `pages.py` renders the reports' own templates with `controls` set, and `files.py` gives out documents.
- Each control has a file of actions here (see `actions.py`), and a script in `static/`.
- `runs.py` queues the runs that controls start, and `outcomes.py` says how each went.
"""
