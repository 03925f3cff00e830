"""How likely each value of a `{slot}` is, and which words the recogniser needs to hear them.

Reading a slot out of words is `language`'s job, for typed and heard words alike.
"""
