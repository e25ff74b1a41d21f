"""The rules in sentences, wholly from a Rules value. A rule that is absent is not stated."""
