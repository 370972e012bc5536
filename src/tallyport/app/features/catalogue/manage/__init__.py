"""The staff's pages on how tours are presented."""
