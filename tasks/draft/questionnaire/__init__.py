"""Answer the questions of an employer's application form, which the user has pasted into `form.md`."""
