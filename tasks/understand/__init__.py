"""Work out a CV's structure, a posting's requirements and a tender's survey."""
