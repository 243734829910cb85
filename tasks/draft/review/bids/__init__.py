"""The reviewer's instructions for a bid."""
