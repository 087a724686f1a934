"""Dutch."""

from sortal.languages.language import KindCues, Language, endings, words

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
    plural_endings=endings("s> en> 's> heden>heid ven>f zen>s eren>"),
    verb_endings=endings("en>end en>ende aan>aande"),
    adjective_endings=endings(">ste ig lijk isch baar aal ief eel loos air end"),
    negations=words("niet nooit"),
    noun_cues=words("de het een van"),
    generic_nouns=words(
        """aantal dag deel ding geval groep jaar keer manier soort tijd voorbeeld vorm"""
    ),
    kind_cues=KindCues(
        such_as=words("zoals"),
        other=words("andere"),
        copula=words("is zijn"),
        indefinite=words("een"),
    ),
)
