"""The labelled cases that `vouched eval` runs. README.md says where they come from."""
