"""A card, and whether a word is on it. British and American spellings both count."""

import re
from dataclasses import dataclass
from itertools import islice, product

from voicehost.games.qwordie.rules.tiles import fits, tile_row, tile_spelling


@dataclass(frozen=True)
class QwordieCard:
    question: str
    answers: tuple[str, ...]  # as the deck writes them
    level: str = ""  # "easy", "hard", "kids", or empty for all
    lenient: tuple[str, ...] = ()  # these count too, but are never read out as answers

    @property
    def accepted(self) -> tuple[str, ...]:
        return self.answers + self.lenient


# Listed, not derived: a rule that turned "colour" into "color" would also accept "for" for "four".
# Pairs whose American form is another British word (tyre and tire, storey and story) go one way.
_BRITISH_AMERICAN = """
    aeroplane/airplane aluminium/aluminum ageing/aging amoeba/ameba anaemia/anemia analogue/analog
    analyse/analyze apologise/apologize archaeology/archeology arbour/arbor armour/armor axe/ax
    behaviour/behavior caesium/cesium calibre/caliber cancelled/canceled catalogue/catalog
    centimetre/centimeter centre/center chequers/checkers chilli/chili colour/color cosy/cozy
    counsellor/counselor defence/defense dialogue/dialog diarrhoea/diarrhea doughnut/donut
    encyclopaedia/encyclopedia endeavour/endeavor favour/favor favourite/favorite fibre/fiber
    flavour/flavor foetus/fetus fulfil/fulfill grey/gray harbour/harbor honour/honor humour/humor
    jeweller/jeweler jewellery/jewelry judgement/judgment kilometre/kilometer labour/labor
    lasagne/lasagna licence/license liquorice/licorice litre/liter lustre/luster
    manoeuvre/maneuver marvellous/marvelous millilitre/milliliter millimetre/millimeter
    mitre/miter mollusc/mollusk mould/mold moult/molt moustache/mustache neighbour/neighbor
    ochre/ocher odour/odor oesophagus/esophagus offence/offense omelette/omelet organise/organize
    paediatrician/pediatrician parlour/parlor plough/plow pyjamas/pajamas realise/realize
    recognise/recognize rumour/rumor sabre/saber saviour/savior savoury/savory sceptic/skeptic
    sceptre/scepter skilful/skillful smoulder/smolder sombre/somber spectre/specter
    splendour/splendor sulphur/sulfur theatre/theater traveller/traveler travelling/traveling
    tumour/tumor valour/valor vapour/vapor vigour/vigor woollen/woolen yoghurt/yogurt
"""
_BRITISH_TO_AMERICAN_ONLY = """
    cheque/check draught/draft kerb/curb metre/meter programme/program storey/story tyre/tire
"""
_MOST_SPELLINGS = 16  # of one answer, however many such words a user's deck strings together


def _pairs(text: str) -> dict[str, str]:
    pairs = (pair.split("/") for pair in text.upper().split())
    return {british + end: american + end for british, american in pairs for end in ("", "S")}


_BOTH_WAYS = _pairs(_BRITISH_AMERICAN)
_OTHER_SPELLING = (
    _BOTH_WAYS
    | {american: british for british, american in _BOTH_WAYS.items()}
    | _pairs(_BRITISH_TO_AMERICAN_ONLY)
)


def spellings_of(answer: str) -> set[str]:
    """Every row of tiles that spells this answer."""
    words = [tile_spelling(word) for word in re.split(r"[\s-]+", answer)]
    choices = [dict.fromkeys((word, _OTHER_SPELLING.get(word, word))) for word in words]
    return {"".join(choice) for choice in islice(product(*choices), _MOST_SPELLINGS)}


def answer_spelled(word: str, card: QwordieCard) -> str:
    """The letters of the first answer that the word spells, or nothing. A ? is any letter."""
    row = tile_row(word)
    spellings = (each for answer in card.accepted for each in sorted(spellings_of(answer)))
    return next((each for each in spellings if fits(row, each)), "")


def distinct_answers(card: QwordieCard) -> list[str]:
    """The card's real answers, each under the first of its spellings, singular or plural."""
    seen: set[str] = set()
    answers = []
    for answer in card.answers:
        forms = {form for word in spellings_of(answer) for form in (word, _plural(word))}
        if seen.isdisjoint(forms):
            answers.append(answer)
        seen |= forms
    return answers


def _plural(word: str) -> str:
    if re.search("[^AEIOU]Y$", word):
        return word[:-1] + "IES"
    return word + ("ES" if word.endswith(("S", "X", "CH", "SH")) else "S")
