"""Predicates in plain English: "can be eaten" for obj:eat, "is the capital of" for capital^-1."""

import re
from collections.abc import Callable

from sortal.evidence.observations import INVERSE
from sortal.model.corpus import Reading
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.model.triples import Triples
from sortal.queries.display import DisplayNames

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|_")
_PREFIX = re.compile(r"^[\w-]*[:#](?=\w)")
_AS_VERB = re.compile(
    r"^(is|was|at|from|in|of|on|to) |^\w{3,}[^e]ed$"
    r"| (after|at|by|for|from|in|into|of|on|through|to|with)$"
)
_HAS_TENSE = re.compile(r"(is|was|\w+[^siu]s)\b|\w+ed$")
_STRESSED_END = re.compile(
    r"(^(qu|[^aeiou])*[aeiou][^aeiouwxy]|[^i]mit|[^fi]fer|cur|pel|trol|uip|mbed)$"
)
_IRREGULAR = {
    verb: participle or verb
    for verb, _, participle in re.findall(
        r"(\w+)(>?)(\w*)",
        """be>been bear>borne beat>beaten become begin>begun bend>bent bet bind>bound bite>bitten
        bleed>bled blow>blown break>broken breed>bred bring>brought broadcast build>built burst
        buy>bought cast catch>caught choose>chosen come cost cut deal>dealt dig>dug do>done
        draw>drawn drink>drunk drive>driven eat>eaten fall>fallen feed>fed feel>felt fight>fought
        find>found flee>fled fly>flown forbid>forbidden forget>forgotten forgive>forgiven
        freeze>frozen get>got give>given go>gone grind>ground grow>grown hang>hung have>had
        hear>heard hide>hidden hit hold>held hurt keep>kept know>known lay>laid lead>led leave>left
        lend>lent let light>lit lose>lost make>made mean>meant meet>met pay>paid put quit read
        ride>ridden ring>rung rise>risen run say>said see>seen seek>sought sell>sold send>sent set
        sew>sewn shake>shaken shed shoot>shot show>shown shrink>shrunk shut sing>sung sink>sunk
        sit>sat slay>slain sleep>slept slide>slid sow>sown speak>spoken spend>spent spin>spun spit
        split spread stand>stood steal>stolen stick>stuck sting>stung strike>struck swear>sworn
        sweep>swept swim>swum swing>swung take>taken teach>taught tear>torn tell>told think>thought
        cling>clung fling>flung rid sling>slung spring>sprung string>strung wring>wrung
        throw>thrown wake>woken wear>worn weave>woven win>won wind>wound write>written""",
    )
}
_VERB_PREFIX = "|re|un|under|over|out|up|with|mis|misunder|fore|off|in|inter|cross|.+-"
_IRREGULAR_VERB = re.compile(f"({_VERB_PREFIX})({'|'.join(_IRREGULAR)})")
# A tagger may give an inflected form as the lemma. "Need", "shred" and "embed" are not inflected.
_PARTICIPLE = re.compile(
    f"(?![ei]mbed$).*[aeiouy].*(?<!e)ed|({_VERB_PREFIX})(?!found|ground|wound)"
    f"({'|'.join(_IRREGULAR.values())})"
)
_GERUND = re.compile(".*[aeiouy].*ing")


class Phrasing:
    """A predicate as words that can follow an object's name. `name` shows any other name.

    The predicates of a plain table of pairs are the user's own words, and stay as they are.
    """

    def __init__(self, name: Callable[[str], str], is_graph: bool, language: str = "en") -> None:
        self.name, self._is_graph, self._is_english = name, is_graph, language == "en"

    @classmethod
    def of(cls, model: Parts) -> "Phrasing":
        predicates = model.part(Predicability).counts.predicates
        is_graph = f"{INVERSE}\n" in "\n".join([*predicates, ""])
        is_graph = is_graph or bool(Triples.of_model(model).relations)
        language = model.part(Reading).settings.text.language if model.has(Reading) else "en"
        return cls(DisplayNames.of(model), is_graph, language)

    def __call__(self, predicate: str, other_end: str | None = None) -> str:
        """With the name of a triple's other end, the phrase is whole: "is the capital of Peru"."""
        match predicate.partition(":"):
            case "amod", ":", adjective:
                return f"can be {adjective}"
            case "nsubj", ":", verb:
                return f"can {verb}" if self._is_english else f"is the subject of {verb}"
            case "obj", ":", verb:
                is_plain = self._is_english and not _GERUND.fullmatch(verb)
                return f"can be {participle(verb)}" if is_plain else f"is the object of {verb}"
        if not self._is_graph:
            return self.name(predicate)
        words = _in_words(self.name(predicate.removesuffix(INVERSE)))
        other = other_end and self.name(other_end)
        if _AS_VERB.search(words):
            verb, other = words if _HAS_TENSE.match(words) else f"is {words}", other or "something"
            return f"is what {other} {verb}" if predicate.endswith(INVERSE) else f"{verb} {other}"
        if predicate.endswith(INVERSE):
            return f"is the {words} of {other or 'something'}"
        return f"has the {words} {other}" if other else f"has {_with_article(words)}"

    def briefly(self, predicate: str) -> str:
        """For a list, where "is the capital of" needs no "something"."""
        return self(predicate).removesuffix(" something")


def participle(verb: str) -> str:
    if irregular := _IRREGULAR_VERB.fullmatch(verb):
        return irregular[1] + _IRREGULAR[irregular[2]]
    if _PARTICIPLE.fullmatch(verb):
        return verb
    if re.search("[aeiou].*ic$", verb):
        return f"{verb}ked"
    if _STRESSED_END.search(verb):
        return f"{verb}{verb[-1]}ed"
    return re.sub(r"(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"


def _in_words(relation: str) -> str:
    """dbo:birthPlace gives "birth place", and hasCity "city". An acronym keeps its capitals."""
    words = _WORD_BREAK.sub(" ", _PREFIX.sub("", relation)).split()
    phrase = " ".join(word.lower() if word[1:].islower() else word for word in words)
    return re.sub(r"^ha[sd] (an? )?", "", phrase)


def _with_article(noun: str) -> str:
    if re.search(r"[^siu]s$", noun):
        return noun
    return f"an {noun}" if re.match(r"[aeio]|u[^ns]", noun, re.IGNORECASE) else f"a {noun}"
