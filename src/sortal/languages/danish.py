"""Danish."""

from sortal.languages.language import Language, endings, words

DANISH = Language(
    "da",
    compounds=True,
    function_words=words(
        """en et den det de denne dette disse jeg du han hun vi i mig dig ham hende os jer dem sig
        man min din sin hans hendes dens dets vores jeres deres være er var været have har havde
        haft blive bliver blev blevet kan kunne skal skulle vil ville må og eller men at som der
        hvis når da fordi end om af med til på for fra ved over under efter før mod hos mellem ud
        ind op ned ikke også så kun her hvor hvad hvem hvilken al alle alt nogen noget nogle anden
        andet andre mange meget selv"""
    ),
    conjunctions=words("og eller"),
    articles=words("en et den det de"),
    prepositions=words("af for til på i med"),
    plural_endings=endings("er> e> r> en> et> erne>"),
    verb_endings=endings("e>ende"),
    adjective_endings=endings("ig isk bar løs"),
    negations=words("ikke aldrig"),
)
