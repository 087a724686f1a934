"""Dutch."""

from sortal.languages.cues import Cues
from sortal.languages.language import Language, endings, words

DUTCH = Language(
    "nl",
    compounds=True,
    function_words=words(
        """de het een geen deze dit die dat elk alle alles al ander andere iets niets iemand veel
        meer ik jij je u hij zij ze wij we jullie mij me hem haar ons hen hun zich men mijn jouw uw
        onze wie wat welk waar hoe zijn is ben was waren geweest hebben heeft had worden wordt werd
        kunnen kan zullen zal zou moeten moet willen doen en of maar want dus omdat als dan toen van
        in op aan met voor naar bij uit door over onder om te tot tegen na tussen zonder niet ook
        nog wel toch zo er hier daar nu zelf"""
    ),
    conjunctions=words("en of"),
    articles=words("de het een geen deze dit elke"),
    prepositions=words("van in op aan met voor naar uit over onder achter tot tegen zonder der"),
    plural_endings=endings("s> en> n> 's> heden>heid ven>f zen>s eren>"),
    verb_endings=endings("en>end en>ende aan>aande"),
    adjective_endings=endings(">ste ig lijk isch baar aal ief eel loos air end"),
    negations=words("niet nooit"),
    also_called=("ook wel", "oftewel"),
    empty_modifiers=words(
        """bepaald verschillend divers enkel dezelfde dergelijk huidig laatst volgend vorig eigen
        belangrijk nodig mogelijk"""
    ),
    generic_nouns=words(
        """aantal dag deel ding geval groep jaar keer manier soort tijd voorbeeld vorm"""
    ),
    kind_nouns=words("soort type vorm categorie familie groep ras"),
    cues=Cues(
        definite="de, het",
        indefinite="een, elke, ieder, iedere",
        of="van",
        copula="is, zijn, wordt, worden",
        past_copula="was, waren",
        relative="die, dat, waarbij, waarin, waarmee, wanneer",
        such_as="zoals, bijvoorbeeld, zoals bijvoorbeeld, namelijk",
        including="waaronder, met name, inclusief, vooral",
        other="andere, overige",
        one_of="een van, behoort tot, behoren tot",
        called="genaamd, genoemd",
        names="noemt men, noemen we, verstaat men, verstaan we, wordt verstaan, heet",
        means="betekent, verwijst naar, staat voor, gedefinieerd als, houdt in",
        serves="dient, bestaat uit, beschrijft, meet, regelt, zorgt",
        term_for="term, woord, naam, begrip",
        pointing="dit, deze, hier, daar, ook, dus, dan, echter, maar, niet, nog, volgende",
        judging="""goed, goede, beste, slechte, belangrijk, belangrijke, belangrijkste, enige,
        eerste, essentieel, essentiële""",
    ),
)
