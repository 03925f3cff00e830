"""The rules of Qwordie, for tiles that the host keeps and for tiles on a real table."""
