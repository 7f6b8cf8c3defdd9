"""The Stages tab, with the job drawn as a graph."""
