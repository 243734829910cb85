"""Turn what the stages learned into findings and advice."""
