"""The folder's briefs as workspaces: find them, change them, and read what runs have made of them."""
