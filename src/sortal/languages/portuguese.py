"""Portuguese."""

from sortal.languages.language import KindCues, Language, endings, words

PORTUGUESE = Language(
    "pt",
    head_first=True,
    function_words=words(
        """o a os as um uma uns umas de do da dos das em no na nos nas num numa ao aos à às por pelo
        pela pelos pelas para com sem sobre entre até desde depois este esta isto esse essa isso
        aquele aquela aquilo todo todos mesmo muito eu tu ele ela nós vós eles elas você me te se
        lhe lhes meu minha teu seu sua seus suas nosso dele dela que quem qual onde quando como ser
        é são era foi foram estar está haver há ter tem e ou mas nem porque não já mais só também"""
    ),
    conjunctions=words("e ou"),
    articles=words("o a os as um uma do da dos das no na nos nas ao aos à às pelo pela seu sua"),
    prepositions=words(
        """de do da dos das a ao aos à às em no na nos nas por pelo pela para com sem sobre
        contra"""
    ),
    plural_endings=endings("s> es> ões>ão ães>ão ais>al éis>el óis>ol ns>m"),
    verb_endings=endings("ar>ava er>ia ir>ia"),
    adjective_endings=endings("o>a or>ora al vel ar nte ista"),
    adverb_endings=endings("mente"),
    negations=words("não nunca"),
    noun_cues=words("o a os as um uma do da dos das no na"),
    joiners=words("de"),
    generic_nouns=words(
        """ano caso coisa dia exemplo forma grupo maneira número parte tempo tipo vez"""
    ),
    kind_cues=KindCues(
        such_as=words("como"),
        other=words("outros outras"),
        copula=words("é são"),
        indefinite=words("um uma"),
    ),
)
