"""Words that people put around what they mean. All are token keys, so without apostrophes."""

from voicehost.language.tokens import UNKNOWN


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _phrases(text: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(phrase.split()) for phrase in text.split(","))


# Noises, which can fall anywhere, even between the letters of a spelling.
HESITATIONS = _words("um umm uh uhh uhm er erm err hm hmm mm mmm ah huh ha hah haha heh hehe") | {
    UNKNOWN
}
HESITATIONS |= _words("ummm ummmm uhhh errr errm ermm hmmm hmmmm ahh ahhh hahaha")

# Said alone, these are somebody drawing breath, and no answer unless they rhyme with the card.
NEVER_ALONE = HESITATIONS | _words("okay ok well please alright oh ooh lol")

MID_SENTENCE = NEVER_ALONE | _words("just actually then")

# The rest are passed over only before or after a phrase: "it's so hard" is not "it's hard".
FILLERS = MID_SENTENCE | _words("so right yeah hey and now sorry thanks oops anyway")

# Remarks that can follow any answer, whether or not it rhymes.
AFTERTHOUGHTS = _phrases(
    """too, again, as well, for me, i think, i guess, i suppose, im afraid, of course, obviously,
    is mine, is my word, is my answer, thank you"""
)

# Courtesies that can open any request: "could you repeat that".
OPENINGS = _phrases(
    """can you, could you, would you, will you, can we, could we, can i, could i, may i, lets,
    i want to, we want to, id like to, wed like to, i would like to, we would like to,
    im going to, i think, tell me, tell us, give me, give us, read out, a bit, a little"""
)

# Between two answers, these withdraw the first.
CORRECTIONS = _words("no sorry mean meant actually rather oops wait")

# Beside a rhyme, these suggest that it replaces an earlier answer, or is only being talked about.
MENDING = _words("meant change changed wrong misheard heard correct correction fix")
MENTIONING = _words(
    """he she they hes shes his her their you your who what why how if wish nearly almost should
    shouldve could couldve would wouldve thought knew bet hope be nobody anyone anybody someone"""
)

# "I got it" and "it's me" are shaped like answers, but are only talk.
STAND_INS = _words("it that this one me mine you not them the a is")

# The small change of a sentence: not somebody's name, and seldom the answer in a longer utterance.
FUNCTION_WORDS = _words(
    """a about all am an and are as at be been but by can cant could did didnt do does dont for
    from get got had has have he her here hes him his how i id if ill im in is isnt it its ive
    know let lets me mean mine my no nope not of on one or our out put said same say she shes
    should that thats the their them there theres they think this those though to too two up us
    was we went were what whats when where wheres which who whos whose why with word would wrote
    yes you your youre"""
)
# Of those, the ones that somebody might give as their word even where it doesn't rhyme.
STILL_WORDS = _words("can get know let mean mine one out put say think to too two up word")
