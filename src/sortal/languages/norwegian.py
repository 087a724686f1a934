"""Norwegian."""

from sortal.languages.language import Language, endings, words

NORWEGIAN = Language(
    "nb",
    compounds=True,
    function_words=words(
        """en ei et den det de denne dette disse jeg du han hun vi dere meg deg ham henne oss dem
        seg man min din sin sitt sine hans hennes vår deres være er var vært ha har hadde hatt bli
        blir ble blitt kan kunne skal skulle vil ville må og eller men at å som hvis når da fordi
        enn om i av med til på for fra ved over under etter før mot hos mellom uten ut inn opp ned
        ikke også så bare her der hvor hva hvem hvilken all alle alt noen noe ingen hver samme mange
        mye selv"""
    ),
    conjunctions=words("og eller"),
    articles=words("en ei et den det de"),
    prepositions=words("av for til på i med"),
    plural_endings=endings("er> r> en> et> ene>"),
    verb_endings=endings("e>ende"),
    adjective_endings=endings("ig isk bar løs"),
    negations=words("ikke aldri"),
)
