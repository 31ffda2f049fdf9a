"""The match-up page, and the odds in a picker."""
